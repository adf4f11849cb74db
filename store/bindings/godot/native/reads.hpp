#pragma once

#include <vector>

#include "store/bindings/godot/native/classes.hpp"

namespace waymark::godot {

/// The static methods of WaymarkNative that read a save or a state: `read_MEASURE(handle, id)` for each measure of one
/// thing, `read_stored(handle, key)` and `check_id(handle, id, kind)`.
[[nodiscard]] std::vector<Method> read_methods();

}  // namespace waymark::godot
