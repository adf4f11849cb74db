#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <waymark/result.hpp>

/// Changing one part of canonical JSON, without parsing the rest.
namespace waymark::detail {

/// The `data` of a `value_patched` event. `value` must be canonical.
[[nodiscard]] std::string make_patch(std::string_view pointer, std::string_view value);

/// Its pointer and its value.
[[nodiscard]] std::pair<std::string, std::string_view> split_patch(std::string_view patch);

/// The bytes to replace, and with what.
struct Splice {
    std::size_t start = 0;
    std::size_t size = 0;
    std::string text{};
};

/// The change that keeps `json` canonical. An error gives the cause alone.
[[nodiscard]] Result<Splice> find_splice(std::string_view json, std::string_view patch);

/// Patches that turn one canonical text into another, in order. There is at least one. Nothing if they would be many,
/// or not much shorter than `after`.
[[nodiscard]] std::optional<std::vector<std::string>> find_patches(std::string_view before, std::string_view after);

}  // namespace waymark::detail
