#pragma once

#include <map>
#include <memory>

#include "projections/journey/search/regression.hpp"
#include "projections/journey/softlocks/falsify.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

/// Decides whether a move can be fatal in a game of keys and doors, by a hitting-set tree. Saturation gives the best
/// equipped players who can make the move. If one of them then gets back, or wins, regression says what that rested
/// on, and a player who is stranded must lack a part of it: each part is a case, which is tried in the same way.
/// An open door is such a part too, so doors are shut only in the cases that turn on them.
class CaseSplit {
public:
    /// Whether a model has no capacity, no storage and no supply without end.
    [[nodiscard]] static bool suits(const Model& model);

    /// `solver` is for the win, and `start` is a new game.
    CaseSplit(Solver& solver, Values start, Budget& budget);

    /// Whether it is ever fatal to make a move at a place. The plan leads from the start to where it is. It gives
    /// up once it has spent the `allowance`.
    [[nodiscard]] Verdict is_ever_fatal(Hop hop, std::uint64_t allowance);

private:
    /// The maximal states within some limits.
    struct Survey {
        std::unique_ptr<Saturation> search;
        std::vector<std::pair<Saturation::NodeId, Marks>> components{};
        bool is_complete = false;
    };

    /// An earlier route that hides this one is left aside, since it may be shut to a player who has less.
    [[nodiscard]] bool can_make(const Values& values) const;
    [[nodiscard]] bool has_shut(const Values& values, const Limits& limits) const;
    /// False, and the verdict is open, once the allowance is spent.
    bool spend(std::uint64_t states);
    const Survey& survey(const Limits& limits);
    [[nodiscard]] bool may_be_made(const Limits& limits, const Predicate* lacking = nullptr);
    /// Looks at the players within `limits`: at those who agree with `like` in all that is sensitive, if it is given.
    void examine(const Limits& limits, const Values* like, std::vector<Limits>& done);
    /// The cases in which the move may leave no way on, as it does from `before`. Nothing if it does not.
    [[nodiscard]] std::optional<Cases> cases_without_a_way_on(const Values& before, const Limits& limits);
    [[nodiscard]] Cases cases_against(const Values& before, Trace trace, RegressionOptions options,
                                      const Limits& limits);
    void rely_on(const Predicate& predicate, const Values& values, std::vector<Predicate>& relied) const;
    /// The same, once the player has been stripped of whatever they can find a way on without.
    [[nodiscard]] std::optional<Cases> fewest_cases(Values before, const Limits& limits);
    void confirm(const Survey& found, Saturation::NodeId node, const Values& before);

    Solver& solver_;
    const Model& model_;
    Dominance dominance_;
    /// The game without its win, so that a survey goes on where a player could put that off.
    Model endless_;
    Dominance endless_dominance_;
    TravelCache endless_travel_;
    Values start_;
    Budget& budget_;
    std::map<Limits, Survey> surveys_;
    std::size_t bytes_ = 0;

    Hop hop_;
    std::uint64_t reserve_ = 0;  ///< What must be left of the budget.
    Verdict verdict_;
};

}  // namespace waymark::detail::journey
