#pragma once

#include <string_view>

#include "projections/text/node.hpp"
#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

/// `shape` is a type of the reports' tables, such as "List<GoalProgress>", which tells amounts and floats from text and
/// integers. Without one, a whole number becomes an int if it fits, another a float if it fits, and the rest a
/// WaymarkAmount.
[[nodiscard]] Variant to_variant(const detail::Node& report, std::string_view shape = {});

}  // namespace waymark::godot
