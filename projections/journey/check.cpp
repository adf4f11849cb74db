#include "projections/journey/check.hpp"

#include "projections/journey/chapters.hpp"
#include "projections/journey/graph/dependency_graph.hpp"
#include "projections/journey/hints/json.hpp"
#include "projections/journey/items.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/sources.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/journey/softlocks.hpp"
#include "projections/rules/refs.hpp"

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

void add_cycles(const State& state, Findings& findings) {
    const DependencyGraph graph(state);
    for (const std::vector<DependencyGraph::Id>& cycle : find_cycles(graph)) {
        std::vector<std::string>& links = findings.cycles.emplace_back();
        for (const DependencyGraph::Id node : cycle) {
            if (graph.nodes[node].is_thing()) links.push_back(graph.nodes[node].label());
        }
    }
}

void add_items(const Problem& problem, const Plan& winning, Budget& budget, Findings& findings) {
    Budget part(budget, budget.left() / 4);
    const auto obtainable = find_obtainable(problem, winning, part);
    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        const std::string& id = problem.rules().items[item].self.id;
        if (!obtainable[item]) findings.unknown.push_back("item:" + id);
        if (obtainable[item] == false) findings.unobtainable.push_back(id);
    }
}

void add_softlocks(const Problem& problem, Solver& solver, const Plan& winning, Budget& budget, Findings& findings) {
    Softlocks softlocks = find_softlocks(problem.game, solver, problem.values, winning, budget);
    for (Softlock& softlock : softlocks.found) {
        softlock.moves.push_back(softlock.fatal);
        const auto planned = to_actions(problem, solver.model(), softlock.moves);
        softlocks.exhaustive &= planned.ok();
        if (!planned) continue;
        SoftlockExample& example = findings.softlocks.emplace_back();
        for (const PlannedAction& step : *planned) example.actions.push_back(step.action);
        example.fatal = example.actions.back();
    }
    if (!softlocks.exhaustive) findings.unknown.emplace_back("softlocks");
}

}  // namespace

Findings check(const RuleSet& rules, const SearchBudget& limits) {
    const Problem problem(rules);
    Budget budget(limits);
    Findings findings{.assumptions = assumptions_of(problem.game)};
    add_cycles(problem.state, findings);

    Solver solver(problem.game);
    Budget for_win(budget, budget.left() / 2);
    const Verdict winning = problem.has_win() ? find_win(problem, solver, for_win) : Verdict{};
    findings.winnable = winning.possible;
    if (problem.has_win() && !winning.possible) findings.unknown.emplace_back("winnable");

    Budget for_chapters(budget, budget.left() / 2);
    const Chapters chapters = find_chapters(problem, winning, for_chapters);
    for (const Ref& goal : chapters.refs(rules)) findings.chapters.push_back(goal.id);
    findings.warnings = chapters.warnings(rules);
    for (const Warning& warning : findings.warnings) findings.unknown.push_back("goal:" + warning.id);

    const Plan plan = winning.plan.value_or(Plan{});
    add_items(problem, plan, budget, findings);
    if (problem.has_win() && !winning.no()) add_softlocks(problem, solver, plan, budget, findings);
    return findings;
}

Node findings_to_node(const Findings& findings, std::vector<Warning> warnings) {
    warnings.insert(warnings.end(), findings.warnings.begin(), findings.warnings.end());
    Node warned = Node::array();
    for (const Warning& warning : warnings) {
        warned.push(Node::object({{"id", warning.id}, {"line", warning.line}, {"message", warning.message}}));
    }
    Node cycles = Node::array();
    for (const auto& cycle : findings.cycles) cycles.push(Node::array(cycle));
    Node softlocks = Node::array();
    for (const SoftlockExample& example : findings.softlocks) {
        Node actions = Node::array();
        for (const Action& action : example.actions) actions.push(node_of(action));
        softlocks.push(Node::object({{"actions", actions}, {"fatal", node_of(example.fatal)}}));
    }
    std::vector<std::string> assumed;
    for (const auto& assumption : findings.assumptions) {
        for (const std::string& subject : assumption.subjects) {
            if (std::ranges::count(assumed, subject) == 0) assumed.push_back(subject);
        }
    }
    return Node::object({{"warnings", warned},
                         {"winnable", findings.winnable ? Node(*findings.winnable) : Node()},
                         {"chapters", Node::array(findings.chapters)},
                         {"unobtainable", Node::array(findings.unobtainable)},
                         {"cycles", cycles},
                         {"softlocks", softlocks},
                         {"assumptions", Node::array(assumed)},
                         {"unknown", Node::array(findings.unknown)},
                         {"exhaustive", findings.unknown.empty()}});
}

}  // namespace waymark::detail::journey
