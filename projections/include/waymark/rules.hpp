#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

namespace waymark {

namespace detail {
struct Handles;
struct LoadedRules;
}  // namespace detail

/// A game's rules file, read. Immutable, cheap to copy and safe to share between threads.
///
/// Loading always gives an object, so that a missing or broken file can be handed to `Save::open`, which then
/// falls back on the save's own copy.
class Rules {
public:
    /// Reads TOML or JSON, as written by hand or by `waymark compile`.
    [[nodiscard]] static Rules load(const std::filesystem::path& file);
    /// The same from memory. `file` is only named in messages.
    [[nodiscard]] static Rules parse(std::string_view text, std::string_view file = "rules");

    /// Moving copies, so that the source stays usable.
    Rules(const Rules&) = default;
    Rules& operator=(const Rules&) = default;

    /// Why the file as a whole cannot be used, if so.
    [[nodiscard]] const Status& status() const;
    /// Skipped entries and unknown keys.
    [[nodiscard]] const std::vector<Warning>& warnings() const;
    [[nodiscard]] const std::string& game_id() const;
    [[nodiscard]] const std::string& version() const;

private:
    friend struct detail::Handles;
    explicit Rules(std::shared_ptr<const detail::LoadedRules> loaded) : loaded_(std::move(loaded)) {}

    std::shared_ptr<const detail::LoadedRules> loaded_;
};

}  // namespace waymark
