#pragma once

#include <waymark/waymark.h>

#include <waymark/result.hpp>

#include "store/bindings/godot/native/classes.hpp"

namespace waymark::godot {

/// WaymarkAmount.
extern const Class amount_class;

/// Reads an int, a float, a String or a WaymarkAmount.
[[nodiscard]] Result<Amount> read_amount(const Variant& value);
[[nodiscard]] Variant to_variant(Amount amount);
[[nodiscard]] Variant to_variant(waymark_amount amount);
/// Nil for the invalid amount, by which the C API means no value.
[[nodiscard]] Variant to_variant_if_valid(waymark_amount amount);

}  // namespace waymark::godot
