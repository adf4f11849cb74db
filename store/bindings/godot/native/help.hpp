#pragma once

#include "store/bindings/godot/native/classes.hpp"

namespace waymark::godot {

/// Gives the editor the pages of the registered classes, made from their methods. Outside the editor it does nothing.
void load_help();

}  // namespace waymark::godot
