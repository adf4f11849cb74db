#pragma once

#include <waymark/save.hpp>

#include "store/bindings/godot/native/classes.hpp"

namespace waymark::godot {

/// WaymarkFrame.
extern const Class frame_class;

/// Makes the calls of a WaymarkFrame, with an amount each. `owner` is the WaymarkNative that holds the save. It throws
/// `Failure`.
Status perform_frame(Save& save, const Variant& owner, const Variant& frame, const Variant& amounts,
                     std::string_view why);

}  // namespace waymark::godot
