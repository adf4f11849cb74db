#pragma once

#include <mutex>

namespace waymark::godot {

/// Held during each call from Godot. The objects of the web build are not made for threads, though a template may have
/// some, so there calls take turns.
struct [[maybe_unused]] Turn {
#ifdef __EMSCRIPTEN__
    static inline std::recursive_mutex calls;
    std::scoped_lock<std::recursive_mutex> held{calls};
#endif
};

}  // namespace waymark::godot
