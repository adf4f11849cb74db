#include "store/bindings/godot/native/classes.hpp"

#include <algorithm>
#include <utility>

#include "store/bindings/godot/native/turn.hpp"

namespace waymark::godot {
namespace {

// Of Godot's PropertyUsageFlags.
constexpr std::uint32_t usage_default = 6;
constexpr std::uint32_t usage_class_is_enum = 1 << 16;
constexpr std::uint32_t usage_nil_is_variant = 1 << 17;

/// The hash is of the method's signature, as `godot --dump-extension-api` lists it.
GDExtensionMethodBindPtr object_method(const char* name, GDExtensionInt hash) {
    return engine.classdb_get_method_bind(Name("Object").raw(), Name(name).raw(), hash);
}

Variant default_of(const Parameter& parameter) {
    if (parameter.fallback == Parameter::Default::empty) return Variant::empty(parameter.type);
    return parameter.type == types::boolean ? Variant(true) : Variant(1);
}

/// Fills in the arguments from `given` on.
Variant call_with_defaults(const Method& method, void* instance, const Variant* const* arguments, std::size_t given) {
    if (given == method.arity()) return method.body({method, static_cast<Instance*>(instance), arguments});
    const Parameter& parameter = method.parameters[given];
    const Variant fallback = parameter.fallback == Parameter::Default::empty ? Variant() : default_of(parameter);
    std::array<const Variant*, most_parameters> longer{};
    *std::copy_n(arguments, given, longer.begin()) = &fallback;
    return call_with_defaults(method, instance, longer.data(), given + 1);
}

GDExtensionCallError check_arguments(const Method& method, const Variant* const* arguments, std::size_t given) {
    const auto arity = static_cast<std::int32_t>(method.arity());
    if (std::cmp_greater(given, arity)) return {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, arity};
    for (std::int32_t i = 0; i < arity; ++i) {
        const Parameter& parameter = method.parameters[i];
        if (std::cmp_greater_equal(i, given)) {
            if (parameter.fallback == Parameter::Default::none)
                return {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, i + 1};
        } else if (parameter.type != types::nil && arguments[i]->type() != parameter.type &&
                   engine.variant_can_convert_strict(arguments[i]->type(), parameter.type) == 0) {
            return {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, parameter.type};
        }
    }
    return {GDEXTENSION_CALL_OK, 0, 0};
}

void call_by_variants(void* data, void* instance, const void* const* raw, GDExtensionInt count, void* result,
                      GDExtensionCallError* error) noexcept {
    const Turn turn;
    const auto& method = *static_cast<const Method*>(data);
    const auto* arguments = reinterpret_cast<const Variant* const*>(raw);
    *error = check_arguments(method, arguments, count);
    if (error->error != GDEXTENSION_CALL_OK) return;
    *static_cast<Variant*>(result) = call_with_defaults(method, instance, arguments, count);
}

void call_by_pointers(void* data, void* instance, const void* const* raw, void* result) noexcept {
    const Turn turn;
    const auto& method = *static_cast<const Method*>(data);
    std::array<std::optional<Variant>, most_parameters> values;
    std::array<const Variant*, most_parameters> arguments{};
    for (std::size_t i = 0; i < method.arity(); ++i) {
        const Type type = method.parameters[i].type;
        arguments[i] =
            type == types::nil ? static_cast<const Variant*>(raw[i]) : &values[i].emplace(Variant::of(type, raw[i]));
    }
    const Variant returned = method.body({method, static_cast<Instance*>(instance), arguments.data()});
    if (result != nullptr) returned.store(method.result, result);
}

/// What Godot is told of a parameter or a result.
struct Property {
    Property(const char* label, Type type, bool is_error)
        : name(label),
          class_name(is_error                ? "Error"
                     : type == types::object ? "WaymarkAmount"
                                             : "") {
        const std::uint32_t usage = is_error ? usage_class_is_enum : type == types::nil ? usage_nil_is_variant : 0;
        info = {type, name.raw(), class_name.raw(), 0, hint.raw(), usage_default | usage};
    }

    Name name;
    Name class_name;
    String hint;
    GDExtensionPropertyInfo info{};
};

void register_method(const Class& type, const Method& method) {
    std::array<std::optional<Property>, most_parameters> properties;
    std::array<GDExtensionPropertyInfo, most_parameters> infos{};
    std::array<GDExtensionClassMethodArgumentMetadata, most_parameters> metadata{};
    std::array<Variant, most_parameters> defaults;
    std::array<void*, most_parameters> default_pointers{};
    std::uint32_t default_count = 0;
    for (std::size_t i = 0; i < method.arity(); ++i) {
        const Parameter& parameter = method.parameters[i];
        infos[i] = properties[i].emplace(parameter.name, parameter.type, false).info;
        if (parameter.fallback == Parameter::Default::none) continue;
        defaults[i] = default_of(parameter);
        default_pointers[default_count++] = &defaults[i];
    }
    Name name(method.name);
    Property result("", method.result, method.returns_error);
    const GDExtensionClassMethodInfo info{
        .name = name.raw(),
        .method_userdata = const_cast<Method*>(&method),
        .call_func = call_by_variants,
        .ptrcall_func = call_by_pointers,
        .method_flags =
            GDEXTENSION_METHOD_FLAG_NORMAL | (method.is_static ? std::uint32_t{GDEXTENSION_METHOD_FLAG_STATIC} : 0U),
        .has_return_value = 1,
        .return_value_info = &result.info,
        .argument_count = static_cast<std::uint32_t>(method.arity()),
        .arguments_info = infos.data(),
        .arguments_metadata = metadata.data(),
        .default_argument_count = default_count,
        .default_arguments = default_pointers.data()};
    engine.classdb_register_extension_class_method(engine.library, Name(type.name).raw(), &info);
}

GDExtensionObjectPtr create_for_engine(void* type, GDExtensionBool notify) {
    const Turn turn;
    static const auto notification = object_method("notification", 4023243586);
    const std::int64_t postinitialize = 0;
    const GDExtensionBool reversed = 0;
    const std::array<const void*, 2> arguments{&postinitialize, &reversed};
    GDExtensionObjectPtr object = instantiate(*static_cast<const Class*>(type)).owner;
    if (notify != 0) engine.object_method_bind_ptrcall(notification, object, arguments.data(), nullptr);
    return object;
}

/// Godot 4.5 gave it a new name, and a web template that is built to be small may lack the old one.
GDExtensionInterfaceClassdbRegisterExtensionClass4 class_registrar() {
    const char* name = "classdb_register_extension_class4";
    if constexpr (is_on_the_web) {
        if (Variant::singleton("Engine").call("get_version_info").get("hex").integer() >= 0x040500)
            name = "classdb_register_extension_class5";
    }
    return reinterpret_cast<GDExtensionInterfaceClassdbRegisterExtensionClass4>(engine.find(name));
}

void free_for_engine(void* /*type*/, void* instance) {
    const Turn turn;
    delete static_cast<Instance*>(instance);
}

}  // namespace

std::size_t Method::arity() const {
    std::size_t count = 0;
    while (count < parameters.size() && parameters[count].name != nullptr) ++count;
    return count;
}

Instance& instantiate(const Class& type) {
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    Instance* instance = type.make();
    instance->type = &type;
    instance->owner = engine.classdb_construct_object2(type.registered_parent->raw());
    engine.object_set_instance(instance->owner, type.registered_name->raw(), instance);
    engine.object_set_instance_binding(instance->owner, engine.library, instance, &no_callbacks);
    return *instance;
}

void register_class(const Class& type) {
    const GDExtensionClassCreationInfo4 info{.is_exposed = 1,
                                             .notification_func = type.notify,
                                             .to_string_func = type.to_string,
                                             .create_instance_func = create_for_engine,
                                             .free_instance_func = free_for_engine,
                                             .class_userdata = const_cast<Class*>(&type)};
    class_registrar()(engine.library, type.registered_name.emplace(type.name).raw(),
                      type.registered_parent.emplace(type.parent).raw(), &info);
    if (type.list_methods != nullptr) type.methods = type.list_methods();
    for (const Method& method : type.methods) register_method(type, method);
    for (const char* const& constant : type.constants) {
        engine.classdb_register_extension_class_integer_constant(engine.library, type.registered_name->raw(),
                                                                 Name(type.enumeration).raw(), Name(constant).raw(),
                                                                 &constant - type.constants.data(), 0);
    }
}

void unregister_class(const Class& type) {
    engine.classdb_unregister_extension_class(engine.library, type.registered_name->raw());
    type.registered_name.reset();
    type.registered_parent.reset();
}

Instance* instance_of(const Variant& value, const Class& type) {
    GDExtensionObjectPtr object = value.object();
    if (object == nullptr) return nullptr;
    auto* instance = static_cast<Instance*>(engine.object_get_instance_binding(object, engine.library, nullptr));
    return instance != nullptr && instance->type == &type ? instance : nullptr;
}

bool has_connections(const Instance& instance, Name& signal) {
    static const auto method = object_method("has_connections", 2619796661);
    const void* argument = signal.raw();
    GDExtensionBool connected = 0;
    engine.object_method_bind_ptrcall(method, instance.owner, &argument, &connected);
    return connected != 0;
}

}  // namespace waymark::godot
