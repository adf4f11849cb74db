#include "store/bindings/godot/native/engine.hpp"

#include <array>
#include <cstring>

namespace waymark::godot {

bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool complete = true;
#define WAYMARK_LOAD(name, Function)                                             \
    engine.name = reinterpret_cast<GDExtensionInterface##Function>(find(#name)); \
    complete = complete && engine.name != nullptr;
    WAYMARK_ENGINE_FUNCTIONS(WAYMARK_LOAD)
#undef WAYMARK_LOAD
    engine.library = library;
    engine.find = find;
    return complete;
}

template <Type type>
Text<type>::Text(std::string_view utf8) {
    if (utf8.empty()) return;
    if constexpr (type == types::name) {
        engine.string_name_new_with_utf8_chars_and_len(raw(), utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    } else {
        engine.string_new_with_utf8_chars_and_len2(raw(), utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    }
}

template <Type type>
Text<type>::~Text() {
    engine.variant_get_ptr_destructor(type)(raw());
}

template class Text<types::string>;
template class Text<types::name>;

Variant::Variant(bool value) { engine.get_variant_from_type_constructor(types::boolean)(this, &value); }
Variant::Variant(std::int64_t value) { engine.get_variant_from_type_constructor(types::integer)(this, &value); }
Variant::Variant(double value) { engine.get_variant_from_type_constructor(types::real)(this, &value); }
Variant::Variant(std::string_view utf8) {
    engine.get_variant_from_type_constructor(types::string)(this, String(utf8).raw());
}
Variant::Variant(const Variant& other) { engine.variant_new_copy(this, &other); }
Variant::~Variant() { engine.variant_destroy(this); }

Variant& Variant::operator=(const Variant& other) {
    if (this != &other) {
        engine.variant_destroy(this);
        engine.variant_new_copy(this, &other);
    }
    return *this;
}

Variant Variant::of(Type type, const void* value) {
    Variant made;
    if (type == types::nil) {
        engine.variant_new_copy(&made, value);
    } else {
        engine.get_variant_from_type_constructor(type)(&made, const_cast<void*>(value));
    }
    return made;
}

Variant Variant::empty(Type type) {
    Variant made;
    GDExtensionCallError error;
    engine.variant_construct(type, &made, nullptr, 0, &error);
    return made;
}

Variant Variant::object(GDExtensionObjectPtr object) { return of(types::object, static_cast<const void*>(&object)); }

Variant Variant::singleton(const char* name) { return object(engine.global_get_singleton(Name(name).raw())); }

Variant Variant::of_bytes(std::string_view bytes) {
    Variant made = empty(types::bytes);
    if (bytes.empty()) return made;
    made.call("resize", {std::uint64_t{bytes.size()}});
    void* array = engine.variant_get_ptr_internal_getter(types::bytes)(&made);
    std::memcpy(engine.packed_byte_array_operator_index(array, 0), bytes.data(), bytes.size());
    return made;
}

Variant Variant::list(std::initializer_list<Variant> elements) {
    Variant made = array(elements.size());
    std::size_t index = 0;
    for (const Variant& element : elements) made.at(index++) = element;
    return made;
}

Variant Variant::array(std::size_t size) {
    Variant made = empty(types::array);
    if (size > 0) made.call("resize", {static_cast<std::uint64_t>(size)});
    return made;
}

Variant Variant::dictionary(std::initializer_list<Member> members) {
    Variant made = empty(types::dictionary);
    for (const Member& member : members) made.set(member.key, member.value);
    return made;
}

std::int64_t Variant::integer() const {
    std::int64_t value = 0;
    store(types::integer, &value);
    return value;
}

double Variant::real() const {
    double value = 0;
    store(types::real, &value);
    return value;
}

std::string Variant::text() const {
    String string;
    engine.variant_stringify(this, string.raw());
    // Its length in characters is known without converting it.
    std::string utf8(4 * engine.string_to_utf32_chars(string.raw(), nullptr, 0), '\0');
    utf8.resize(engine.string_to_utf8_chars(string.raw(), utf8.data(), std::ssize(utf8)));
    return utf8;
}

std::string_view Variant::bytes() const {
    if (type() != types::bytes || !boolean()) return "";
    const void* array = engine.variant_get_ptr_internal_getter(types::bytes)(const_cast<Variant*>(this));
    return {reinterpret_cast<const char*>(engine.packed_byte_array_operator_index_const(array, 0)),
            static_cast<std::size_t>(call("size").integer())};
}

GDExtensionObjectPtr Variant::object() const {
    if (type() != types::object) return nullptr;
    const GDObjectInstanceID id = engine.variant_get_object_instance_id(this);
    return id == 0 ? nullptr : engine.object_get_instance_from_id(id);
}

const void* Variant::text_identity() const {
    return *static_cast<void**>(engine.variant_get_ptr_internal_getter(type())(const_cast<Variant*>(this)));
}

void Variant::store(Type type, void* value) const {
    if (type == types::nil) {
        *static_cast<Variant*>(value) = *this;
    } else if (type == types::object) {
        engine.ref_set_object(value, object());
    } else {
        if (const auto destroy = engine.variant_get_ptr_destructor(type)) destroy(value);
        engine.get_variant_to_type_constructor(type)(value, const_cast<Variant*>(this));
    }
}

Variant& Variant::at(std::size_t index) {
    void* array = engine.variant_get_ptr_internal_getter(types::array)(this);
    return *static_cast<Variant*>(engine.array_operator_index(array, static_cast<GDExtensionInt>(index)));
}

Variant Variant::get(const Variant& key) const {
    Variant value;
    GDExtensionBool found = 0;
    engine.variant_get_keyed(this, &key, &value, &found);
    return value;
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool valid = 0;
    engine.variant_set_keyed(this, &key, &value, &valid);
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
    std::array<const void*, 4> pointers{};
    GDExtensionInt count = 0;
    for (const Variant& argument : arguments) pointers.at(count++) = &argument;
    Variant result;
    GDExtensionCallError error;
    engine.variant_call(const_cast<Variant*>(this), Name(method).raw(), pointers.data(), count, &result, &error);
    return result;
}

bool Cursor::next(Variant& element) {
    GDExtensionBool valid = 0;
    const auto step = started_ ? engine.variant_iter_next : engine.variant_iter_init;
    started_ = true;
    if (step(&container_, &position_, &valid) == 0) return false;
    element = {};
    engine.variant_iter_get(&container_, &position_, &element, &valid);
    return true;
}

}  // namespace waymark::godot
