#pragma once

// Catch2 2 or 3, whichever is installed, and what every test shares.
#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <waymark/result.hpp>

#include "events/paths.hpp"

namespace waymark::test {

using detail::slashed;
using detail::utf8_of;
using detail::utf8_path;

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

/// The value of a result that must be good; otherwise the test fails with the error's message.
template <class T>
T must(Result<T> result) {
    if (!result) FAIL(result.error().message);
    return std::move(*result);
}
inline void must(const Status& status) {
    if (!status) FAIL(status.error().message);
}

inline bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Waits for another thread or program. False after a minute without it.
template <class Condition>
[[nodiscard]] bool eventually(const Condition& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

/// For a test that cannot run here, which must then return. It needs a tag, and `waymark_add_skippable_test`.
void skip(std::string_view reason);

/// Makes a symbolic link. On Windows it reports a skip instead, and returns false.
[[nodiscard]] bool make_link(const std::filesystem::path& target, const std::filesystem::path& link);

std::string read_bytes(const std::filesystem::path& file);
void write_bytes(const std::filesystem::path& file, std::string_view bytes);

/// A new empty folder, removed with all it holds at the end of the scope. Its name is in several scripts, so
/// that every test tries such paths.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / utf8_path(name); }
    /// Writes a file in the folder and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

}  // namespace waymark::test
