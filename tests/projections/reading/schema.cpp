#include "tests/projections/reading/schema.hpp"

#include <regex>

#include "projections/play/decide.hpp"
#include "projections/rules/reading/keys.hpp"
#include "projections/text/parse.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {
namespace {

using namespace detail;

/// The types that the tables name. "#id" is short for "#/definitions/id".
constexpr const char* value_types = R"json({
  "id": {"description": "Case-sensitive text of at most 1024 bytes.", "type": "string", "minLength": 1},
  "ids": {"type": ["array", "string"], "items": {"$ref": "#id"}},
  "name": {"description": "What players see. Left out: the id.", "type": "string"},
  "was": {"description": "Every id that this entry has had before, so that old saves follow the rename.",
      "allOf": [{"$ref": "#ids"}]},
  "amount": {"description": "1500, \"1.5e400\" or { mantissa = 1.5, exponent = 400 }.",
      "oneOf": [{"type": "number", "minimum": 0}, {"type": "string",
      "pattern": "^\\+?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?$"}, {"$ref": "#parts"}]},
  "signed_amount": {"oneOf": [{"type": "number"}, {"type": "string",
      "pattern": "^[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?$"}, {"$ref": "#parts"}]},
  "count": {"description": "A whole number of at most 18 digits.", "oneOf": [{"type": "integer",
      "minimum": 0}, {"type": "string",
      "pattern": "^\\+?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?$"}, {"$ref": "#parts"}]},
  "bound": {"description": "An amount, or another quantity with an optional `times`.",
      "anyOf": [{"$ref": "#signed_amount"}, {"$ref": "#quantity"}]},
  "time_bound": {"anyOf": [{"$ref": "#bound"}, {"description": "\"90s\", \"10m\" or \"1h30m\".", "type": "string",
      "pattern": "^([0-9.]+(ms|s|m|h|d))+$"}]},
  "since": {"description": "Counts only what happened after this reset was last done.",
      "allOf": [{"$ref": "#id"}]},
  "data": {"description": "The game's own, handed back untouched."},
  "data_json": {"description": "The same as JSON text, for data that TOML cannot hold.", "type": "string"},
  "rewind": {"description": "false: a rewind leaves it as it is.", "type": "boolean", "default": true},
  "shared": {"description": "true: it belongs to the player, in every slot, and only grows.", "type": "boolean",
      "default": false},
  "conditions": {"anyOf": [{"type": "array", "items": {"$ref": "#condition"}}, {"$ref": "#condition"}]},
  "some_conditions": {"allOf": [{"$ref": "#conditions"}], "not": {"type": "array", "maxItems": 0}},
  "text": {"type": "string"},
  "text_or_step": {"oneOf": [{"type": "string"}, {"$ref": "#step"}]},
  "steps": {"oneOf": [{"type": "array", "items": {"$ref": "#text_or_step"}}, {"$ref": "#text_or_step"}]},
  "duration": {"description": "Milliseconds, or a time such as \"1.5s\".", "anyOf": [{"$ref": "#count"},
      {"type": "string", "pattern": "^([0-9.]+(ms|s|m|h|d))+$"}]},
  "version": {"type": ["string", "number"]},
  "boolean": {"type": "boolean"},
  "true_by_default": {"type": "boolean", "default": true},
  "false_by_default": {"type": "boolean", "default": false},
  "amounts": {"type": "object", "additionalProperties": {"$ref": "#amount"}},
  "counts": {"type": "object", "additionalProperties": {"$ref": "#count"}}
})json";

/// What a table's keys ask of each other.
constexpr const char* constraints = R"json({
  "currency": {"if": {"properties": {"debt": {"const": true}}, "required": ["debt"]},
      "else": {"properties": {"start": {"$ref": "#amount"}}}},
  "goal": {"anyOf": [{"required": ["on"]},
      {"required": ["requires"], "properties": {"requires": {"$ref": "#some_conditions"}}}]}
})json";

Node ref_to(std::string_view type) { return Node::object({{"$ref", "#" + std::string(type)}}); }
Node list_of(std::initializer_list<Node> nodes) { return Node::array(nodes); }
Node requiring(std::string_view key) { return Node::object({{"required", list_of({key})}}); }

Node closed_object(std::string_view description, Node properties, const Keys& required) {
    return Node::object({{"description", description},
                         {"type", "object"},
                         {"properties", std::move(properties)},
                         {"required", Node::array(required)},
                         {"additionalProperties", false}});
}

std::string_view definition_of(const TableInfo& table) {
    return table.name == "condition" ? "named_condition" : table.name;
}

Node table_schema(const TableInfo& table) {
    Node properties = Node::object();
    Keys required;
    for (const KeyInfo& key : table.keys) {
        const Node described = Node::object({{"description", key.description}, {"allOf", list_of({ref_to(key.type)})}});
        properties.add(key.name, key.description.empty() ? ref_to(key.type) : described);
        if (key.is_required) required.emplace_back(key.name);
    }
    Node schema = closed_object(table.description, std::move(properties), required);
    const Node all = must(parse_json(constraints));
    for (const Node& constraint : all[table.name].children) schema.add(constraint.key, constraint);
    return schema;
}

Node parts_schema(const char* mantissa, const char* exponent) {
    const auto text_or = [](const char* type) { return Node::object({{"type", list_of({type, "string"})}}); };
    return closed_object("mantissa times ten to the exponent.",
                         Node::object({{mantissa, text_or("number")}, {exponent, text_or("integer")}}),
                         {mantissa, exponent});
}

/// Of the key that tells a form.
Node subject_schema(Measure measure) {
    if (measure == Measure::negation) return ref_to("condition");
    if (measure == Measure::flags) return Node::object({{"type", "string"}, {"pattern", "\\*$"}});
    if (has_subject(measure)) return ref_to("id");
    if (!has_trait(measure, MeasureInfo::has_parts)) return Node::object({{"const", name_of(measure)}});
    const Node term = Node::object({{"allOf", list_of({ref_to("quantity")})}, {"not", requiring("times")}});
    return Node::object(
        {{"type", "array"}, {"items", measure == Measure::sum ? term : ref_to("condition")}, {"minItems", 1}});
}

/// Without bounds it is a quantity, as in a sum or in another's bound.
Node form_schema(const Keys& keys, bool with_bounds) {
    const std::vector<Measure> choices = measures_with_key(keys.front());
    if (choices.empty())
        return closed_object("The named condition holds.", Node::object({{keys.front(), ref_to("id")}}), keys);
    const Measure measure = choices.front();
    Node properties = Node::object({{keys.front(), subject_schema(measure)}});
    Keys required{keys.front()};
    Node bounds = Node::array();
    for (const std::string& key : std::span(keys).subspan(1)) {
        if (key == "measure") {
            Node names = Node::array();
            for (const Measure choice : choices) names.push(name_of(choice));
            properties.add(key, Node::object({{"enum", names}, {"default", name_of(measure)}}));
        } else if (key == "since") {
            properties.add(key, ref_to(key));
        } else if (key == "in") {
            properties.add(required.emplace_back(key), ref_to("id"));
        } else if (with_bounds) {
            properties.add(key, ref_to(measure == Measure::time ? "time_bound" : "bound"));
            bounds.push(requiring(key));
        }
    }
    if (!with_bounds) properties.add("times", ref_to("signed_amount"));
    Node schema = closed_object(info_of(measure).description, std::move(properties), required);
    if (!bounds.children.empty() && !has_trait(measure, MeasureInfo::one_by_default)) schema.add("anyOf", bounds);
    return schema;
}

Node forms_schema(bool with_bounds) {
    Node forms = Node::array();
    for (const Keys& keys : condition_keys()) {
        if (with_bounds || keys.size() > 1) forms.push(form_schema(keys, with_bounds));
    }
    return Node::object({{"oneOf", forms}});
}

Node trigger_schema() {
    Node names = Node::array();
    Node properties = Node::object({{"do", {}}});
    for (const VerbInfo& row : verbs) {
        if (row.is(VerbInfo::merges) || row.verb == Verb::store) continue;
        names.push(row.name);
        if (const auto key = subject_key(row.verb); !key.empty() && properties.find(key) == nullptr)
            properties.add(key, ref_to("id"));
    }
    properties.children.front() = Node::object({{"do", Node::object({{"enum", names}})}})["do"];
    for (const char* key : {"amount", "count"}) properties.add(key, ref_to("bound"));
    for (const std::string_view key : comparison_names) properties.add(key, ref_to("bound"));
    return closed_object("The action that the goal is judged at, with its subject and bounds on its amount or count.",
                         std::move(properties), {"do"});
}

}  // namespace

std::string rules_schema() {
    Node definitions = must(parse_json(value_types));
    definitions.add("parts",
                    Node::object({{"oneOf", list_of({parts_schema("mantissa", "exponent"), parts_schema("m", "e")})}}));
    definitions.add("combine",
                    Node::object({{"enum", Node::array(combine_names)}, {"default", combine_names.front()}}));
    definitions.add("each", Node::object({{"enum", Node::array(each_names)}}));
    definitions.add("condition", forms_schema(true));
    definitions.add("quantity", forms_schema(false));
    definitions.add("on", trigger_schema());
    Node properties = Node::object({{"$schema", ref_to("text")}});
    for (const TableInfo& table : rules_tables()) {
        definitions.add(definition_of(table), table_schema(table));
        const Node one = ref_to(definition_of(table));
        if (table.holds == TableInfo::Holds::one) properties.add(table.name, one);
        if (table.holds == TableInfo::Holds::entries)
            properties.add(table.name, Node::object({{"type", "array"}, {"items", one}}));
    }
    Node schema = Node::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                                {"$comment", "Generated by `test_reading [.write-schema]`."},
                                {"title", "Waymark rules"}});
    for (const Node& part :
         closed_object("The rules of a game that saves with Waymark.", properties, {"game"}).children)
        schema.add(part.key, part);
    schema.add("definitions", std::move(definitions));
    return std::regex_replace(to_pretty_json(schema), std::regex("\"#"), "\"#/definitions/") + "\n";
}

}  // namespace waymark::test
