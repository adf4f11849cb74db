#include "projections/journey/search/stops.hpp"

#include <algorithm>

namespace waymark::detail::journey {

std::vector<Stop> stops_along(const Model& model, Cells cells, const Plan& plan) {
    constexpr std::size_t most_stops = 16;
    std::vector<Stop> stops;
    for (std::size_t done = 0; done < plan.size(); ++done) {
        if ((plan.size() - 1 - done) % (plan.size() / most_stops + 1) == 0) stops.push_back({done, cells});
        model.make(cells, model.moves[plan[done]]);
    }
    std::ranges::reverse(stops);
    return stops;
}

}  // namespace waymark::detail::journey
