#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Reading what Godot 4's `var_to_bytes` wrote. docs/format.md says how each type is shown.
namespace waymark::detail {

enum class GodotContent {
    plain,
    /// An object, a callable, a signal or an RID, or a container of objects. Their bytes mean nothing in another run.
    references,
    /// Malformed, or nested too deeply.
    unreadable,
};

[[nodiscard]] GodotContent survey_godot_bytes(std::string_view bytes);

/// As canonical JSON. Digests cover this text, so it must never change. Nothing if the bytes are unreadable.
[[nodiscard]] std::optional<std::string> godot_bytes_as_json(std::string_view bytes);

}  // namespace waymark::detail
