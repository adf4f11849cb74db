#pragma once

#include <boost/dynamic_bitset.hpp>
#include <deque>
#include <map>

#include "projections/journey/model/polarity.hpp"
#include "projections/journey/search/budget.hpp"

namespace waymark::detail::journey {

/// A condition of a move, by its number in `Invariants`.
using Fact = std::uint32_t;
using FactSet = boost::dynamic_bitset<>;

/// Whether `wanted` holds wherever `given` does. It may miss that, and never claims it wrongly.
[[nodiscard]] bool entails(const Predicate& given, const Predicate& wanted);

/// A forward must-analysis (data flow to a fixed point) of the facts that hold at each place, and whenever the player
/// has each thing. It keeps a few disjuncts for each place before it merges them. An equipment fact, one about
/// installed items, says only that the player can install them. Those of one set can be installed together.
/// That a door has not been shut yet is a fact too.
class Invariants {
public:
    /// `start` is a new game.
    Invariants(const Model& model, const Values& start, Budget& budget);

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const Polarity& polarity() const { return polarity_; }
    [[nodiscard]] const Harm& harm_of(MoveId id) const { return steps_[id].harm; }

    /// False if the budget ran out, and then nothing else may be asked.
    [[nodiscard]] bool settled() const { return settled_; }
    /// One of these sets holds whenever the player is at `place`. None: they never are.
    [[nodiscard]] const std::vector<FactSet>& at(std::int32_t place) const { return cases_[place]; }
    /// `known`, and what follows if a move is possible. Nothing if it never is.
    [[nodiscard]] std::optional<FactSet> before(FactSet known, MoveId id) const;
    /// The same once it has been made. Facts about what it takes are left as they were.
    [[nodiscard]] std::optional<FactSet> after(const FactSet& known, MoveId id) const;
    /// Whether `known` is enough for a move's predicate, and for it to be quiet.
    [[nodiscard]] bool suffice(const FactSet& known, MoveId id) const;
    /// Whether `known` shows that a move will spoil nothing.
    [[nodiscard]] bool is_quiet(const FactSet& known, MoveId id) const { return is_quiet(known, steps_[id]); }
    /// Without the facts that a move may spoil.
    [[nodiscard]] FactSet spared(FactSet known, MoveId id) const;
    /// Whether `known` shows that a variable is above 0.
    [[nodiscard]] bool has_some(const FactSet& known, Variable var) const;

    /// Raises `values` to what the lasting facts among `known` say of single variables.
    void raise(Values& values, const FactSet& known) const;

    [[nodiscard]] FactSet lasting(FactSet known) const { return known &= lasting_; }
    /// Without the equipment facts that may need a swap, which a full inventory forbids.
    [[nodiscard]] FactSet without_swaps(FactSet known) const { return known &= without_swaps_; }
    /// Whether `predicate` reads a socket that an equipment fact among `known` needs.
    [[nodiscard]] bool clashes(const FactSet& known, const Predicate& predicate) const;

private:
    /// A move, or the completion of a goal.
    struct Step {
        const Move* move = nullptr;
        /// Its predicate is all of these. Nothing if it reads the place.
        std::optional<std::vector<Fact>> needs{};
        std::vector<Fact> shows{};
        /// The equipment facts that may not fit along with those that it shows.
        std::vector<Fact> displaces{};
        std::vector<Fact> gains{};
        Harm harm{};
        std::vector<Fact> spoils{};
    };

    [[nodiscard]] std::optional<std::vector<Fact>> number(const Predicate& predicate);
    [[nodiscard]] bool can_be_fact(const Predicate& predicate) const;
    [[nodiscard]] bool is_quiet(const FactSet& known, const Step& step) const;
    void classify();
    void describe(Step& step) const;
    [[nodiscard]] std::vector<Variable> sockets_read(const Predicate& predicate) const;
    [[nodiscard]] std::vector<Fact> entailed_by(const Predicate& predicate) const;
    [[nodiscard]] FactSet kept_at(std::int32_t place) const;

    [[nodiscard]] std::optional<FactSet> behind(const Predicate& predicate) const;
    [[nodiscard]] std::optional<FactSet> before(FactSet known, const Step& step) const;
    [[nodiscard]] std::optional<FactSet> after(const FactSet& known, const Step& step) const;
    void arrive(std::int32_t place, FactSet known);
    void produce(const FactSet& known, const Step& step);
    /// Adds a case for each move at a place that may shut a door. These two return how many steps they followed.
    std::uint64_t pull_levers(std::int32_t place);
    std::uint64_t sweep(const Values& start);

    const Model& model_;
    Polarity polarity_;
    std::vector<Move> completions_;
    /// The facts that no move asks for, and that tell whether a harm is past.
    std::deque<Predicate> triggers_;
    std::vector<Step> steps_;                             ///< The moves, then the completions.
    std::vector<const Predicate*> predicates_;            ///< By fact.
    std::vector<std::vector<Fact>> facts_on_;             ///< By owning variable.
    std::map<Variable, std::vector<Fact>> equipment_in_;  ///< By socket, which goes by its first item's `installed`.
    FactSet lasting_;
    FactSet without_swaps_;
    std::vector<FactSet> kept_;     ///< By place: the facts that no move there can use up.
    std::vector<FactSet> shut_at_;  ///< By place: those that a move there may spoil.

    std::vector<std::vector<FactSet>> cases_;
    /// By owning variable: the lasting facts that hold if it is above 0. Nothing while it never is.
    std::vector<std::optional<FactSet>> behind_;
    bool settled_ = false;
};

}  // namespace waymark::detail::journey
