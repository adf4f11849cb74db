// The enumerations, reports and simple verbs that a C# game sees.
#include <fmt/core.h>

#include <map>
#include <set>

#include "projections/rules/verbs.hpp"
#include "tools/declare/csharp.hpp"
#include "tools/declare/text.hpp"
#include "tools/declare/writers.hpp"

namespace waymark::declare {
namespace {

using csharp::summary;

/// The name of a constant or a key.
std::string member_name(const std::string& type, const std::string& name) {
    static const std::map<std::string, std::string> special{{"ErrorCode.ok", "None"},
                                                            {"ErrorCode.io", "IO"},
                                                            {"SaveSummary.time", "PlayTime"},
                                                            {"SaveSummary.chapter", "CurrentChapter"},
                                                            {"MigrationReport.goals_gained", "GoalIdsGained"},
                                                            {"MigrationReport.goals_lost", "GoalIdsLost"},
                                                            {"MigrationReport.gained", "GoalsGained"},
                                                            {"MigrationReport.lost", "GoalsLost"},
                                                            {"MigrationReport.chapters_before", "ChapterCountBefore"},
                                                            {"MigrationReport.chapters_after", "ChapterCountAfter"},
                                                            {"MigrationReport.chapter_ids_before", "ChaptersBefore"},
                                                            {"MigrationReport.chapter_ids_after", "ChaptersAfter"},
                                                            {"CheckReport.warnings", "RulesWarnings"},
                                                            {"CheckReport.softlocks", "SoftlockCauses"},
                                                            {"Explanation.description", "Lines"}};
    const auto found = special.find(type + "." + name);
    return found != special.end() ? found->second : pascal_case(name);
}

/// Whether the type has no null of its own.
bool is_value_type(const Model& model, const Shape& shape) {
    static const std::set<std::string> values{"bool", "int", "double", "Integer", "Amount", "Date"};
    return values.contains(shape.name) || model.find_enum(shape.name) != nullptr;
}

std::string csharp_enum(const Enum& one) {
    static const std::set<std::string> hidden{"Topic", "Hear", "Style", "DataType", "Fact"};
    const bool is_flags = one.c_type.empty() && !one.prefix.empty();
    std::string text =
        summary(one.help, "    ") + fmt::format("    {}{} enum {}{}\n    {{\n", is_flags ? "[Flags] " : "",
                                                is_flags || hidden.contains(one.name) ? "internal" : "public", one.name,
                                                is_flags ? " : uint" : "");
    for (const Constant& constant : one.constants) {
        text += summary(constant.help, "        ") +
                fmt::format("        {} = {},\n", member_name(one.name, constant.name), constant.value);
    }
    return text + "    }\n\n";
}

std::string csharp_report(const Model& model, const Report& report) {
    const Report* base = model.find_report(report.extends);
    const bool is_base = std::ranges::count(model.reports, report.cpp_type, &Report::extends) > 0;
    std::vector<Key> keys = report.keys;
    if (report.extends == "Json") keys.push_back({"json", {"Json"}, "The whole report."});
    std::string reading;
    std::string properties;
    for (const Key& key : keys) {
        const std::string name = member_name(report.name, key.name);
        const bool is_whole = report.extends == "Json" && &key == &keys.back();
        reading += fmt::format("            {} = {};\n", name,
                               csharp::read_as(model, key.shape, is_whole ? "data" : "data[\"" + key.name + "\"]"));
        properties += summary(key.help, "        ") +
                      fmt::format("        public {} {} {{ get; }}\n", csharp::type_of(model, key.shape), name);
    }
    return summary(report.help, "    ") + fmt::format(
                                              "    public {0}partial class {1}{2}\n    {{\n        internal {1}(Data "
                                              "data){3}\n        {{\n{4}        }}\n\n{5}    }}\n\n",
                                              is_base ? "" : "sealed ", report.name,
                                              base != nullptr ? " : " + base->name : "",
                                              base != nullptr ? " : base(data)" : "", reading, properties);
}

/// A simple verb's method of `Save`, and of `GameAction`.
std::pair<std::string, std::string> csharp_verb(const detail::VerbInfo& verb) {
    const std::string subject(verb.subject);
    std::string parameters = subject.empty() ? "" : "string " + subject;
    std::string number = "1";
    std::string members;
    if (const detail::ActionField* amount = verb.amount_field()) {
        const bool is_required = amount->is(detail::ActionField::required);
        const std::string name = camel_case(amount->key);
        parameters += is_required ? ", Amount " + name : ", Amount? " + name + " = null";
        number = is_required ? name : name + " ?? 1";
        members = fmt::format(", AmountMember(\"{}\", {})", amount->key, number);
    } else if (verb.has("count")) {
        parameters += ", long count = 1";
        number = "count";
        members = ", CountMember(count)";
    }
    const std::string help = summary(std::string(verb.help), "        ");
    const std::string method = pascal_case(verb.method);
    const std::string id = subject.empty() ? "\"\"" : subject;
    const std::string act = verb.kind ? fmt::format("Act(Verb.{}, Kind.{}, {}, {}, why)", pascal_case(verb.name),
                                                    pascal_case(name_of(*verb.kind)), id, number)
                                      : fmt::format("Calls.Move(handle, Verb.{}, {}, 1)", pascal_case(verb.name), id);
    return {help + fmt::format("        public Status {}({}{}) =>\n            {};\n", method, parameters,
                               verb.kind ? ", string why = null" : "", act),
            help + fmt::format(
                       "        public static GameAction {}({}{}) =>\n            Line(\"{}\", \"{}\", {}, {}{});\n",
                       method, parameters, verb.has("force") ? ", bool force = false" : "",
                       detail::spelling_of(verb.verb), subject, id, verb.has("force") ? "force" : "false", members)};
}

}  // namespace

std::string csharp::source_file(const std::string& content) {
    return fmt::format(
        "// {}\nusing System;\nusing System.Collections.Generic;\nusing System.Runtime.InteropServices;\n"
        "using static Waymark.NativeMethods;\n\nnamespace Waymark\n{{\n{}}}\n",
        notice, content);
}

std::string csharp::summary(const std::string& help, const std::string& indent) {
    const std::string escaped = boost::replace_all_copy(boost::replace_all_copy(help, "&", "&amp;"), "<", "&lt;");
    return help.empty() ? "" : wrapped("<summary>" + escaped + "</summary>", indent + "/// ", indent + "/// ");
}

std::string csharp::type_of(const Model& model, const Shape& shape) {
    static const std::map<std::string, std::string> plain{
        {"Integer", "long"}, {"Date", "DateTimeOffset"}, {"Text", "string"},  {"Blank", "string"},
        {"Json", "string"},  {"Action", "GameAction"},   {"Error", "Status"}, {"Bytes", "byte[]"}};
    if (const Report* report = model.find_report(shape.name)) return report->name;
    if (shape.of.empty()) return plain.contains(shape.name) ? plain.at(shape.name) : shape.name;
    const std::string inner = type_of(model, shape.of.front());
    if (shape.name == "List") return "IReadOnlyList<" + inner + ">";
    if (shape.name == "Map") return "IReadOnlyDictionary<string, " + inner + ">";
    return is_value_type(model, shape.of.front()) ? inner + "?" : inner;
}

std::string csharp::read_as(const Model& model, const Shape& shape, const std::string& data, int depth) {
    static const std::map<std::string, std::string> plain{
        {"bool", "{}.IsTrue"},     {"int", "(int){}.Integer"},      {"double", "(double){}.Amount"},
        {"Integer", "{}.Integer"}, {"Amount", "{}.Amount"},         {"Date", "{}.Date"},
        {"Text", "{}.Text"},       {"Blank", "{}.TextOrNull"},      {"Bytes", "{}.Bytes()"},
        {"Json", "{}.Json()"},     {"Action", "GameAction.Of({})"}, {"Error", "{}.Problem"}};
    if (plain.contains(shape.name)) return fmt::format(fmt::runtime(plain.at(shape.name)), data);
    if (model.find_enum(shape.name) != nullptr) return fmt::format("{}.Named<{}>()", data, shape.name);
    if (shape.of.empty()) return fmt::format("new {}({})", type_of(model, shape), data);
    const Shape& inner = shape.of.front();
    if (shape.name == "List" || shape.name == "Map") {
        const std::string each = fmt::format("each{}", depth);
        return fmt::format("{}.{}({} => {})", data, shape.name, each, read_as(model, inner, each, depth + 1));
    }
    // A list that is left out is empty, and an error is `Ok`.
    if (inner.name == "List" || inner.name == "Error") return read_as(model, inner, data, depth);
    return fmt::format("{}.IsNull ? default({}) : {}", data, type_of(model, shape), read_as(model, inner, data, depth));
}

std::string csharp_public(const Model& model) {
    std::string text;
    for (const Enum& one : model.enums) text += csharp_enum(one);
    for (const Report& report : model.reports) text += csharp_report(model, report);
    std::string of_save;
    std::string of_action;
    for (const detail::VerbInfo& verb : detail::verbs) {
        if (!verb.is_simple()) continue;
        const auto [method, factory] = csharp_verb(verb);
        of_save += method;
        of_action += factory;
    }
    return csharp::source_file(text + "    public sealed partial class Save\n    {\n" + of_save +
                               "    }\n\n    public sealed partial class GameAction\n    {\n" + of_action + "    }\n");
}

}  // namespace waymark::declare
