#include "projections/journey/graph/rooms.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"

namespace waymark::detail::journey {
namespace {

using Neighbours = std::vector<std::vector<std::size_t>>;

Marks flood(const Neighbours& neighbours, std::size_t start) {
    Marks reached(neighbours.size());
    reached[start] = 1;
    for (std::vector<std::size_t> open{start}; !open.empty();) {
        const std::size_t place = open.back();
        open.pop_back();
        for (const std::size_t next : neighbours[place]) {
            if (std::exchange(reached[next], 1) == 0) open.push_back(next);
        }
    }
    return reached;
}

}  // namespace

std::vector<std::size_t> merge_rooms(const BoundRules& rules) {
    const std::size_t count = rules.places.size();
    Neighbours forward(count);
    Neighbours backward(count);
    const auto link = [&](const Ref& from, const Ref& to) {
        const PlaceRule& start = *rules.place(from.ordinal);
        const PlaceRule& end = *rules.place(to.ordinal);
        if (!start.region.empty() || !end.region.empty() || start.area != end.area ||
            !std::ranges::equal(start.conditions, end.conditions, {}, condition_text, condition_text))
            return;
        forward[&start - rules.places.data()].push_back(&end - rules.places.data());
        backward[&end - rules.places.data()].push_back(&start - rules.places.data());
    };
    for (const RouteRule& route : rules.routes) {
        if (!route.conditions.empty()) continue;
        link(route.from, route.to);
        if (!route.one_way) link(route.to, route.from);
    }

    std::vector<std::size_t> firsts(count, count);
    for (std::size_t place = 0; place < count; ++place) {
        if (firsts[place] != count) continue;
        const Marks ahead = flood(forward, place);
        const Marks behind = flood(backward, place);
        for (std::size_t other = place; other < count; ++other) {
            if (ahead[other] != 0 && behind[other] != 0) firsts[other] = place;
        }
    }
    return firsts;
}

}  // namespace waymark::detail::journey
