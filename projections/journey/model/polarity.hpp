#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// What a move may take from the player, besides what it plainly uses up.
struct Harm {
    /// The variables that it may change for the worse, by itself or through goals.
    std::vector<Variable> spoils;
    /// It spoils nothing once these lasting facts hold, unless it `recurs`.
    std::vector<Variable> triggers;
    bool recurs = false;
};

/// Decides for each variable whether more of it is better, so that a `not` weakens only the proofs that touch it.
/// A goal is delicate if it matters when it completes: it reads something from above, gives something that is read
/// from above or can be cleared, or gives what a delicate goal reads.
class Polarity {
public:
    explicit Polarity(const Model& model);

    /// Something reads it from above, so more may be worse.
    [[nodiscard]] bool is_negated(Variable var) const { return has(var, negated | summed); }
    [[nodiscard]] bool is_summed(Variable var) const { return has(var, summed); }
    /// It is negated, or may complete a delicate goal.
    [[nodiscard]] bool is_watched(Variable var) const { return has(var, negated | summed | timing); }
    /// It can fall although nothing is used up: a flag that is locked, a pile that is read, or a part of a sum.
    [[nodiscard]] bool is_unsteady(Variable var) const;
    /// Only moves read it, and only from above.
    [[nodiscard]] bool only_shuts(Variable var) const { return reads_[var] == negated; }

    [[nodiscard]] const std::vector<const Goal*>& delicate_goals() const { return delicate_; }
    /// Whether nothing depends on how items are split between inventory and storage, but for doors that they shut.
    [[nodiscard]] bool can_store_freely() const { return can_store_freely_; }
    /// Whether every assumption can be made at once, at no cost.
    [[nodiscard]] bool can_assume_all() const;

    [[nodiscard]] Harm harm_of(const Move& move) const;
    /// Whether a harm may make a predicate false.
    [[nodiscard]] bool is_shut_by(const Predicate& predicate, const Harm& harm) const;

private:
    enum Read : std::uint8_t { wanted = 1, negated = 2, summed = 4, by_goal = 8, timing = 16 };

    [[nodiscard]] bool has(Variable var, int reads) const { return (reads_[var] & reads) != 0; }
    void find_delicate_goals();
    /// These two add to `spoils` what follows from a change, passing over the goals that are `followed` already.
    void follow(Variable var, bool rises, bool only_once, Marks& followed, Harm& harm) const;
    void follow_goal(std::size_t index, Marks& followed, Harm& harm) const;

    const Model& model_;
    Marks reads_;
    std::vector<const Goal*> delicate_;
    bool can_store_freely_ = true;
};

/// The same game for a player to whom all that may be shut is shut. Whatever wins there, wins for one who has more.
[[nodiscard]] Model with_doors_shut(Model model);

}  // namespace waymark::detail::journey
