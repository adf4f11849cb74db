#pragma once

#include <waymark/waymark.h>

#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

[[nodiscard]] Variant to_variant(const waymark_data* data);
[[nodiscard]] Variant to_variant(const waymark_currency& currency);
[[nodiscard]] Variant to_variant(const waymark_generator& generator);
[[nodiscard]] Variant to_variant(const waymark_event& event);

/// JSON in which each number keeps its digits, a WaymarkAmount's too. The Callable `replace` is given whatever JSON
/// has no form for, and returns what to write instead; without one, that is its text. Keys become text. NaN, infinity
/// and nesting past the limit are written as they are, for the reader to refuse.
[[nodiscard]] std::string to_json(const Variant& value, const Variant& replace = {});

}  // namespace waymark::godot
