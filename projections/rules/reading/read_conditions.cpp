#include <algorithm>
#include <array>

#include "events/limits.hpp"
#include "projections/rules/reading/fields.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/node.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// Stored or compiled, a condition lies 4 levels down and each group takes 2 more, and that must be readable.
constexpr int deepest_group = (limits::nesting - 4) / 2;

/// In the order of `condition_keys`.
constexpr std::array measures{Measure::balance, Measure::owned, Measure::flag,      Measure::knows,
                              Measure::goal,    Measure::has,   Measure::installed, Measure::at,
                              Measure::visited, Measure::value, Measure::any,       Measure::all};

const Keys& every_condition_key() {
    static const Keys all = [] {
        Keys keys;
        for (const Keys& form : condition_keys()) keys.insert(keys.end(), form.begin(), form.end());
        return keys;
    }();
    return all;
}

Result<Measure> read_measure(const Node& node) {
    static const Keys names{"balance", "earned", "spent"};
    static constexpr std::array totals{Measure::balance, Measure::earned, Measure::spent};
    const auto name = std::ranges::find(names, node.text);
    if (name != names.end()) return totals[name - names.begin()];
    Error error = wrong_type(R"("balance", "earned" or "spent")", node);
    error.message += did_you_mean(node.text, names);
    return error;
}

void reject_formless(const Node& node, Draft& draft) {
    std::string cause = "a condition needs one of the keys";
    for (const Keys& form : condition_keys())
        cause += " " + form.front() + (&form == &condition_keys().back() ? "" : ",");
    for (const Node& member : node.children) {
        if (std::ranges::count(every_condition_key(), member.key) > 0) continue;
        const std::string suggestion = did_you_mean(member.key, every_condition_key());
        if (!suggestion.empty()) cause = "unknown key " + excerpt(member.key) + " in a condition" + suggestion;
    }
    draft.reject(node.line, std::move(cause));
}

/// An ignored key must not weaken a condition, so one that looks like part of the test rejects the entry.
void reject_stray_keys(const Node& node, const Keys& form, Draft& draft) {
    const bool lacks_count = form.front() == "has" && node.find("count") == nullptr;
    for (const Node& member : node.children) {
        if (std::ranges::count(form, member.key) > 0 || member.is(Node::Type::null)) continue;
        const std::string stray =
            excerpt(member.key) + " does not belong in a " + in_quotes(form.front()) + " condition";
        const std::string suggestion = did_you_mean(member.key, form);
        if (!suggestion.empty()) {
            draft.reject(member.line, stray + suggestion);
        } else if (lacks_count && member.is(Node::Type::number)) {
            draft.reject(member.line, stray + " (did you mean \"count\"?)");
        } else if (std::ranges::any_of(every_condition_key(), [&](auto& key) {
                       return key == member.key || (key.size() > 3 && is_near_miss(member.key, key));
                   })) {
            std::string cause = stray + ", which takes only";
            for (const std::string& key : form) cause += (key == form.front() ? " " : ", ") + in_quotes(key);
            draft.reject(member.line, std::move(cause));
        }
    }
}

Amount read_threshold(const Fields& fields, Measure measure) {
    switch (measure) {
        case Measure::balance: fields.require("amount"); return fields.read("amount", read_amount).value_or(0);
        case Measure::owned: fields.require("owned"); return fields.read("owned", read_count).value_or(0);
        case Measure::value: fields.require("at_least"); return fields.read("at_least", read_signed_amount).value_or(0);
        case Measure::has: return fields.read("count", read_count).value_or(1);
        default: return 1;
    }
}

Condition read_condition(const Node& node, Draft& draft, int depth) {
    const auto& forms = condition_keys();
    const auto form =
        std::ranges::find_if(forms, [&](const Keys& keys) { return !node[keys.front()].is(Node::Type::null); });
    if (form == forms.end()) {
        reject_formless(node, draft);
        return {};
    }
    reject_stray_keys(node, *form, draft);

    const Fields fields(node, *form, draft);
    const std::string& key = form->front();
    Condition condition{.measure = measures[form - forms.begin()]};
    if (condition.measure == Measure::any || condition.measure == Measure::all) {
        if (depth == deepest_group) {
            draft.reject(node.line,
                         R"("any" and "all" are nested more than )" + std::to_string(deepest_group) + " deep");
            return {};
        }
        condition.parts = read_conditions(fields, key, depth + 1);
        if (condition.parts.empty()) draft.reject(node.line, in_quotes(key) + " has no conditions");
        return condition;
    }
    condition.subject = fields.ref(key, kind_measured_by(condition.measure));
    condition.threshold = read_threshold(fields, condition.measure);
    if (condition.measure == Measure::balance)
        condition.measure = fields.read("measure", read_measure).value_or(Measure::balance);
    return condition;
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

}  // namespace waymark::detail
