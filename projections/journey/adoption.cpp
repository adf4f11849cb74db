#include "projections/journey/adoption.hpp"

#include "projections/journey/chapters.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/state/handles.hpp"

namespace waymark::detail {

void derive_chapters(RuleSet& rules, std::vector<Warning>& warnings, const SearchBudget& budget) {
    using namespace journey;
    if (rules.chapters) return;
    if (rules.win.id.empty()) {
        rules.chapters = evident_chapters(rules);
        return;
    }
    const Outset outset(rules);
    Effort effort(budget);
    Effort first(effort, effort.left() / 2);
    Solver solver(outset.game);
    const Chapters chapters = find_chapters(outset, find_win(outset, solver, first), effort);
    for (Warning& warning : chapters.warnings(rules)) warnings.push_back(std::move(warning));
    rules.chapters = chapters.refs(rules);
}

std::optional<bool> can_win(const State& state) {
    using namespace journey;
    if (!state.rules || state.rules->win.id.empty()) return std::nullopt;
    const Outset outset(state);
    const SearchBudget budget;
    Effort effort(budget);
    return Solver(outset.game).decide(outset.cells, effort).possible;
}

}  // namespace waymark::detail

namespace waymark {

Result<Rules> compile(const Rules& rules, const SearchBudget& budget) {
    if (!rules.status()) return rules.status().error();
    auto compiled = std::make_shared<detail::LoadedRules>(detail::inside(rules));
    std::vector<Warning> unsettled;
    compiled->rules.chapters.reset();
    detail::derive_chapters(compiled->rules, unsettled, budget);
    if (detail::journey::Effort(budget).cancelled()) return detail::journey::cancellation();
    for (Warning& warning : unsettled) {
        warning.file = compiled->file;
        compiled->warnings.push_back(std::move(warning));
    }
    return detail::Handles::wrap<Rules>(std::move(compiled));
}

}  // namespace waymark
