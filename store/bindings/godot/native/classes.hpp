#pragma once

#include <array>
#include <optional>
#include <span>

#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

struct Class;

/// The native half of a Godot object.
struct Instance {
    virtual ~Instance() = default;

    const Class* type = nullptr;
    GDExtensionObjectPtr owner = nullptr;
};

struct Parameter {
    /// `one` is true for a bool.
    enum class Default { none, empty, one };

    const char* name = nullptr;
    Type type = types::nil;
    Default fallback = Default::none;
};

struct Method;

struct Call {
    const Method& method;
    Instance* instance;
    /// One for each parameter. Each has the parameter's type, or one that Godot converts to it, or is nil
    /// in place of an empty default.
    const Variant* const* arguments;

    const Variant& operator[](std::size_t index) const { return *arguments[index]; }
};

struct Method {
    const char* name;
    /// An object is a WaymarkAmount.
    Type result;
    Variant (*body)(const Call&);
    std::array<Parameter, 5> parameters{};
    bool is_static = false;
    /// Whether the integer that it returns is an `Error`.
    bool returns_error = false;
    /// For a body that several methods share.
    const char* detail = nullptr;

    [[nodiscard]] std::size_t arity() const;
};

struct Class {
    const char* name;
    const char* parent;
    Instance* (*make)();
    std::span<const Method> methods{};
    GDExtensionClassNotification2 notify = nullptr;
    GDExtensionClassToString to_string = nullptr;
    /// These two names while it is registered, so that making an object looks up neither.
    mutable std::optional<Name> registered_name{};
    mutable std::optional<Name> registered_parent{};
};

void register_class(const Class& type);
void unregister_class(const Class& type);

/// Makes an object of the class. One that is reference-counted must go into a variant at once.
Instance& instantiate(const Class& type);

/// Null unless the variant is an object of that class.
[[nodiscard]] Instance* instance_of(const Variant& value, const Class& type);

/// Whether anything is connected to a signal.
[[nodiscard]] bool has_connections(const Instance& instance, Name& signal);

}  // namespace waymark::godot
