#pragma once

#include <waymark/waymark.h>

#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

/// A whole number becomes an int if it fits, another a float if it fits, and the rest a WaymarkAmount.
[[nodiscard]] Variant to_variant(const waymark_data* data);
[[nodiscard]] Variant to_variant(const waymark_currency& currency);
[[nodiscard]] Variant to_variant(const waymark_generator& generator);
[[nodiscard]] Variant to_variant(const waymark_event& event);
/// Nil for no notice.
[[nodiscard]] Variant to_variant(const waymark_notice* notice);

/// JSON in which each number keeps its digits, a WaymarkAmount's too. The Callable `replace` is given whatever JSON
/// has no form for, and each Dictionary with a key that is no text or starts with `$`. It returns what to write
/// instead. NaN, infinity and nesting past the limit are written as they are, for the reader to refuse.
[[nodiscard]] std::string to_json(const Variant& value, const Variant& replace);

}  // namespace waymark::godot
