#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

struct Class;

/// A text of the tables, which is a whole literal and not empty.
constexpr const char* literal(std::string_view text) { return &text.front(); }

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

inline constexpr std::size_t most_parameters = 6;

struct Method {
    const char* name;
    /// An object is a WaymarkAmount.
    Type result = types::nil;
    Variant (*body)(const Call&);
    std::array<Parameter, most_parameters> parameters{};
    /// For the editor's help, in its markup.
    const char* help = nullptr;
    bool is_static = false;
    /// Whether the integer that it returns is an `Error`.
    bool returns_error = false;
    /// For a body that several methods share.
    const void* detail = nullptr;

    [[nodiscard]] std::size_t arity() const;
};

struct Class {
    const char* name;
    const char* parent;
    Instance* (*make)();
    std::vector<Method> (*list_methods)() = nullptr;
    const char* brief = "";
    const char* help = "";
    /// Its constants are numbered from 0.
    const char* enumeration = "";
    std::span<const char* const> constants{};
    GDExtensionClassNotification2 notify = nullptr;
    GDExtensionClassToString to_string = nullptr;
    // These are filled in while it is registered. The names spare each new object two lookups.
    mutable std::vector<Method> methods{};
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
