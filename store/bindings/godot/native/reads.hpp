#pragma once

#include <vector>

#include "projections/rules/measures.hpp"
#include "store/bindings/godot/native/handle.hpp"

namespace waymark::godot {

/// The static methods of WaymarkNative that read a save or a state: `read_MEASURE(handle, id)` for each measure of one
/// thing, `read_stored(handle, key)` and `check_id(handle, id, kind)`.
[[nodiscard]] std::vector<Method> read_methods();

/// One number of a thing in a save or a state, as its own type in Godot. `native` may be null.
[[nodiscard]] Variant read_measure(Handle* native, const detail::MeasureInfo& row, const Variant& id);

}  // namespace waymark::godot
