// What the npm package knows of the core: types for its users, and the tables by which src/module.ts makes each call.
#include <fmt/core.h>

#include <map>

#include "projections/rules/verbs.hpp"
#include "tools/declare/text.hpp"
#include "tools/declare/writers.hpp"

namespace waymark::declare {
namespace {

using detail::ActionField;
using detail::VerbInfo;

std::string ts_string(std::string_view text) { return fmt::format("\"{}\"", text); }

std::string ts_shape(const Model& model, const Shape& shape) {
    static const std::map<std::string, std::string> plain{
        {"bool", "boolean"},         {"int", "number"},
        {"double", "number"},        {"Integer", "number"},
        {"Date", "number"},          {"Text", "string"},
        {"Blank", "string"},         {"Amount", "AmountText"},
        {"Error", "Problem"},        {"Bytes", "Uint8Array<ArrayBuffer>"},
        {"Action", "ReportedAction"}};
    if (const Report* report = model.find_report(shape.name)) return report->name;
    if (shape.of.empty()) return plain.contains(shape.name) ? plain.at(shape.name) : shape.name;
    const std::string inner = ts_shape(model, shape.of.front());
    if (shape.name == "List") return "Array<" + inner + ">";
    if (shape.name == "Map") return "Record<string, " + inner + ">";
    return shape.name == "Maybe" ? inner + " | null" : inner;
}

std::string ts_report(const Model& model, const Report& report) {
    const Report* base = model.find_report(report.extends);
    std::string text = doc_comment(report.help) + fmt::format("export interface {}{} {{\n", report.name,
                                                              base != nullptr ? " extends " + base->name : "");
    for (const Key& key : report.keys) {
        text +=
            doc_comment(key.help, "  ") +
            fmt::format("  {}{}: {};\n", key.name, key.shape.name == "Omitted" ? "?" : "", ts_shape(model, key.shape));
    }
    return text + (report.extends == "Json" ? "  [key: string]: Json;\n" : "") + "}\n\n";
}

std::string ts_id(const VerbInfo& verb) {
    return verb.kind ? fmt::format("Id<R, \"{}\">", name_of(*verb.kind)) : "string";
}

std::string ts_field(const ActionField& field) {
    const auto type_of = [&]<class T>(T Action::* /*member*/) -> std::string {
        if (field.is(ActionField::holds_json)) return "unknown";
        if (std::is_same_v<T, Amount>) return "AmountLike";
        if (std::is_same_v<T, bool> || std::is_same_v<T, std::optional<bool>>) return "boolean";
        if (std::is_same_v<T, std::vector<Price>>) return "Prices<R>";
        if (std::is_same_v<T, std::vector<Action>>) return "readonly Action<R>[]";
        return std::is_same_v<T, std::string> || std::is_enum_v<T> ? "string" : "Count";
    };
    return fmt::format("; {}{}: {}", field.key, field.is(ActionField::required) ? "" : "?",
                       std::visit(type_of, field.member));
}

std::string ts_action(const VerbInfo& verb) {
    std::string text = "  | { do: " + ts_string(verb.name);
    if (!verb.subject.empty()) text += fmt::format("; {}: {}", verb.subject, ts_id(verb));
    for (const ActionField* field : verb.fields) text += ts_field(*field);
    return text + " }\n";
}

std::string ts_verb(const VerbInfo& verb) {
    std::string parameters = verb.subject.empty() ? "" : fmt::format("{}: {}, ", verb.subject, ts_id(verb));
    std::string number = "1";
    if (const ActionField* amount = verb.amount_field()) {
        number = camel_case(amount->key);
        parameters += number + (amount->is(ActionField::required) ? ": AmountLike, " : ": AmountLike = 1, ");
    } else if (verb.has("count")) {
        parameters += "count: Count = 1, ";
        number = "count";
    }
    const std::string call =
        verb.kind || verb.subject.empty()
            ? fmt::format("act({}, {}, {}, {}, why)", static_cast<int>(verb.verb),
                          verb.kind ? ts_string(name_of(*verb.kind)) : "undefined", verb.kind ? verb.subject : "\"\"",
                          number)
            : fmt::format("perform({{ do: \"{}\", {}, ...(why && {{ why }}) }})", verb.name, verb.subject);
    return "\n" + doc_comment(std::string(verb.help), "  ") +
           fmt::format("  {}({}why?: string): Outcome {{\n    return this.{};\n  }}\n", camel_case(verb.method),
                       parameters, call);
}

/// How src/module.ts passes a C type or reads it, and what that is in TypeScript.
struct Crossing {
    std::string way;
    std::string given;
    std::string got = given;
};

Crossing crossing_of(const Model& model, const Type& type) {
    static const std::map<std::string, Crossing> plain{
        {"void", {"void", "void"}},
        {"double", {"double", "number"}},
        {"const char*", {"text", "string | Uint8Array | undefined", "string"}},
        {"const void*", {"text", "Uint8Array", "Pointer"}},
        {"const char* const*", {"texts", "readonly string[] | undefined", "never"}},
        {"int64_t", {"int64", "Count | undefined", "number"}},
        {"uint64_t", {"uint64", "Count | undefined", "number"}},
        {"waymark_amount", {"amount", "unknown", "Amount"}}};
    if (plain.contains(type.c_type)) return plain.at(type.c_type);
    if (type.name == "Flag") return {"number", "boolean | undefined", "number"};
    if (const Enum* named = type.c_type == "waymark_code" ? nullptr : model.find_enum(type.c_type))
        return {named->name, named->name};
    const std::string pointee = boost::replace_all_copy(boost::replace_all_copy(type.c_type, "const ", ""), "*", "");
    const Struct* one = model.find_struct(pointee);
    if (one == nullptr || (type.c_type.ends_with('*') && !type.c_type.starts_with("const ")))
        return {"number", "number"};
    const std::string given = fmt::format("Given[\"{0}\"] | readonly Given[\"{0}\"][]", one->name);
    if (type.c_type.ends_with('*')) return {"*" + one->name, given, "Pointer"};
    return {one->name, given, fmt::format("Structs<Amount>[\"{}\"]", one->name)};
}

std::string ts_structs(const Model& model) {
    std::string layouts = "export const layouts = {\n";
    std::string got = "export interface Structs<Amount> {\n";
    std::string given = "export interface Given {\n";
    for (const Struct& one : model.structs) {
        layouts += fmt::format("  {}: {{ size: {}, members: {{\n", one.name, one.size);
        got += "  " + one.name + ": {\n";
        given += "  " + one.name + ": {\n";
        for (const Member& member : one.members) {
            const Crossing crossing = crossing_of(model, {"", member.c_type});
            layouts += fmt::format("    {}: [{}, \"{}\"],\n", member.name, member.offset, crossing.way);
            got += fmt::format("    {}: {};\n", member.name, crossing.got);
            given += fmt::format("    {}?: {};\n", member.name, crossing.given);
        }
        layouts += "  } },\n";
        got += "  };\n";
        given += "  };\n";
    }
    return layouts + "} as const;\n\n" + got + "}\n\n" + given + "}\n\n";
}

/// As WebAssembly has it: a struct that is returned is stored through a first parameter.
std::string ts_export(const Model& model, const Call& call) {
    const auto raw = [](const Type& type) {
        return std::string(type.c_type.ends_with("int64_t") ? "bigint" : "number");
    };
    const bool is_value = call.returns == Call::Returns::value;
    const bool is_struct = is_value && model.find_struct(call.result.c_type) != nullptr;
    std::vector<Parameter> parameters = call.parameters;
    if (is_struct) parameters.insert(parameters.begin(), {{}, "result"});
    if (!is_value && call.returns != Call::Returns::status) parameters.push_back({{}, "result"});
    return fmt::format(
        "  waymark_{}: ({}) => {};\n", call.name,
        listed(parameters, [&](const Parameter& each) { return "_" + each.name + ": " + raw(each.type); }),
        !is_value                                   ? "number"
        : is_struct || call.result.c_type == "void" ? "void"
                                                    : raw(call.result));
}

std::string ts_calls(const Model& model) {
    std::string exports = "export interface Exports {\n";
    std::string calls = "export interface Calls<Amount> {\n";
    std::string signatures = "export const signatures = {\n";
    for (const Section& section : model.sections) {
        for (const Call& call : section.calls) {
            Crossing result = crossing_of(model, call.result);
            if (call.returns == Call::Returns::status) result = {"void", "void"};
            if (call.returns == Call::Returns::report)
                result = {call.result.name == "Bytes" ? "bytes" : "report",
                          ts_shape(model, Shape::parse(call.result.name))};
            const auto typed = [&](const Parameter& each) {
                return "_" + each.name + ": " + crossing_of(model, each.type).given;
            };
            const auto way = [&](const Parameter& each) { return ts_string(crossing_of(model, each.type).way); };
            exports += ts_export(model, call);
            calls += fmt::format("  {}: ({}) => {};\n", call.name, listed(call.parameters, typed), result.got);
            signatures += fmt::format("  {}: [{}, \"{}\", [{}]],\n", call.name, call.returns != Call::Returns::value,
                                      result.way, listed(call.parameters, way));
        }
    }
    return exports + "}\n\n" + calls + "}\n\n/** Whether it returns a code, its result, and its parameters. */\n" +
           signatures + "} as const;\n";
}

std::string exported_symbols(const Model& model, bool has_planner) {
    std::string text = fmt::format("# {}\n_malloc\n_free\n", notice);
    for (const Section& section : model.sections) {
        if (!has_planner && (section.name == "history" || section.name == "searches")) continue;
        for (const Call& call : section.calls) text += "_waymark_" + call.name + "\n";
    }
    return text;
}

}  // namespace

std::string typescript_types(const Model& model) {
    std::string text = fmt::format(
        "// {}\nimport type {{ AmountLike, AmountText, Count, Json, Prices }} from \"../forms.js\";\n"
        "import type {{ Id }} from \"../rules.js\";\n\n"
        "export interface Problem {{\n  code: ErrorCode;\n  message: string;\n}}\n\n",
        notice);
    for (const Enum& one : model.enums) {
        std::string names;
        for (const Constant& constant : one.constants)
            names += constant.name == "ok" ? "" : " | " + ts_string(constant.name);
        text += doc_comment(one.help) + wrapped(names.substr(3) + ";", "export type " + one.name + " = ", "  ") + "\n";
    }
    for (const Report& report : model.reports) text += ts_report(model, report);
    text +=
        "/** An action line. `t` is its game time in milliseconds, and `why` is free text for the debugger. */\n"
        "export type Action<R = unknown> = { t?: number; why?: string; receipt?: string } & (\n";
    for (const VerbInfo& verb : detail::verbs) text += ts_action(verb);
    return text +
           ");\n\n/** One that a report gives, which any save may be asked to perform. */\n"
           "export type ReportedAction = Action & { readonly [reported]: true };\ndeclare const reported: unique "
           "symbol;\n";
}

std::string typescript_calls(const Model& model) {
    std::string names = "Action, Problem";
    std::string constants = "export const constants = {\n";
    for (const Report& report : model.reports) names += ", " + report.name;
    for (const Enum& one : model.enums) {
        if (one.prefix.empty()) continue;
        names += ", " + one.name;
        const auto entry = [](const Constant& constant) {
            return fmt::format("{}: {}", constant.name, constant.value);
        };
        constants += wrapped(listed(one.constants, entry) + " },", "  " + one.name + ": { ", "    ", ", ");
    }
    return fmt::format(
        "// {}\nimport type {{ Count, Json }} from \"../forms.js\";\n{}\n"
        "/** An address in a module's memory. */\nexport type Pointer = number;\n\n{}}} as const;\n\n{}{}",
        notice, wrapped(names + " } from \"./types.js\";", "import type { ", "  "), constants, ts_structs(model),
        ts_calls(model));
}

std::string typescript_verbs(const Model& /*model*/) {
    std::string text = fmt::format(R"(// {}
import type {{ Outcome }} from "../errors.js";
import type {{ AmountLike, Count }} from "../forms.js";
import {{ GameState }} from "../game-state.js";
import type {{ Id }} from "../rules.js";
import type {{ Action, Kind }} from "./types.js";

/** The actions that take only an id and a number. `why` is free text for the debugger. */
export abstract class Verbs<R> extends GameState<R> {{
  abstract perform(action: Action<R>): Outcome;
  /** @internal */
  protected abstract act(verb: number, kind: Kind | undefined, id: string, number: AmountLike, why?: string): Outcome;
)",
                                   notice);
    for (const VerbInfo& verb : detail::verbs) text += verb.is_simple() ? ts_verb(verb) : "";
    return text + "}\n";
}

std::string core_exports(const Model& model) { return exported_symbols(model, false); }
std::string planner_exports(const Model& model) { return exported_symbols(model, true); }

}  // namespace waymark::declare
