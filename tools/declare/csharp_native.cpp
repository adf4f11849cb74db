// The structs and functions of the C interface for C#, and a typed wrapper for each that can fail.
#include <fmt/core.h>

#include <map>

#include "tools/declare/csharp.hpp"
#include "tools/declare/text.hpp"
#include "tools/declare/writers.hpp"

namespace waymark::declare {
namespace {

/// A parameter in a wrapper and in the native function, and C# that makes the second from the first.
struct Marshalling {
    std::string managed;
    std::string native = managed;
    std::string convert = "{}";
};

/// Of a member or a returned value.
std::string native_type(const Model& model, const std::string& c_type) {
    static const std::map<std::string, std::string> plain{{"void", "void"},
                                                          {"double", "double"},
                                                          {"float", "float"},
                                                          {"int32_t", "int"},
                                                          {"uint32_t", "uint"},
                                                          {"int64_t", "long"},
                                                          {"uint64_t", "ulong"},
                                                          {"size_t", "UIntPtr"},
                                                          {"waymark_amount", "Amount"},
                                                          {"waymark_currency", "Currency"},
                                                          {"waymark_generator", "Generator"},
                                                          {"waymark_handle", "Handle"}};
    if (const Enum* named = model.find_enum(c_type)) return named->name;
    return plain.contains(c_type) ? plain.at(c_type) : "IntPtr";
}

Marshalling marshalling_of(const Model& model, const Type& type) {
    static const std::map<std::string, Marshalling> special{{"Id", {"string", "byte[]", "Utf8.Id({})"}},
                                                            {"Reason", {"string", "byte[]", "Utf8.Id({})"}},
                                                            {"Text", {"string", "byte[]", "Utf8.Text({})"}},
                                                            {"Path", {"string", "byte[]", "Utf8.Text({})"}},
                                                            {"Flag", {"bool", "int", "{} ? 1 : 0"}},
                                                            {"Seq", {"long", "ulong", "checked((ulong){})"}},
                                                            {"uint64_t", {"long", "ulong", "checked((ulong){})"}},
                                                            {"size_t", {"int", "UIntPtr", "(UIntPtr){}"}},
                                                            {"Data", {"IntPtr"}},
                                                            {"char*", {"byte[]", "[Out] byte[]"}},
                                                            {"const void*", {"byte[]"}},
                                                            {"const char* const*", {"IntPtr[]"}},
                                                            {"const waymark_price*", {"NativePrice[]"}},
                                                            {"const waymark_verb*", {"Verb[]"}},
                                                            {"const waymark_handle*", {"Handle[]"}},
                                                            {"const waymark_amount*", {"Amount[]"}},
                                                            {"const double*", {"double[]"}},
                                                            {"waymark_visitor", {"NativeVisitor"}}};
    if (special.contains(type.name)) return special.at(type.name);
    if (!type.c_type.ends_with('*')) return {native_type(model, type.c_type)};
    const std::string pointee = boost::replace_all_copy(boost::replace_all_copy(type.c_type, "const ", ""), "*", "");
    if (const Struct* options = model.find_struct(pointee); options != nullptr && type.c_type.starts_with("const "))
        return {"Native" + pascal_case(options->name), "ref Native" + pascal_case(options->name), "ref {}"};
    // An object is named by its C type only where it is freed or borrowed.
    return {type.name == type.c_type ? "IntPtr" : pascal_case(pointee.substr(pointee.find('_') + 1)) + "Handle"};
}

/// The last parameter of a call that stores its result.
std::string stored_type(const Model& model, const Call& call) {
    if (call.returns == Call::Returns::report) return "IntPtr";
    return call.returns == Call::Returns::object ? call.result.name + "Handle" : native_type(model, call.result.c_type);
}

std::string native_function(const Model& model, const Call& call) {
    std::string list = listed(call.parameters, [&](const Parameter& each) {
        return marshalling_of(model, each.type).native + " @" + camel_case(each.name);
    });
    if (call.returns != Call::Returns::value && call.returns != Call::Returns::status)
        list += ", out " + stored_type(model, call) + " result";
    return fmt::format(
        "        [DllImport(Library, CallingConvention = C)]\n        public static extern {} waymark_{}({});\n",
        call.returns == Call::Returns::value ? native_type(model, call.result.c_type) : "ErrorCode", call.name, list);
}

std::string wrapper(const Model& model, const Call& call) {
    const std::string parameters = listed(call.parameters, [&](const Parameter& each) {
        return marshalling_of(model, each.type).managed + " @" + camel_case(each.name);
    });
    const std::string invocation = fmt::format(
        "waymark_{}({}", call.name, listed(call.parameters, [&](const Parameter& each) {
            return fmt::format(fmt::runtime(marshalling_of(model, each.type).convert), "@" + camel_case(each.name));
        }));
    const auto method = [&](const std::string& type, const std::string& body) {
        return fmt::format("        public static {} {}({}) =>\n            {};\n", type, pascal_case(call.name),
                           parameters, body);
    };
    if (call.returns == Call::Returns::status) return method("Status", "Status.Of(" + invocation + "))");
    const std::string outcome = invocation + ", out var result), result";
    if (call.returns == Call::Returns::report) {
        const Shape shape = Shape::parse(call.result.name);
        return method(csharp::type_of(model, shape),
                      fmt::format("Data.Take({}, data => {})", outcome, csharp::read_as(model, shape, "data")));
    }
    if (call.result.name == "Seq") return method("long", "(long)Status.Check(" + outcome + ")");
    return method(stored_type(model, call), "Status.Check(" + outcome + ")");
}

}  // namespace

std::string csharp_native(const Model& model) {
    std::string text;
    for (const Struct& one : model.structs) {
        if (native_type(model, "waymark_" + one.name) != "IntPtr") continue;  // It is public, and written by hand.
        text += fmt::format("    [StructLayout(LayoutKind.Sequential)]\n    internal struct Native{}\n    {{\n",
                            pascal_case(one.name));
        for (const Member& member : one.members)
            text += fmt::format("        public {} {};\n", native_type(model, member.c_type), pascal_case(member.name));
        text += "    }\n\n";
    }
    text +=
        "    /// <summary>The functions of waymark.h. Text crosses as UTF-8 bytes.</summary>\n"
        "    internal static class NativeMethods\n    {\n        public const string Library = \"waymark_c\";\n"
        "        const CallingConvention C = CallingConvention.Cdecl;\n\n";
    std::string wrappers;
    for (const Section& section : model.sections) {
        for (const Call& call : section.calls) {
            text += native_function(model, call);
            if (call.returns != Call::Returns::value && !call.body.empty()) wrappers += wrapper(model, call);
        }
    }
    return csharp::source_file(
        text +
        "    }\n\n    /// <summary>Those that can fail. What returns no Status throws.</summary>\n"
        "    internal static class Calls\n    {\n" +
        wrappers + "    }\n");
}

}  // namespace waymark::declare
