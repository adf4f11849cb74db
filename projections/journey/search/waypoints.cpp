#include "projections/journey/search/waypoints.hpp"

#include <algorithm>

namespace waymark::detail::journey {

std::vector<Waypoint> waypoints_along(const Model& model, Values values, const Plan& plan) {
    constexpr std::size_t most_waypoints = 16;
    std::vector<Waypoint> waypoints;
    for (std::size_t done = 0; done < plan.size(); ++done) {
        if ((plan.size() - 1 - done) % (plan.size() / most_waypoints + 1) == 0) waypoints.push_back({done, values});
        model.make(values, plan[done]);
    }
    std::ranges::reverse(waypoints);
    return waypoints;
}

}  // namespace waymark::detail::journey
