#pragma once

#include <waymark/waymark.h>

#include "store/bindings/godot/native/classes.hpp"

namespace waymark::godot {

/// WaymarkAmount.
extern const Class amount_class;

/// Reads an int, a float, a String or a WaymarkAmount. Anything else fails, with the C API's usual message.
[[nodiscard]] waymark_code read_amount(const Variant& value, waymark_amount& amount);
[[nodiscard]] Variant to_variant(waymark_amount amount);

}  // namespace waymark::godot
