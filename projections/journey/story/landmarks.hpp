#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

/// Something that every winning run brings about: having an item, a flag, knowledge, or being in a region.
struct Landmark {
    /// Thresholds or places, of which one will do.
    std::vector<Predicate> alternatives;
    /// Of places: their area or region.
    std::string region{};
    /// The position in the winning plan of the move that first brings it about.
    std::size_t move = 0;
    /// The first place on that plan whose door asks for it, and that cannot be reached without it.
    std::int32_t opens = nowhere;
    /// By landmark: this one cannot be had without that.
    Marks needs{};

    /// Whether a predicate asks for it.
    [[nodiscard]] bool is_read_by(const Model& game, const Predicate& predicate) const;
};

/// Landmark detection in the relaxed game: of all that a winning plan brings about, it keeps what the relaxed game
/// cannot be won without. They are in the plan's order. `solver` is for the win.
[[nodiscard]] std::vector<Landmark> find_landmarks(const Problem& problem, Solver& solver, const Plan& winning,
                                                   Budget& budget);

/// The area of a place, or else its region.
[[nodiscard]] const std::string& region_of(const PlaceRule& place);

}  // namespace waymark::detail::journey
