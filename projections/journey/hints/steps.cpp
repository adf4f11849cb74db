#include "projections/journey/hints/steps.hpp"

#include <algorithm>

#include "projections/journey/model/words.hpp"
#include "projections/rules/steps.hpp"

namespace waymark::detail::journey {

namespace {

/// What the steps of one move can speak of.
class Arguments {
public:
    Arguments(const Model& game, PlanStep step, const Values& values)
        : game_(game), rules_(*game.rules), move_(game.moves[step.move]) {
        const bool travels = move_.verb == Verb::go;
        if (!rules_.places.empty()) place_ = &rules_.places[travels ? move_.subject : values[place_var]];
        if (travels) from_ = &rules_.places[values[place_var]];
        if (move_.verb == Verb::use) recipe_ = &rules_.recipes[move_.subject];
        for (const Delta& delta : move_.takes) add(takes_, delta.var, std::int64_t{delta.count} * step.times);
        for (const Delta& delta : move_.gives) add(gives_, delta.var, std::int64_t{delta.count} * step.times);
        // What is carried comes first, since a key says more about a journey than the equipment does.
        for (const auto role : {VariableInfo::Role::carried, VariableInfo::Role::installed})
            add_required(move_.predicate, values, role);
    }

    [[nodiscard]] std::vector<SkillStep> steps_for(const StepRule& rule) const {
        if (rule.id.empty()) return {filled({.text = rule.text}, main_item(), false)};
        const SkillStep pattern{
            .id = rule.id, .text = rule.text.empty() ? rule.id : rule.text, .duration = rule.duration};
        if (!rule.each) return {filled(pattern, main_item(), true)};
        std::vector<SkillStep> steps;
        for (const Held& held : rule.each == Each::takes ? takes_ : rule.each == Each::gives ? gives_ : required_)
            steps.push_back(filled(pattern, held, true));
        return steps;
    }

    [[nodiscard]] SkillStep whole(SkillStep step) const { return filled(std::move(step), main_item(), false); }

private:
    struct Held {
        const ItemRule* item = nullptr;
        std::int64_t count = 1;
    };

    void add(std::vector<Held>& list, Variable var, std::int64_t count) const {
        const std::int32_t item = game_.variables[var].item;
        if (item >= 0 && std::ranges::count(list, &rules_.items[item], &Held::item) == 0)
            list.push_back({&rules_.items[item], count});
    }

    /// Of alternatives, only the first that the player has.
    void add_required(const Predicate& predicate, const Values& values, VariableInfo::Role role) {
        if (predicate.is_prohibition()) return;
        if (game_.variables[predicate.var].role == role) add(required_, predicate.var, predicate.number);
        for (const Predicate& part : predicate.parts) {
            if (!part.holds(values)) continue;
            add_required(part, values, role);
            if (predicate.form == Predicate::Form::any) return;
        }
    }

    [[nodiscard]] Held main_item() const {
        for (const std::vector<Held>* list : {&gives_, &takes_, &required_}) {
            if (!list->empty()) return list->front();
        }
        return {};
    }

    [[nodiscard]] SkillStep filled(SkillStep step, const Held& held, bool has_placeholders) const {
        const auto id = [](const Entry* entry) { return entry != nullptr ? entry->self.id : std::string(); };
        const auto name = [](const Entry* entry) { return entry != nullptr ? entry->shown_name() : std::string(); };
        step.place = id(place_);
        step.from = id(from_);
        step.item = id(held.item);
        step.count = held.count;
        step.recipe = id(recipe_);
        if (has_placeholders) {
            step.text = fill_placeholders(
                step.text, {name(place_), name(from_), name(held.item), std::to_string(held.count), name(recipe_)});
        }
        return step;
    }

    const Model& game_;
    const BoundRules& rules_;
    const Move& move_;
    const PlaceRule* place_ = nullptr;
    const PlaceRule* from_ = nullptr;
    const RecipeRule* recipe_ = nullptr;
    std::vector<Held> takes_;
    std::vector<Held> gives_;
    std::vector<Held> required_;
};

}  // namespace

std::vector<SkillStep> skill_steps(const Model& game, const State& state, PlanStep step, const Values& values) {
    const Arguments arguments(game, step, values);
    std::vector<SkillStep> steps;
    for (const StepRule& rule : skill_in(state, game.moves[step.move].skill).steps)
        std::ranges::move(arguments.steps_for(rule), std::back_inserter(steps));
    return steps;
}

SkillStep whole_step(const Model& game, PlanStep step, const Values& values, const Action& action) {
    const Move& move = game.moves[step.move];
    const std::string verb(name_of(action.verb));
    if (!move.is_assumption() && action.verb != move.verb)
        return {.id = verb, .text = sentence(action.id.empty() ? verb : verb + " " + action.id)};
    return Arguments(game, step, values).whole({.id = verb, .text = sentence(phrase_for(game, step))});
}

std::vector<std::string> texts_of(const std::vector<SkillStep>& steps) {
    std::vector<std::string> texts;
    texts.reserve(steps.size());
    for (const SkillStep& step : steps) texts.push_back(step.text);
    return texts;
}

}  // namespace waymark::detail::journey
