#include <algorithm>
#include <array>

#include "projections/rules/reading/fields.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/verbs.hpp"
#include "projections/text/duration.hpp"
#include "projections/text/node.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// Where a table stands, which decides whether it has bounds.
enum class Use { condition, term, bound };

Condition read_condition(const Node& node, Draft& draft, int depth, Use use = Use::condition);

const Keys& every_condition_key() {
    static const Keys all = [] {
        Keys keys;
        for (const Keys& form : condition_keys()) keys.insert(keys.end(), form.begin(), form.end());
        return keys;
    }();
    return all;
}

std::optional<Compare> comparison_for(std::string_view key) {
    if (key == "amount" || key == "owned" || key == "count") return Compare::at_least;
    const auto name = std::ranges::find(comparison_names, key);
    if (name == comparison_names.end()) return std::nullopt;
    return static_cast<Compare>(name - comparison_names.begin());
}

std::string quoted_list(const Keys& keys, std::string_view last) {
    std::string text;
    for (const std::string& key : keys)
        text.append(text.empty() ? "" : &key == &keys.back() ? last : ", ").append(in_quotes(key));
    return text;
}

Measure read_measure(const Fields& fields, const std::vector<Measure>& choices) {
    const Node* node = fields.find("measure");
    Keys names;
    for (const Measure choice : choices) {
        if (node == nullptr || name_of(choice) == node->text) return choice;
        names.emplace_back(name_of(choice));
    }
    Error error = wrong_type(quoted_list(names, " or "), *node);
    error.message += did_you_mean(node->text, names);
    fields.reject("measure", *node, error);
    return choices.front();
}

void reject_formless(const Node& node, Draft& draft) {
    std::string cause = "a condition needs one of the keys";
    for (const Keys& form : condition_keys())
        cause += " " + form.front() + (&form == &condition_keys().back() ? R"( = "time")" : ",");
    for (const Node& member : node.children) {
        if (std::ranges::count(every_condition_key(), member.key) > 0) continue;
        const std::string suggestion = did_you_mean(member.key, every_condition_key());
        if (!suggestion.empty()) cause = "unknown key " + excerpt(member.key) + " in a condition" + suggestion;
    }
    draft.reject(node.line, std::move(cause));
}

/// An ignored key could give something away, so any that is not understood rejects the entry.
void reject_stray_keys(const Node& node, const Keys& keys, const std::string& what, Draft& draft) {
    const bool lacks_count = keys.front() == "has" && node.find("count") == nullptr;
    for (const Node& member : node.children) {
        if (std::ranges::count(keys, member.key) > 0 || member.is(Node::Type::null)) continue;
        std::string advice = did_you_mean(member.key, keys);
        if (member.key == "not") advice = "; write { not = { ... } } around it";
        if (advice.empty() && lacks_count && member.is(Node::Type::number)) advice = R"( (did you mean "count"?))";
        if (advice.empty()) advice = ", which takes only " + quoted_list(keys, ", ");
        draft.reject(member.line, excerpt(member.key).append(" does not belong in ").append(what).append(advice));
    }
}

Result<Amount> read_time_bound(const Node& node) {
    auto amount = read_signed_amount(node);
    if (amount || !node.is(Node::Type::string)) return amount;
    if (const auto duration = read_duration(node.text)) return *duration;
    return wrong_type(R"(milliseconds, or a time such as "90s", "10m" or "2h")", node);
}

/// False if the entry is rejected for it.
bool reach_depth(Draft& draft, int line, int depth) {
    draft.depth = std::max(draft.depth, depth);
    if (depth <= deepest_condition) return true;
    draft.reject(line, "conditions are nested more than " + std::to_string(deepest_condition) + " deep");
    return false;
}

Bound read_bound(const Fields& fields, const Node& member, Measure measure, int depth) {
    Bound bound{comparison_for(member.key).value_or(Compare::at_most)};
    if (member.is(Node::Type::object) && !has_mantissa(member) && member.find("exponent") == nullptr) {
        bound.quantity.push_back(read_condition(member, fields.draft(), depth + 2, Use::bound));
        const Node& times = member["times"];
        bound.amount = times.is(Node::Type::null) ? 1 : fields.convert("times", times, read_signed_amount).value_or(1);
    } else if (member.key == "owned" || member.key == "count") {
        bound.amount = fields.convert(member.key, member, read_integer).value_or(0);
    } else {
        const auto reader = measure == Measure::time ? read_time_bound : read_signed_amount;
        bound.amount = fields.convert(member.key, member, reader).value_or(0);
    }
    return bound;
}

/// Whether no number is within both, of which `low` is the one that could limit it from below.
bool exclude_each_other(const Bound& low, const Bound& high) {
    if (!low.quantity.empty() || !high.quantity.empty()) return false;
    if (is_upper_bound(low.comparison) || is_lower_bound(high.comparison)) return false;
    const bool is_strict = low.comparison == Compare::above || high.comparison == Compare::below;
    return is_strict ? low.amount >= high.amount : low.amount > high.amount;
}

/// In the order of `Compare`, whatever the file's.
std::vector<Bound> read_bounds(const Fields& fields, const Node& node, Measure measure, int depth) {
    std::vector<Bound> bounds;
    for (const Node& member : node.children) {
        if (!comparison_for(member.key) || member.is(Node::Type::null)) continue;
        Bound bound = read_bound(fields, member, measure, depth);
        for (const Bound& other : bounds) {
            if (other.comparison == bound.comparison) {
                fields.reject(member.key, member, invalid_input(R"(this means "at_least", which is given twice)"));
            } else if (exclude_each_other(other, bound) || exclude_each_other(bound, other)) {
                fields.reject(member.key, member,
                              invalid_input("no number is both " + std::string(name_of(other.comparison)) + " " +
                                            other.amount.to_string() + " and " +
                                            std::string(name_of(bound.comparison)) + " " + bound.amount.to_string()));
            }
        }
        bounds.push_back(std::move(bound));
    }
    std::ranges::sort(bounds, {}, &Bound::comparison);
    return bounds;
}

void add_bounds(const Fields& fields, const Node& node, Condition& condition, int depth) {
    const Measure measure = condition.measure;
    std::vector<Bound> bounds = read_bounds(fields, node, measure, depth);
    if (bounds.empty() && !has_trait(measure, MeasureInfo::one_by_default)) {
        fields.draft().reject(
            node.line, in_quotes(usual_bound_key(measure)) + R"( is missing, or another bound such as "at_most")");
    }
    const Bound most{Compare::at_most, condition.parts.size()};
    if (measure == Measure::of && std::ranges::any_of(bounds, [&](auto& one) { return exclude_each_other(one, most); }))
        fields.draft().reject(node.line, R"("of" needs more than the )" + most.amount.to_string() + " that it lists");
    if (bounds.size() == 1 && bounds.front().comparison == Compare::at_least && bounds.front().quantity.empty()) {
        condition.threshold = bounds.front().amount;
    } else if (!bounds.empty() && reach_depth(fields.draft(), node.line, depth + 1)) {
        condition.bounds = std::move(bounds);
    }
}

void add_parts(const Fields& fields, const Node& node, const std::string& key, Condition& condition, int depth) {
    if (!reach_depth(fields.draft(), node.line, depth + 1)) return;
    if (condition.measure == Measure::negation) {
        condition.parts.push_back(read_condition(node[key], fields.draft(), depth + 1));
    } else if (condition.measure == Measure::sum) {
        for (const Node& part : fields.list(key))
            condition.parts.push_back(read_condition(part, fields.draft(), depth + 1, Use::term));
    } else {
        condition.parts = read_conditions(fields, key, depth + 1);
    }
    if (condition.parts.empty())
        fields.draft().reject(node.line, in_quotes(key) + (key == "sum" ? " has no quantities" : " has no conditions"));
}

void add_subject(const Fields& fields, const Node& node, const std::string& key, Condition& condition) {
    using enum Measure;
    Measure& measure = condition.measure;
    if (has_trait(measure, MeasureInfo::takes_family)) {
        if (measure == flags && node[key].is(Node::Type::string) && !is_prefix(node[key].text))
            fields.reject(key, node[key], wrong_type(R"(a family such as "shell_*")", node[key]));
        condition.subject = fields.ref_or_prefix(key, kind_measured_by(measure));
    } else if (has_subject(measure)) {
        condition.subject = fields.ref(key, kind_measured_by(measure));
    }
    const std::vector<Measure> choices = measures_with_key(key);
    if (choices.size() > 1) measure = read_measure(fields, choices);
    if (measure == lying) fields.require("in");
    condition.place = fields.ref("in", Kind::place);
    condition.since = fields.ref("since", Kind::reset);
    if (condition.since.id.empty() || info_of(measure).count_set) return;
    Keys counted;
    for (const Measure choice : choices) {
        if (info_of(choice).count_set) counted.emplace_back(name_of(choice));
    }
    fields.reject("since", node["since"], invalid_input("it needs measure = " + quoted_list(counted, " or ")));
}

Condition read_condition(const Node& node, Draft& draft, int depth, Use use) {
    if (!node.is(Node::Type::object)) {
        const char* wanted = use == Use::condition ? R"(a condition such as { flag = "door_open" })"
                                                   : R"(a quantity such as { currency = "gold" })";
        draft.reject(node.line, (node.key.empty() ? "" : excerpt(node.key) + ": ") + wrong_type(wanted, node).message);
        return {};
    }
    const auto& forms = condition_keys();
    const auto form =
        std::ranges::find_if(forms, [&](const Keys& keys) { return !node[keys.front()].is(Node::Type::null); });
    if (form == forms.end() || (form->front() == "measure" && node["measure"].text != "time")) {
        reject_formless(node, draft);
        return {};
    }
    if (!reach_depth(draft, node.line, depth)) return {};
    ++draft.conditions;
    const std::string& key = form->front();
    Condition condition{.measure = key == "condition" ? Measure::all : measures_with_key(key).front()};
    Keys keys = *form;
    if (use != Use::condition) {
        if (!is_quantity(condition.measure))
            draft.reject(node.line, in_quotes(key) + R"( is no quantity; count it with "of")");
        std::erase_if(keys, [](const std::string& one) { return comparison_for(one).has_value(); });
        if (use == Use::bound) keys.emplace_back("times");
    }
    reject_stray_keys(
        node, keys,
        "a " + in_quotes(key == "measure" ? "time" : key) + (use == Use::condition ? " condition" : " quantity"),
        draft);

    const Fields fields(node, keys, draft);
    if (key == "condition") {
        condition.named = fields.ref(key, named_condition).id;
        if (!condition.named.empty()) draft.mentions.back().part_at = depth + 1;
    } else if (!has_trait(condition.measure, MeasureInfo::has_parts)) {
        add_subject(fields, node, key, condition);
    } else {
        add_parts(fields, node, key, condition, depth);
    }
    if (is_quantity(condition.measure) && use == Use::condition) add_bounds(fields, node, condition, depth);
    return condition;
}

Result<Verb> read_trigger_verb(const Node& node) {
    const VerbInfo* form = find_verb(node.text);
    if (form != nullptr && form->is(VerbInfo::merges))
        return invalid_input("calls of " + excerpt(node.text) + " are merged, so no goal can be judged on them");
    if (form != nullptr && form->verb == Verb::store)
        return invalid_input(R"(a "store" counts as a "set"; write that)");
    if (form != nullptr) return form->verb;
    Error error = wrong_type("an action's name", node);
    error.message += nearest_verb(node.text);
    return error;
}

}  // namespace

Conditions read_conditions(const Fields& fields, std::string_view key, int depth) {
    fields.forbid_misspelling(key);
    Conditions conditions;
    for (const Node& node : fields.list(key)) {
        if (node.is(Node::Type::object)) {
            conditions.push_back(read_condition(node, fields.draft(), depth));
        } else {
            fields.reject(key, node, wrong_type(R"(a condition such as { flag = "door_open" })", node));
        }
    }
    return conditions;
}

Bound read_max(const Fields& fields, const Node& member) { return read_bound(fields, member, Measure::balance, 0); }

Trigger read_trigger(const Node& table, Draft& draft) {
    // Which keys belong depends on the verb, so at first all pass.
    Keys present;
    for (const Node& member : table.children) present.push_back(member.key);
    const Fields fields(table, present, draft);
    fields.require("do");
    auto verb = fields.read("do", read_trigger_verb);
    if (!verb) return {};
    verb = with_subject(*verb, fields.find("stat") != nullptr);
    const std::string subject(subject_key(*verb));
    Keys keys{"do"};
    if (!subject.empty()) keys.push_back(subject);
    if (info_of(*verb).has("amount") || info_of(*verb).has("count"))
        keys.insert(keys.end(), {"amount", "count", "at_least", "above", "at_most", "below", "exactly"});
    reject_stray_keys(table, keys, R"(an "on" for )" + in_quotes(name_of(*verb)), draft);

    const auto kind = kind_acted_on(*verb);
    return {*verb, kind ? fields.ref_or_prefix(subject, *kind) : Ref{fields.read("name", read_id).value_or("")},
            read_bounds(fields, table, Measure::action, 1)};
}

}  // namespace waymark::detail
