#pragma once

#include <waymark/waymark.h>

#include <forward_list>

#include "store/bindings/godot/native/classes.hpp"
#include "store/bindings/godot/native/id_cache.hpp"

namespace waymark::godot {

/// WaymarkNative. An object of it owns one handle of the C API, and its static methods call that API by name.
extern const Class native_class;

/// What a function of the C API gives, as the table of calls has it.
[[nodiscard]] std::string_view result_shape_of(std::string_view function);

// A migrator's context is only lent.
inline void release(waymark_migrator_context*) {}
inline void release(waymark_rules* rules) { waymark_rules_free(rules); }
inline void release(waymark_save* save) { waymark_save_free(save); }
inline void release(waymark_state* state) { waymark_state_free(state); }
inline void release(waymark_history* history) { waymark_history_free(history); }
inline void release(waymark_guide* guide) { waymark_guide_free(guide); }
inline void release(waymark_ghost* ghost) { waymark_ghost_free(ghost); }

struct Handle : Instance {
    /// There is one for each type of handle, and its address tells the types apart.
    struct Kind {
        void (*release)(void*);
    };
    template <class T>
    static inline Kind kind_of{[](void* owned) { release(static_cast<T*>(owned)); }};

    Handle() = default;
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() override {
        if (kind != nullptr) kind->release(pointer);
    }

    /// Nil for a null pointer.
    [[nodiscard]] static Variant wrap(void* pointer, const Kind& kind);
    /// Null unless the variant holds one.
    [[nodiscard]] static Handle* of(const Variant& value) {
        return static_cast<Handle*>(instance_of(value, native_class));
    }

    /// Each is null unless the handle is of that type.
    template <class T>
    [[nodiscard]] T* as() const {
        return kind == &kind_of<T> ? static_cast<T*>(pointer) : nullptr;
    }
    template <class T>
    [[nodiscard]] static T* unwrap(const Variant& value) {
        const Handle* handle = of(value);
        return handle != nullptr ? handle->as<T>() : nullptr;
    }

    /// Of a save or a state.
    [[nodiscard]] static const waymark_state* state_of(const Handle* handle) {
        if (handle == nullptr) return nullptr;
        const auto* save = handle->as<waymark_save>();
        return save != nullptr ? waymark_save_state(save) : handle->as<waymark_state>();
    }

    void* pointer = nullptr;
    const Kind* kind = nullptr;
    /// A save's migrators, which a rewind may run again.
    std::forward_list<Variant> callables;
    /// A save's. The Callable is told of a read by an id that the save has never had.
    IdCache ids;
    Variant on_mistake;
};

}  // namespace waymark::godot
