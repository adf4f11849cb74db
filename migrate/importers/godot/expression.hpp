#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "migrate/importers/godot/scanner.hpp"

namespace waymark::detail::godot {

/// The value of a constant. `owner` is the class or preloaded script before the dot, or empty.
using ConstantLookup = std::function<std::optional<Variant>(std::string_view owner, std::string_view name)>;

/// The value of a GDScript expression made of literals, lists, constants, `preload`, conversions and arithmetic.
/// Nothing for any other. A number that is a float has a point or an exponent in its spelling.
[[nodiscard]] std::optional<Variant> evaluate(std::string_view expression, const ConstantLookup& lookup);

/// `value` as it is once stored in a variable of `type`.
[[nodiscard]] Variant converted(Variant value, std::string_view type);

}  // namespace waymark::detail::godot
