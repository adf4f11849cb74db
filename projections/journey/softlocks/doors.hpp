#pragma once

#include "projections/journey/model/relevance.hpp"
#include "projections/journey/softlocks/place_connectivity.hpp"

namespace waymark::detail::journey {

/// Proves that the doors which a move shuts will not be missed. Wherever a winning run goes through one, the player
/// can walk round to where that run comes out, and there is nothing left to gain in between.
class DoorProver {
public:
    DoorProver(const Invariants& invariants, const PlaceConnectivity& connectivity, const Relevance& relevance,
               const Values& start, Budget& budget);

    [[nodiscard]] bool shuts_nothing_needed(std::int32_t place, MoveId id);
    /// The same for a `go` that shuts nothing, but has no way back to where the player was.
    [[nodiscard]] bool leaves_nothing_behind(std::int32_t place, const FactSet& known, MoveId id);

private:
    /// The places that `place` leads to, itself included, without passing one that is `open`.
    [[nodiscard]] Marks places_behind(std::int32_t place, const Marks& open) const;
    [[nodiscard]] bool can_do_without_doors(std::int32_t place);
    [[nodiscard]] bool can_go_round(std::int32_t from, MoveId door);
    /// Whether a run gains nothing by the moves that it makes, after a door, among the places that are `behind` it.
    [[nodiscard]] bool is_barren(MoveId door, const Marks& behind);
    [[nodiscard]] Marks wanted_outside(const Marks& behind) const;
    [[nodiscard]] bool brings_nothing(MoveId id, const Marks& wanted) const;
    [[nodiscard]] bool is_done(const Goal& goal) const;
    /// Whether a move can be made only once, and has been.
    [[nodiscard]] bool is_spent(MoveId id) const;

    const Model& model_;
    const Invariants& invariants_;
    const PlaceConnectivity& connectivity_;
    const Relevance& relevance_;
    const Values& start_;
    Budget& budget_;
    /// By variable: how many moves and goals bring it, storage aside.
    std::vector<std::int32_t> sources_;

    // The move in question, and what is known as it is made.
    MoveId lever_ = no_move;
    FactSet before_;
    FactSet lasting_;
};

}  // namespace waymark::detail::journey
