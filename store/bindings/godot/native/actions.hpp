#pragma once

#include "store/bindings/godot/native/classes.hpp"

namespace waymark::godot {

/// WaymarkActions, the base of the script WaymarkSave. Actions are native for two reasons: those of every frame then
/// run no script, and Godot refuses to free an object while a script method of it runs, which a signal handler may
/// want.
extern const Class actions_class;

}  // namespace waymark::godot
