#include "projections/journey/adoption.hpp"

#include "projections/journey/story/chapters.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/rules/write.hpp"
#include "projections/state/handles.hpp"

namespace waymark::detail {

void derive_chapters(RuleSet& rules, std::vector<Warning>& warnings, const SearchBudget& budget) {
    using namespace journey;
    if (rules.chapters) return;
    drop_derived_goals(rules);
    if (rules.win.id.empty()) {
        rules.chapters = evident_chapters(rules);
        return;
    }
    const Problem problem(rules);
    Budget work(budget);
    Budget first(work, work.left() / 2);
    Solver solver(problem.game);
    Chapters chapters = find_chapters(problem, solver, find_win(problem, solver, first), work);
    for (Warning& warning : chapters.warnings(rules)) warnings.push_back(std::move(warning));
    rules.chapters = std::move(chapters.order);
    std::ranges::move(chapters.derived, std::back_inserter(rules.goals));
}

Status check_shippable(const LoadedRules& rules) {
    if (!rules.status) return rules.status;
    if (!rules.renames || rules.skipped.empty()) return rules.renames;
    return Error{ErrorCode::not_allowed,
                 "nothing was written: saves would take what was skipped for removed, so mend the mistakes in the "
                 "warnings first"};
}

Result<std::string> shippable_json(const LoadedRules& rules) {
    if (const Status whole = check_shippable(rules); !whole) return whole.error();
    return rules_to_json(rules.rules);
}

std::optional<bool> can_win(const State& state) {
    using namespace journey;
    if (!state.rules || state.rules->win.id.empty()) return std::nullopt;
    const Problem problem(state);
    const SearchBudget budget;
    Budget work(budget);
    return Solver(problem.game).decide(problem.values, work).possible;
}

}  // namespace waymark::detail

namespace waymark {

Result<Rules> compile(const Rules& rules, const SearchBudget& budget) {
    if (!rules.status()) return rules.status().error();
    auto compiled = std::make_shared<detail::LoadedRules>(detail::inside(rules));
    std::vector<Warning> unsettled;
    compiled->rules.chapters.reset();
    detail::derive_chapters(compiled->rules, unsettled, budget);
    if (detail::journey::Budget(budget).cancelled()) return detail::journey::cancellation();
    for (Warning& warning : unsettled) {
        warning.file = compiled->file;
        compiled->warnings.push_back(std::move(warning));
    }
    return detail::Handles::wrap<Rules>(std::move(compiled));
}

}  // namespace waymark
