#include "projections/journey/check.hpp"

#include "projections/journey/chapters.hpp"
#include "projections/journey/graph/web.hpp"
#include "projections/journey/items.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/journey/softlocks.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

/// The highest level that is assumed of each thing.
std::vector<Assumption> assumptions_of(const Model& game) {
    std::vector<const Meaning*> highest;
    std::map<std::pair<Measure, Ordinal>, std::size_t> positions;
    for (const Meaning& meaning : game.meanings) {
        if (meaning.role != Meaning::Role::assumed) continue;
        const auto [entry, fresh] = positions.try_emplace({meaning.measure, meaning.ordinal}, highest.size());
        if (fresh) highest.push_back(&meaning);
        if (meaning.amount > highest[entry->second]->amount) highest[entry->second] = &meaning;
    }
    std::vector<Assumption> assumptions;
    assumptions.reserve(highest.size());
    for (const Meaning* meaning : highest) {
        assumptions.push_back({std::string(name_of(kind_measured_by(meaning->measure))) + ":" + meaning->id,
                               assumption_text(game, *meaning)});
    }
    return assumptions;
}

void add_cycles(const State& state, Findings& findings) {
    const Web web(state);
    for (const std::vector<Web::Id>& cycle : find_cycles(web)) {
        std::vector<std::string>& links = findings.cycles.emplace_back();
        for (const Web::Id node : cycle) {
            if (web.nodes[node].is_thing()) links.push_back(web.nodes[node].label());
        }
    }
}

void add_items(const Outset& outset, const Plan& winning, Effort& effort, Findings& findings) {
    Effort part(effort, effort.left() / 4);
    const auto obtainable = find_obtainable(outset, winning, part);
    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        const std::string& id = outset.rules().items[item].self.id;
        if (!obtainable[item]) findings.unknown.push_back("item:" + id);
        if (obtainable[item] == false) findings.unobtainable.push_back(id);
    }
}

void add_softlocks(const Outset& outset, Solver& solver, const Plan& winning, Effort& effort, Findings& findings) {
    Softlocks softlocks = find_softlocks(outset.game, solver, outset.cells, winning, effort);
    for (Softlock& softlock : softlocks.found) {
        softlock.moves.push_back(softlock.fatal);
        const auto enacted = enact(outset, solver.model(), softlock.moves);
        softlocks.exhaustive &= enacted.ok();
        if (!enacted) continue;
        Trap& trap = findings.softlocks.emplace_back();
        for (const Enacted& step : *enacted) trap.actions.push_back(step.action);
        trap.fatal = trap.actions.back();
    }
    if (!softlocks.exhaustive) findings.unknown.emplace_back("softlocks");
}

}  // namespace

Findings check(const RuleSet& rules, const SearchBudget& budget) {
    const Outset outset(rules);
    Effort effort(budget);
    Findings findings{.assumptions = assumptions_of(outset.game)};
    add_cycles(outset.state, findings);

    Solver solver(outset.game);
    Effort for_win(effort, effort.left() / 2);
    const Verdict winning = outset.has_win() ? find_win(outset, solver, for_win) : Verdict{};
    findings.winnable = winning.possible;
    if (outset.has_win() && !winning.possible) findings.unknown.emplace_back("winnable");

    Effort for_chapters(effort, effort.left() / 2);
    const Chapters chapters = find_chapters(outset, winning, for_chapters);
    for (const Ref& goal : chapters.refs(rules)) findings.chapters.push_back(goal.id);
    findings.warnings = chapters.warnings(rules);
    for (const Warning& warning : findings.warnings) findings.unknown.push_back("goal:" + warning.id);

    const Plan plan = winning.plan.value_or(Plan{});
    add_items(outset, plan, effort, findings);
    if (outset.has_win() && !winning.no()) add_softlocks(outset, solver, plan, effort, findings);
    return findings;
}

}  // namespace waymark::detail::journey
