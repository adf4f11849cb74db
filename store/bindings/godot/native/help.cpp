#include "store/bindings/godot/native/help.hpp"

#include "store/bindings/godot/native/actions.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/frame.hpp"
#include "store/bindings/godot/native/handle.hpp"

namespace waymark::godot {
namespace {

std::string escaped(const Variant& text) { return text.call("xml_escape", {true}).text(); }

std::string type_name(Type type) {
    String name;
    engine.variant_get_type_name(type, name.raw());
    return type == types::nil      ? "Variant"
           : type == types::object ? amount_class.name
                                   : Variant::of(types::string, name.raw()).text();
}

/// The editor finds a method by its name and its parameters.
std::string page_of(const Class& type) {
    std::string page = std::string(R"(<?xml version="1.0" encoding="UTF-8" ?><class name=")") + type.name +
                       R"(" inherits=")" + type.parent + R"("><brief_description>)" + escaped(type.brief) +
                       "</brief_description><description>" + escaped(type.help) + "</description><methods>";
    for (const Method& method : type.methods) {
        if (method.help == nullptr) continue;
        page += std::string(R"(<method name=")") + method.name + R"("><return type=")" + type_name(method.result) +
                R"(" />)";
        for (std::size_t i = 0; i < method.arity(); ++i) {
            page += R"(<param index=")" + std::to_string(i) + R"(" name=")" + method.parameters[i].name +
                    R"(" type=")" + type_name(method.parameters[i].type) + R"(" />)";
        }
        page += "<description>" + escaped(method.help) + "</description></method>";
    }
    return page + "</methods></class>";
}

}  // namespace

void load_help() {
    if (!Variant::singleton("Engine").call("is_editor_hint").boolean()) return;
    const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
        engine.find("editor_help_load_xml_from_utf8_chars"));
    for (const Class* type : {&amount_class, &frame_class, &native_class, &actions_class}) load(page_of(*type).c_str());
}

}  // namespace waymark::godot
