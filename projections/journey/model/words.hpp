#pragma once

#include <string>

#include "projections/journey/model/model.hpp"

/// Moves in English, with the names that the rules give.
namespace waymark::detail::journey {

/// "take Lamp", "turn Half A and Half B into Key", or a recipe's own name
[[nodiscard]] std::string phrase_for(const Model& model, PlanStep step);
/// "have 50 gold", "own 3 press"
[[nodiscard]] std::string assumption_text(const Model& model, const VariableInfo& assumed);
/// With a full stop, and otherwise as it is.
[[nodiscard]] std::string with_full_stop(const std::string& name);
[[nodiscard]] std::string capitalised(std::string phrase);
/// "fit_radio" as "fit radio".
[[nodiscard]] std::string spelled_out(std::string id);
/// With a capital and a full stop.
[[nodiscard]] std::string sentence(std::string phrase);
/// "a, b and c"
[[nodiscard]] std::string listed(const std::vector<std::string>& words, std::string_view last = " and ");
/// "2 Plank, Rope and 5 gold"
[[nodiscard]] std::string goods_text(const BoundRules& rules, const Goods& goods, std::int32_t times = 1);

/// "item:lamp", "flag:gate": what a variable counts. Empty for a spent recipe or an assumption with a condition.
[[nodiscard]] std::string label_of(const Model& model, const State& state, Variable var);

struct Skill {
    std::string id;
    std::string name;
    std::vector<StepRule> steps;
};
/// Empty for `no_ordinal`.
[[nodiscard]] Skill skill_in(const State& state, Ordinal ordinal);

}  // namespace waymark::detail::journey
