#include "projections/journey/model/words.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

template <class Rule>
std::string name_in(const std::vector<Rule>& entries, Ordinal ordinal) {
    const auto found = std::ranges::find(entries, ordinal, [](const Rule& rule) { return rule.self.ordinal; });
    return found == entries.end() ? std::string() : found->shown_name();
}

std::string recipe_phrase(const BoundRules& rules, const RecipeRule& recipe, std::int32_t times) {
    const std::string gives = goods_text(rules, recipe.gives, times);
    const std::string takes = goods_text(rules, recipe.takes, times);
    if (!recipe.name.empty()) return times == 1 ? recipe.name : recipe.name + ", " + std::to_string(times) + " times";
    if (gives.empty()) return spelled_out(recipe.self.id) + (takes.empty() ? "" : " with " + takes);
    return takes.empty() ? "get " + gives : "turn " + takes + " into " + gives;
}

}  // namespace

std::string spelled_out(std::string id) {
    std::ranges::replace(id, '_', ' ');
    return id;
}

std::string listed(const std::vector<std::string>& words, std::string_view last) {
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0) text += index + 1 == words.size() ? last : ", ";
        text += words[index];
    }
    return text;
}

std::string goods_text(const BoundRules& rules, const Goods& goods, std::int32_t times) {
    std::vector<std::string> words;
    for (const Stack& stack : goods.items) {
        const std::string& name = rules.item(stack.item.ordinal)->shown_name();
        const std::int64_t count = stack.count * times;
        if (count > 0) words.push_back(count == 1 ? name : std::to_string(count) + " " + name);
    }
    for (const Sum& sum : goods.currencies) {
        words.push_back((sum.amount * times).to_string() + " " + rules.currency(sum.currency.ordinal)->shown_name());
    }
    return listed(words);
}

std::string assumption_text(const Model& model, const VariableInfo& assumed) {
    if (assumed.trigger != nullptr) return trigger_text(*assumed.trigger) + " for " + assumed.id;
    if (assumed.condition) return "make this so: " + condition_text(*assumed.condition);
    const BoundRules& rules = *model.rules;
    const std::string amount = assumed.amount.to_string();
    switch (assumed.measure) {
        case Measure::balance: return "have " + amount + " " + name_in(rules.currencies, assumed.ordinal);
        case Measure::earned: return "earn " + amount + " " + name_in(rules.currencies, assumed.ordinal) + " in all";
        case Measure::spent: return "spend " + amount + " " + name_in(rules.currencies, assumed.ordinal) + " in all";
        case Measure::owned: return "own " + amount + " " + name_in(rules.generators, assumed.ordinal);
        case Measure::value: return "bring " + assumed.id + " to " + amount;
        default: break;
    }
    const bool is_flag = assumed.measure == Measure::flag;
    const std::string name =
        is_flag ? name_in(rules.flags, assumed.ordinal) : name_in(rules.knowledge, assumed.ordinal);
    return (is_flag ? "get " : "learn ") + (name.empty() ? assumed.id : name);
}

std::string phrase_for(const Model& model, PlanStep step) {
    const Move& move = model.moves[step.move];
    const BoundRules& rules = *model.rules;
    switch (move.verb) {
        case Verb::earn: return assumption_text(model, model.variables[move.subject]);
        case Verb::go: return "go to " + rules.places[move.subject].shown_name();
        case Verb::use: return recipe_phrase(rules, rules.recipes[move.subject], step.times);
        case Verb::drop: return "put " + rules.items[move.subject].shown_name() + " in storage";
        default: break;
    }
    const std::string count = step.times == 1 ? "" : std::to_string(step.times) + " ";
    return std::string(name_of(move.verb)) + " " + count + rules.items[move.subject].shown_name();
}

std::string label_of(const Model& model, const State& state, Variable var) {
    const VariableInfo& info = model.variables[var];
    if (info.ordinal == no_ordinal || info.role == VariableInfo::Role::used) return {};
    const Kind kind = info.item >= 0 ? Kind::item : kind_measured_by(info.measure);
    return std::string(name_of(kind)) + ":" + state.names[kind][info.ordinal];
}

std::string with_full_stop(const std::string& name) {
    return name.ends_with('.') || name.ends_with('!') || name.ends_with('?') ? name : name + ".";
}

std::string capitalised(std::string phrase) {
    if (!phrase.empty() && phrase[0] >= 'a' && phrase[0] <= 'z') phrase[0] = static_cast<char>(phrase[0] - 'a' + 'A');
    return phrase;
}

std::string sentence(std::string phrase) { return with_full_stop(capitalised(std::move(phrase))); }

Skill skill_in(const State& state, Ordinal ordinal) {
    if (ordinal == no_ordinal) return {};
    const std::string& id = state.names[Kind::knowledge][ordinal];
    const auto* rule = static_cast<const KnowledgeRule*>(state.rules->entry(Kind::knowledge, ordinal, id));
    if (rule == nullptr) return {id, id};
    return {id, rule->name.empty() ? id : rule->name, rule->steps};
}

}  // namespace waymark::detail::journey
