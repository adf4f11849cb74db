#include "projections/journey/reachability.hpp"

#include <numeric>
#include <span>

#include "projections/journey/search/waypoints.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {
namespace {

/// A target that reads every question and is never reached, so that a search for it goes everywhere.
Objective everything_in(std::vector<Predicate> questions) {
    questions.push_back(Predicate::never());
    return {Predicate::all(std::move(questions))};
}

class ReachabilitySearch {
public:
    ReachabilitySearch(const Problem& problem, const std::vector<Predicate>& questions, Budget& budget)
        : problem_(problem),
          questions_(questions),
          budget_(budget),
          survey_(problem.game, everything_in(questions)),
          start_(survey_.model().project(problem.values)),
          answers_(questions.size()),
          open_(questions.size()) {
        std::iota(open_.begin(), open_.end(), 0);
    }

    Answers run(const Plan& known) {
        follow(start_, known);
        rule_out();
        if (!open_.empty() && survey_.saturates()) saturate();
        const std::vector<Waypoint> waypoints = waypoints_along(survey_.model(), start_, known);
        // Most things are a short detour from late in the known plan, or from the start.
        Budget detouring(budget_, budget_.left() / 4 * 3);
        const std::span<const Waypoint> all = waypoints;
        const std::size_t latest = std::min<std::size_t>(all.size(), 1);
        ask_each(detouring, false, [&](Solver& solver, Budget& share) {
            return try_detours(solver, all.first(latest), share) ? true : search_briefly(start_, solver, share);
        });
        ask_each(detouring, false, [&](Solver& solver, Budget& share) {
            return try_detours(solver, all.subspan(latest), share) ? std::optional(true) : std::nullopt;
        });
        // What the easy ones leave of their shares goes to the hard ones.
        for (int pass = 0; pass < 2; ++pass)
            ask_each(budget_, true, [&](Solver& solver, Budget& share) { return search_from(start_, solver, share); });
        return std::move(answers_);
    }

private:
    void answer_if(bool answer, const std::function<bool(const Predicate&)>& applies) {
        std::erase_if(open_, [&](std::size_t index) {
            if (applies(questions_[index])) answers_[index] = answer;
            return answers_[index].has_value();
        });
    }

    void note(const Values& values) {
        answer_if(true, [&](const Predicate& question) { return question.holds(values); });
    }

    void note_walks(const Values& values) {
        if (open_.empty() || survey_.model().outcome(values) != Outcome::open) return;
        survey_.travel().trim();
        const Reach& reach = survey_.travel().reach(values);
        answer_if(true, [&](const Predicate& question) {
            return question.form == Predicate::Form::at && reach.distance[question.number] >= 0;
        });
    }

    void follow(Values values, const Plan& plan) {
        for (std::size_t done = 0; done <= plan.size() && !open_.empty(); ++done) {
            if (done > 0) survey_.model().make(values, plan[done - 1]);
            note(values);
            note_walks(values);
        }
    }

    void rule_out() {
        if (!survey_.model().exact) return;
        Relaxation& relaxation = survey_.relaxation();
        relaxation.explore(start_, {});
        answer_if(false,
                  [&](const Predicate& question) { return !relaxation.is_reached(relaxation.node_of(question)); });
    }

    void saturate() {
        Marks met(questions_.size());
        Marks places(survey_.model().sites.size());
        const auto on_state = [&](const Values& values) {
            for (const std::size_t index : open_) {
                if (questions_[index].holds(values)) met[index] = 1;
            }
        };
        Saturation saturation(survey_.dominance(), survey_.travel(), {.on_state = on_state});
        Budget part(budget_, std::min<std::uint64_t>(budget_.left() / 4, 64 * survey_.relaxation().size()));
        const bool is_complete = saturation.run(start_, part).has_value();
        for (Saturation::NodeId node = 0; node < saturation.size(); ++node) {
            survey_.travel().trim();
            for (const std::int32_t place : survey_.travel().reach(saturation.values_of(node)).places)
                places[place] = 1;
        }
        const auto is_met = [&](const Predicate& question) {
            return met[&question - questions_.data()] != 0 ||
                   (question.form == Predicate::Form::at && places[question.number] != 0);
        };
        if (saturation.is_exact()) answer_if(true, is_met);
        if (is_complete) answer_if(false, [&](const Predicate& question) { return !is_met(question); });
    }

    /// The last come first, since a goal or a late item brings earlier ones with it.
    void ask_each(Budget& budget, bool shares_equally,
                  const std::function<std::optional<bool>(Solver&, Budget&)>& ask) {
        const std::vector<std::size_t> asked = open_;
        for (std::size_t at = asked.size(); at-- > 0 && budget.left() > 0;) {
            if (answers_[asked[at]]) continue;
            Budget share(budget, budget.left() / (shares_equally ? std::min(at + 1, open_.size()) : 1));
            Solver solver(problem_.game, {questions_[asked[at]]});
            budget.spend(0, problem_.game.moves.size() / 2);
            if (const std::optional<bool> answer = ask(solver, share))
                answer_if(*answer, [&](const Predicate& question) { return &question == &questions_[asked[at]]; });
        }
    }

    std::optional<bool> search_from(const Values& values, Solver& solver, Budget& budget) {
        const Verdict verdict = solver.plan(values, budget);
        if (verdict.plan) follow(values, *verdict.plan);
        return verdict.possible;
    }

    std::optional<bool> search_briefly(const Values& values, Solver& solver, Budget& budget) {
        Budget quick(budget, solver.relaxation().size());
        return search_from(values, solver, quick);
    }

    bool try_detours(Solver& solver, std::span<const Waypoint> waypoints, Budget& budget) {
        return std::ranges::any_of(waypoints, [&](const Waypoint& waypoint) {
            return search_briefly(waypoint.values, solver, budget) == true;
        });
    }

    const Problem& problem_;
    const std::vector<Predicate>& questions_;
    Budget& budget_;
    Solver survey_;
    Values start_;
    Answers answers_;
    std::vector<std::size_t> open_;
};

}  // namespace

Answers find_reachable(const Problem& problem, const std::vector<Predicate>& questions, const Plan& known,
                       Budget& budget) {
    return ReachabilitySearch(problem, questions, budget).run(known);
}

Answers find_obtainable(const Problem& problem, const Plan& known, Budget& budget) {
    std::vector<Predicate> questions;
    questions.reserve(problem.game.items.size());
    for (const ItemVariables& item : problem.game.items) questions.push_back(item.had());
    return find_reachable(problem, questions, known, budget);
}

}  // namespace waymark::detail::journey
