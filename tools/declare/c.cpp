#include <fmt/core.h>

#include "tools/declare/text.hpp"
#include "tools/declare/writers.hpp"

namespace waymark::declare {
namespace {

using Returns = Call::Returns;

bool stores_result(const Call& call) { return call.returns != Returns::value && call.returns != Returns::status; }

/// Each parameter's name starts with `prefix`.
std::string c_signature(const Call& call, const std::string& prefix) {
    std::vector<Parameter> parameters = call.parameters;
    if (stores_result(call)) parameters.push_back({{"", call.result.c_type + "*"}, "result"});
    const std::string list =
        listed(parameters, [&](const Parameter& each) { return each.type.c_type + " " + prefix + each.name; });
    return fmt::format("{} waymark_{}({})", call.returns == Returns::value ? call.result.c_type : "waymark_code",
                       call.name, list.empty() ? "void" : list);
}

std::string shape_in_english(const Model& model, const Shape& shape) {
    if (const Report* report = model.find_report(shape.name)) return report->name;
    if (const Enum* named = model.find_enum(shape.name); named != nullptr && !named->c_type.empty())
        return "the name of a " + named->c_type;
    if (const Enum* named = model.find_enum(shape.name))
        return "one of " + listed(named->constants, [](const Constant& one) { return '"' + one.name + '"'; });
    if (shape.name == "List") return "a list of " + shape_in_english(model, shape.of.front());
    if (shape.name == "Map") return shape_in_english(model, shape.of.front()) + " by id";
    if (!shape.of.empty()) return shape_in_english(model, shape.of.front()) + " or nothing";
    if (shape.name == "Error") return "code and message";
    if (shape.name == "Date") return "milliseconds since 1970";
    if (shape.name == "double") return "number";
    return shape.name == "Blank" ? "text" : shape.name == "int" ? "integer" : boost::to_lower_copy(shape.name);
}

std::string c_enum(const Enum& one) {
    std::string text = doc_comment(one.help);
    if (!one.c_type.empty()) text += fmt::format("typedef int32_t {};\n", one.c_type);
    text += "enum {\n";
    for (const Constant& constant : one.constants) {
        text += doc_comment(constant.help, "    ") + fmt::format("    {}{} = {}{}\n", one.prefix,
                                                                 boost::to_upper_copy(constant.name), constant.value,
                                                                 &constant == &one.constants.back() ? "" : ",");
    }
    return text + "};\n\n";
}

std::string c_struct(const Struct& one) {
    std::string text = doc_comment(one.help) + fmt::format("typedef struct waymark_{} {{\n", one.name);
    for (const Member& member : one.members)
        text += doc_comment(member.help, "    ") + fmt::format("    {} {};\n", member.c_type, member.name);
    return text + fmt::format("}} waymark_{};\n\n", one.name);
}

std::string c_report(const Model& model, const Report& report) {
    const Report* base = model.find_report(report.extends);
    std::string text =
        " *\n" + wrapped(report.help + (base != nullptr ? " It has the keys of " + base->name + " too." : ""),
                         " * " + report.name + ". ", " * ");
    for (const Key& key : report.keys) {
        text += wrapped(shape_in_english(model, key.shape) + (key.help.empty() ? "" : ". " + key.help),
                        " *   " + key.name + ": ", " *     ");
    }
    return text;
}

std::string c_declaration(const Model& model, const Call& call) {
    std::string help = call.help;
    if (call.returns == Returns::report)
        help += (help.empty() ? "Gives " : " Gives ") + shape_in_english(model, Shape::parse(call.result.name)) + ".";
    return doc_comment(help) + wrapped(c_signature(call, "") + ";", "WAYMARK_API ", "    ", ", ");
}

std::string c_definition(const Call& call) {
    std::string arguments;
    for (const Parameter& each : call.parameters) {
        arguments += fmt::format("        auto&& {} = {};\n", each.name,
                                 fmt::format(fmt::runtime(each.type.from_c), "c_" + each.name, each.name));
    }
    const auto define = [&](const char* runner, const std::string& value, const char* close = "") {
        return fmt::format("WAYMARK_API {} {{\n    return {}[&] {{\n{}        return {};\n    }}){};\n}}\n\n",
                           c_signature(call, "c_"), runner, arguments, value, close);
    };
    switch (call.returns) {
        case Returns::status: return define("c::guarded(", call.body);
        case Returns::report:
            return define("report(c_result, ",
                          fmt::format("write_as(As<{}>{{}}, unwrap({}))", call.result.name, call.body));
        case Returns::object: return define("create(c_result, ", fmt::format("own(unwrap({}))", call.body));
        case Returns::number: return define("find_number(c_result, ", fmt::format("to_c(unwrap({}))", call.body));
        case Returns::value: break;
    }
    return call.result.name == "void" ? define("value_or_zero(", call.body)
                                      : define("to_c(value_or_zero(", call.body, ")");
}

}  // namespace

std::string c_header(const Model& model) {
    std::string text = fmt::format(
        "/* {} */\n/* clang-format off */\n#ifndef WAYMARK_WAYMARK_H\n#define WAYMARK_WAYMARK_H\n\n{}\n"
        "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n",
        notice, file_text("store/bindings/tables/preamble.h"));
    for (const std::string& name : model.objects)
        text += fmt::format("typedef struct waymark_{0} waymark_{0};\n", name);
    text += "\n/* ---- Constants ---- */\n\n";
    for (const Enum& one : model.enums) text += one.prefix.empty() ? "" : c_enum(one);
    text += "/* ---- Structs ---- */\n\n";
    for (const Struct& one : model.structs) text += c_struct(one);
    for (const Section& section : model.sections) {
        text += wrapped(section.help + " ---- */", "/* ---- ", " * ") + "\n";
        for (const Call& call : section.calls) text += c_declaration(model, call);
        text += "\n";
    }
    text += "/* ---- The keys of each report. Times are in milliseconds. ----\n";
    for (const Report& report : model.reports) text += c_report(model, report);
    return text + " */\n\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";
}

std::string c_functions(const Model& model) {
    std::string text = fmt::format(
        "// {}\n// clang-format off\n#include \"store/bindings/c/calls.hpp\"\n\n"
        "// The namespace does not show in the name of a C function.\nnamespace waymark::detail::c {{\n\n"
        "using namespace shape;\n\nextern \"C\" {{\n\n",
        notice);
    for (const Section& section : model.sections) {
        for (const Call& call : section.calls) text += call.body.empty() ? "" : c_definition(call);
    }
    text += "}\n\n}  // namespace waymark::detail::c\n\n#ifdef __wasm32__\n// JavaScript has these numbers too.\n";
    for (const Struct& one : model.structs) {
        text += fmt::format("static_assert(sizeof(waymark_{0}) == {1} && offsetof(waymark_{0}, {2}) == {3});\n",
                            one.name, one.size, one.members.back().name, one.members.back().offset);
    }
    return text + "#endif\n";
}

}  // namespace waymark::declare
