#include "projections/journey/search/negation.hpp"

#include <algorithm>

#include "projections/journey/search/regression.hpp"
#include "projections/journey/search/shorten_plan.hpp"

namespace waymark::detail::journey {
namespace {

void keep_prohibitions(Predicate& predicate, const Marks& kept) {
    if (!predicate.is_prohibition()) {
        for (Predicate& part : predicate.parts) keep_prohibitions(part, kept);
        return;
    }
    bool is_kept = true;
    predicate.each_threshold([&](const Predicate& leaf) { is_kept &= kept[leaf.var] != 0; });
    if (!is_kept) predicate = {};
}

Verdict solve_keeping(Model model, const Marks& kept, const Values& start, Budget& budget) {
    budget.spend(0, model.moves.size() / 2);
    model.capacity.reset();
    for (Move& move : model.moves) {
        keep_prohibitions(move.predicate, kept);
        move.earlier_routes.clear();
        move.load = 0;
    }
    TravelCache travel(model);
    Relaxation relaxation(model);
    return plan_by_saturation(Dominance(model), travel, relaxation, start, budget, true);
}

/// Marks what is read by the prohibitions in `predicate` that stop a step.
void blame(const Predicate& predicate, const Values& values, bool is_batch, Marks& blamed) {
    if (predicate.is_prohibition() && (is_batch || !predicate.holds(values)))
        predicate.each_threshold([&](const Predicate& leaf) { blamed[leaf.var] = 1; });
    for (const Predicate& part : predicate.parts) blame(part, values, is_batch, blamed);
}

Marks first_flaw(const Model& model, Values values, const Plan& plan) {
    Marks blamed(values.size());
    for (const PlanStep step : plan) {
        values[load_var] = -var_limit;
        if (!model.offers_and_allows(values, step)) {
            blame(model.moves[step.move].predicate, values, step.times > 1, blamed);
            break;
        }
        model.make(values, step);
    }
    return blamed;
}

}  // namespace

Verdict refine_negations(const Model& model, const Values& start, Budget& budget) {
    Marks kept(start.size());
    Marks latest = kept;
    while (budget.left() > 0) {
        Budget alone(budget, budget.left() / 4);
        if (latest != kept && solve_keeping(model, latest, start, alone).no()) return {false};
        Verdict verdict = solve_keeping(model, kept, start, budget);
        if (!verdict.plan) return verdict.no() ? verdict : Verdict{};
        if (reaches_target(model, start, *verdict.plan)) return verdict;
        latest = first_flaw(model, start, *verdict.plan);
        const Marks before = kept;
        std::ranges::transform(kept, latest, kept.begin(), std::logical_or{});
        if (kept == before) break;
    }
    return {};
}

void lift_vain_prohibitions(Model& game, const Values& start) {
    if (game.monotone || !game.exact) return;
    const auto forbids_threshold = [](const Predicate& part) {
        return part.form == Predicate::Form::none && part.parts.front().form == Predicate::Form::at_least;
    };
    // A target that reads them all makes each a fact of the relaxed game.
    std::vector<Predicate> forbidden;
    game.each_predicate([&](const Predicate& predicate) {
        (void)predicate.any_part([&](const Predicate& part) {
            if (forbids_threshold(part)) forbidden.push_back(part.parts.front());
            return false;
        });
    });
    const Model survey = game.focused({Predicate::all(std::move(forbidden))});
    Relaxation relaxation(survey);
    relaxation.explore(survey.project(start), {});
    game.replace_parts(
        [&](const Predicate& part) {
            return forbids_threshold(part) && !relaxation.is_reached(relaxation.node_of(part.parts.front()));
        },
        {});
}

}  // namespace waymark::detail::journey
