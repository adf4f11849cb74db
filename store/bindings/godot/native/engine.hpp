#pragma once

#include <gdextension_interface.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

/// The little of Godot's C interface that the extension needs. Everything is reached through variants, by name.
namespace waymark::godot {

#define WAYMARK_ENGINE_FUNCTIONS(X)                                                                    \
    X(array_operator_index, ArrayOperatorIndex)                                                        \
    X(classdb_construct_object2, ClassdbConstructObject2)                                              \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                                   \
    X(classdb_register_extension_class_integer_constant, ClassdbRegisterExtensionClassIntegerConstant) \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                    \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                             \
    X(editor_add_plugin, EditorAddPlugin)                                                              \
    X(editor_remove_plugin, EditorRemovePlugin)                                                        \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                                \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                    \
    X(global_get_singleton, GlobalGetSingleton)                                                        \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                                           \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                                            \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                             \
    X(object_set_instance, ObjectSetInstance)                                                          \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                                           \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                                  \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                       \
    X(ref_set_object, RefSetObject)                                                                    \
    X(string_name_new_with_utf8_chars_and_len, StringNameNewWithUtf8CharsAndLen)                       \
    X(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2)                              \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                         \
    X(string_to_utf32_chars, StringToUtf32Chars)                                                       \
    X(variant_booleanize, VariantBooleanize)                                                           \
    X(variant_call, VariantCall)                                                                       \
    X(variant_can_convert_strict, VariantCanConvertStrict)                                             \
    X(variant_construct, VariantConstruct)                                                             \
    X(variant_destroy, VariantDestroy)                                                                 \
    X(variant_get_keyed, VariantGetKeyed)                                                              \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                                      \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                             \
    X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                                   \
    X(variant_get_type, VariantGetType)                                                                \
    X(variant_get_type_name, VariantGetTypeName)                                                       \
    X(variant_iter_get, VariantIterGet)                                                                \
    X(variant_iter_init, VariantIterInit)                                                              \
    X(variant_iter_next, VariantIterNext)                                                              \
    X(variant_new_copy, VariantNewCopy)                                                                \
    X(variant_set_keyed, VariantSetKeyed)                                                              \
    X(variant_stringify, VariantStringify)

#ifdef __EMSCRIPTEN__
inline constexpr bool is_on_the_web = true;
#else
inline constexpr bool is_on_the_web = false;
#endif

struct Engine {
#define WAYMARK_DECLARE(name, Function) GDExtensionInterface##Function name;
    WAYMARK_ENGINE_FUNCTIONS(WAYMARK_DECLARE)
#undef WAYMARK_DECLARE
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceGetProcAddress find;
};

inline Engine engine;

/// Fills `engine`. False if this Godot lacks a function.
bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

using Type = GDExtensionVariantType;

namespace types {
/// As a parameter or a result, any variant.
inline constexpr Type nil = GDEXTENSION_VARIANT_TYPE_NIL;
inline constexpr Type boolean = GDEXTENSION_VARIANT_TYPE_BOOL;
inline constexpr Type integer = GDEXTENSION_VARIANT_TYPE_INT;
inline constexpr Type real = GDEXTENSION_VARIANT_TYPE_FLOAT;
inline constexpr Type string = GDEXTENSION_VARIANT_TYPE_STRING;
inline constexpr Type name = GDEXTENSION_VARIANT_TYPE_STRING_NAME;
inline constexpr Type object = GDEXTENSION_VARIANT_TYPE_OBJECT;
inline constexpr Type callable = GDEXTENSION_VARIANT_TYPE_CALLABLE;
inline constexpr Type dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
inline constexpr Type array = GDEXTENSION_VARIANT_TYPE_ARRAY;
inline constexpr Type bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
}  // namespace types

/// A String or a StringName, which Godot keeps in one pointer that is null when it is empty.
template <Type type>
class Text {
public:
    Text() = default;
    explicit Text(std::string_view utf8);
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text();

    [[nodiscard]] void* raw() { return static_cast<void*>(&data_); }

private:
    void* data_ = nullptr;
};

using String = Text<types::string>;
using Name = Text<types::name>;

/// A Godot variant. One of the engine's own can be viewed as this class.
class Variant {
public:
    Variant() = default;
    Variant(bool value);
    Variant(std::int64_t value);
    Variant(std::int32_t value) : Variant(static_cast<std::int64_t>(value)) {}
    Variant(std::uint64_t value) : Variant(static_cast<std::int64_t>(value)) {}
    Variant(double value);
    Variant(std::string_view utf8);
    Variant(const char* utf8) : Variant(std::string_view(utf8)) {}
    Variant(const Variant& other);
    Variant& operator=(const Variant& other);
    ~Variant();

    /// From a value in Godot's own layout.
    [[nodiscard]] static Variant of(Type type, const void* value);
    [[nodiscard]] static Variant empty(Type type);
    [[nodiscard]] static Variant object(GDExtensionObjectPtr object);
    [[nodiscard]] static Variant singleton(const char* name);
    [[nodiscard]] static Variant name(std::string_view utf8) { return of(types::name, Name(utf8).raw()); }
    [[nodiscard]] static Variant of_bytes(std::string_view bytes);
    [[nodiscard]] static Variant list(std::initializer_list<Variant> elements);
    /// Of so many nils.
    [[nodiscard]] static Variant array(std::size_t size);
    struct Member;
    [[nodiscard]] static Variant dictionary(std::initializer_list<Member> members);

    [[nodiscard]] Type type() const { return engine.variant_get_type(this); }
    [[nodiscard]] bool is_text() const { return type() == types::string || type() == types::name; }
    [[nodiscard]] bool boolean() const { return engine.variant_booleanize(this) != 0; }
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double real() const;
    /// As `str` gives it, in UTF-8.
    [[nodiscard]] std::string text() const;
    /// Those of a PackedByteArray.
    [[nodiscard]] std::string_view bytes() const;
    /// Null unless this is an object that has not been freed.
    [[nodiscard]] GDExtensionObjectPtr object() const;
    /// The pointer inside a String or a StringName. Equal StringNames have the same one.
    [[nodiscard]] const void* text_identity() const;
    /// Replaces a value of that type in Godot's own layout.
    void store(Type type, void* value) const;

    /// An Array's element.
    [[nodiscard]] Variant& at(std::size_t index);
    /// Nil if the key is missing.
    [[nodiscard]] Variant get(const Variant& key) const;
    void set(const Variant& key, const Variant& value);
    /// Nil if the call cannot be made. It takes up to four arguments.
    Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;

private:
    /// Enough for a Godot that is built with double precision. All zeros is nil.
    [[maybe_unused]] std::uint64_t data_[5]{};
};

struct Variant::Member {
    const char* key;
    Variant value;
};

/// Steps through an Array's elements or a Dictionary's keys.
class Cursor {
public:
    explicit Cursor(const Variant& container) : container_(container) {}
    [[nodiscard]] bool next(Variant& element);

private:
    const Variant& container_;
    Variant position_;
    bool started_ = false;
};

}  // namespace waymark::godot
