#pragma once

#include "projections/journey/story/landmarks.hpp"

namespace waymark::detail::journey {

/// Landmarks that a player would see as one achievement, such as lighting each of four beacons.
struct Milestone {
    std::vector<const Landmark*> parts;
    /// The position in the winning plan of the move that completes it.
    std::size_t move = 0;
};

/// Picks the landmarks that end a chapter, in the plan's order. One does if it takes enough work that no chapter
/// before it took, and it takes less if it opens a door or the win asks for it. `written` marks the moves of the plan
/// that complete a written chapter, which stands for all that the same move brings about.
[[nodiscard]] std::vector<Milestone> choose_milestones(const Problem& problem, const Plan& winning,
                                                       const std::vector<Landmark>& landmarks, const Marks& written);

}  // namespace waymark::detail::journey
