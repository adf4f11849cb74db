#include "projections/journey/check.hpp"

#include <algorithm>
#include <span>

#include "projections/journey/causes/gifts.hpp"
#include "projections/journey/causes/losses.hpp"
#include "projections/journey/graph/dependency_graph.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/sources.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/journey/reachability.hpp"
#include "projections/journey/search/negation.hpp"
#include "projections/journey/softlocks.hpp"
#include "projections/journey/story/chapters.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/report_table.hpp"

namespace waymark::detail::journey {

namespace {

/// The highest level that is assumed of each thing.
std::vector<Assumption> assumptions_of(const Model& game) {
    std::vector<const VariableInfo*> highest;
    std::map<std::pair<Measure, Ordinal>, std::size_t> positions;
    for (const VariableInfo& info : game.variables) {
        if (info.role != VariableInfo::Role::assumed) continue;
        if (info.condition || info.trigger != nullptr) {
            highest.push_back(&info);
            continue;
        }
        const auto [entry, fresh] = positions.try_emplace({info.measure, info.ordinal}, highest.size());
        if (fresh) highest.push_back(&info);
        if (info.amount > highest[entry->second]->amount) highest[entry->second] = &info;
    }
    const Sources sources(*game.rules);
    std::vector<Assumption> assumptions;
    assumptions.reserve(highest.size());
    for (const VariableInfo* info : highest) {
        Assumption& assumption = assumptions.emplace_back(Assumption{.text = assumption_text(game, *info)});
        const auto add_subject = [&](const Condition& leaf) {
            const bool is_time = leaf.measure == Measure::time;
            assumption.subjects.push_back(
                is_time ? "time" : std::string(name_of(kind_measured_by(leaf.measure))) + ":" + leaf.subject.id);
        };
        if (info->trigger != nullptr) {
            assumption.subjects = {"on:" + info->id};
        } else {
            visit_leaves(info->condition ? *info->condition : Condition{info->measure, {info->id, info->ordinal}},
                         [&](const Condition& leaf) {
                             if (sources.assumed(leaf)) add_subject(leaf);
                         });
        }
    }
    return assumptions;
}

/// Of the `likeliest` gifts, it moves the one that the first cycle keeps out of reach to the front.
void add_cycles(const State& state, std::size_t likeliest, Findings& findings) {
    const DependencyGraph graph(state);
    std::vector<DependencyGraph::Id> suspects;
    for (const std::vector<GiftPart>& gift : std::span(findings.missing).first(likeliest)) {
        for (const GiftPart& part : gift) {
            const std::size_t colon = part.subject.find(':');
            suspects.push_back(graph.find(part.subject.substr(0, colon), part.subject.substr(colon + 1)));
        }
    }
    for (const std::vector<DependencyGraph::Id>& cycle : find_cycles(graph, suspects)) {
        std::vector<std::string>& links = findings.cycles.emplace_back();
        std::size_t places_in_a_row = 0;
        for (const DependencyGraph::Id node : cycle) {
            if (!graph.nodes[node].is_thing()) continue;
            // Of a walk, only the two ends are named.
            places_in_a_row = graph.nodes[node].kind == "place" ? places_in_a_row + 1 : 0;
            if (places_in_a_row > 2) links.pop_back();
            links.push_back(graph.nodes[node].label());
        }
    }
    const auto lead = std::ranges::find_if(findings.missing, [&](const std::vector<GiftPart>& gift) {
        return !findings.cycles.empty() &&
               std::ranges::count(gift, findings.cycles.front().front(), &GiftPart::subject) > 0;
    });
    if (lead != findings.missing.end()) std::rotate(findings.missing.begin(), lead, lead + 1);
}

/// Returns how many are equally likely causes.
std::size_t add_gifts(const RuleSet& rules, Budget& budget, Findings& findings) {
    // A gift may bring about what is forbidden, so no prohibition is lifted here.
    const Problem problem(rules);
    Solver solver(problem.game);
    Budget part(budget, budget.left() / 2);
    const Gifts gifts = find_gifts(problem, solver, part);
    for (const Gift& gift : gifts.all) {
        std::vector<GiftPart>& parts = findings.missing.emplace_back();
        for (const auto [var, count] : gift)
            parts.push_back({label_of(problem.game, problem.state, var), problem.game.variables[var].amount * count});
    }
    return gifts.likeliest;
}

void add_unreachable(const Problem& problem, const Plan& winning, Budget& budget, Findings& findings) {
    const BoundRules& rules = problem.rules();
    std::vector<Predicate> questions;
    std::vector<std::string> labels;
    for (std::size_t item = 0; item < rules.items.size(); ++item) {
        questions.push_back(problem.game.items[item].had());
        labels.push_back("item:" + rules.items[item].self.id);
    }
    for (std::int32_t place = 0; place < std::ssize(rules.places); ++place) {
        questions.push_back(Predicate::at(place));
        labels.push_back("place:" + rules.places[place].self.id);
    }
    for (std::size_t goal = 0; goal < rules.goals.size(); ++goal) {
        if (problem.game.goals[goal].var == problem.game.win) continue;
        questions.push_back(Predicate::at_least(problem.game.goals[goal].var));
        labels.push_back("goal:" + rules.goals[goal].self.id);
    }

    Budget part(budget, budget.left() / 2);
    const Answers answers = find_reachable(problem, questions, winning, part);
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (!answers[index] && std::ranges::count(findings.unknown, labels[index]) == 0)
            findings.unknown.push_back(labels[index]);
        if (answers[index] != false) continue;
        if (index < rules.items.size()) findings.unobtainable.push_back(rules.items[index].self.id);
        if (index >= rules.items.size()) findings.unreachable.push_back(labels[index]);
    }
    if (findings.winnable == false) findings.unreachable.push_back("goal:" + rules.win.id);
}

void add_softlocks(const Problem& problem, Solver& solver, const Plan& winning, Budget& budget, Findings& findings) {
    Softlocks softlocks = find_softlocks(problem.game, solver, problem.values, winning, budget);
    for (Softlock& softlock : softlocks.found) {
        const Values before = solver.model().after(solver.model().project(problem.values), softlock.moves);
        softlock.moves.push_back({softlock.fatal});
        const auto planned = to_actions(problem, solver.model(), softlock.moves);
        softlocks.exhaustive &= planned.ok();
        if (!planned) continue;
        SoftlockExample& example = findings.softlocks.emplace_back();
        for (const PlannedAction& step : *planned) example.actions.push_back(step.action);
        example.fatal = example.actions.back();
        example.intended = problem.game.moves[softlock.fatal].is_meant_fatal;
        for (Loss& loss : find_losses(problem, solver, before, softlock.fatal)) {
            example.lost.push_back(std::move(loss.subject));
            example.why.push_back(std::move(loss.why));
        }
    }
    if (!softlocks.exhaustive) findings.unknown.emplace_back("softlocks");
}

}  // namespace

bool Findings::has_flaws(bool strict) const {
    if (strict && !(unreachable.empty() && assumptions.empty() && unknown.empty())) return true;
    return winnable == false || !unobtainable.empty() || !cycles.empty() ||
           !std::ranges::all_of(softlocks, &SoftlockExample::intended);
}

Findings check(RuleSet rules, const SearchBudget& limits) {
    drop_derived_goals(rules);
    Problem problem(rules);
    lift_vain_prohibitions(problem.game, problem.values);
    Budget budget(limits);
    Findings findings{.assumptions = assumptions_of(problem.game)};

    Solver solver(problem.game);
    Budget for_win(budget, budget.left() / 2);
    const Verdict winning = problem.has_win() ? find_win(problem, solver, for_win) : Verdict{};
    findings.winnable = winning.possible;
    if (problem.has_win() && !winning.possible) findings.unknown.emplace_back("winnable");

    Budget for_chapters(budget, budget.left() / 2);
    const Chapters chapters = find_chapters(problem, solver, winning, for_chapters);
    for (const Ref& goal : chapters.order) findings.chapters.push_back(goal.id);
    findings.derived = chapters.derived;
    findings.warnings = chapters.warnings(rules);
    for (const Warning& warning : findings.warnings) findings.unknown.push_back("goal:" + warning.id);

    const Plan plan = winning.plan.value_or(Plan{});
    add_cycles(problem.state, winning.no() ? add_gifts(rules, budget, findings) : 0, findings);
    add_unreachable(problem, plan, budget, findings);
    if (problem.has_win() && !winning.no()) add_softlocks(problem, solver, plan, budget, findings);
    return findings;
}

Result<Findings> check_loaded(const LoadedRules& loaded, const SearchBudget& limits) {
    if (!loaded.status) return loaded.status.error();
    Findings findings = check(loaded.rules, limits);
    findings.warnings.insert(findings.warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
    return findings;
}

std::vector<std::vector<std::string>> Findings::missing_subjects() const {
    return each_of(missing, [](const std::vector<GiftPart>& gift) { return each_of(gift, &GiftPart::subject); });
}

std::vector<std::string> Findings::assumed_subjects() const {
    std::vector<std::string> assumed;
    for (const auto& assumption : assumptions) {
        for (const std::string& subject : assumption.subjects) {
            if (std::ranges::count(assumed, subject) == 0) assumed.push_back(subject);
        }
    }
    return assumed;
}

}  // namespace waymark::detail::journey
