#include "projections/journey/softlocks/tether_survey.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace waymark::detail::journey {

Tethers::Survey::Survey(const Tethers& owner, const Cells& pool, std::vector<Outfit> outfits)
    : owner_(owner), model_(owner.model_), worst_(pool), best_(owner.best_case(pool)) {
    tether_.places = model_.sites.size();
    tether_.outfits = std::move(outfits);
    for (std::uint32_t number = 0; number < tether_.outfits.size(); ++number) {
        tether_.numbers[tether_.outfits[number]] = number;
    }
}

Tether Tethers::Survey::run(const std::vector<std::int32_t>& hubs) {
    tether_.hubs = hubs;
    std::vector<std::uint32_t> starts;
    for (std::uint32_t outfit = 0; outfit < tether_.outfits.size(); ++outfit) {
        loads_.push_back(owner_.wear(worst_, tether_.outfits[outfit]));
        owner_.wear(best_, tether_.outfits[outfit]);
        link_fittings(outfit);
        link_ways(outfit);
        for (const std::int32_t hub : hubs) starts.push_back(static_cast<std::uint32_t>(tether_.index({hub, outfit})));
    }
    first_link_.push_back(static_cast<std::uint32_t>(links_.size()));
    find_peaks(starts, find_way_home(starts));
    list_positions();
    return std::move(tether_);
}

void Tethers::Survey::link_fittings(std::uint32_t outfit) {
    fittings_.clear();
    for (const std::int32_t pass : owner_.passes_) {
        for (const MoveId id : {model_.items[pass].install, model_.items[pass].uninstall}) {
            if (id == no_move || !model_.allows(worst_, model_.moves[id])) continue;
            const Move& move = model_.moves[id];
            const auto to = tether_.numbers.find(tether_.outfits[outfit] + owner_.change(move));
            if (to == tether_.numbers.end()) continue;
            fittings_.push_back({outfit, to->second, id, move.load <= 0, true, !model_.teaches(worst_, move)});
        }
    }
}

void Tethers::Survey::link_ways(std::uint32_t outfit) {
    const auto index = [&](std::int32_t place, std::uint32_t worn) {
        return static_cast<std::uint32_t>(tether_.index({place, worn}));
    };
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        first_link_.push_back(static_cast<std::uint32_t>(links_.size()));
        worst_[place_cell] = best_[place_cell] = place;
        // A place that needs a kit may only end a sure way: the kit is chosen for one such place.
        const bool goes_on = !owner_.needs_kit(place);
        for (const MoveId id : model_.sites[place].ways) {
            const Move& way = model_.moves[id];
            if (!way.test.holds(best_)) continue;
            const bool sure = way.test.holds(worst_);
            const bool by_kit = way.route < 0 && owner_.needs_kit(way.subject) && !way.test.reads_place();
            links_.push_back({index(place, outfit), index(way.subject, outfit), id, sure, goes_on && (sure || by_kit),
                              !model_.teaches(worst_, way)});
        }
        for (const Link& fitting : fittings_) {
            links_.push_back({index(place, outfit), index(place, fitting.to), fitting.move, fitting.homeward, goes_on,
                              fitting.quiet});
        }
    }
}

Marks Tethers::Survey::find_way_home(const std::vector<std::uint32_t>& starts) const {
    Marks returns(first_link_.size() - 1);
    for (const std::uint32_t start : starts) returns[start] = 1;
    for (bool grew = true; grew;) {
        grew = false;
        for (std::size_t from = 0; from < returns.size(); ++from) {
            for (std::uint32_t at = first_link_[from]; at < first_link_[from + 1] && returns[from] == 0; ++at) {
                if (!links_[at].homeward || returns[links_[at].to] == 0) continue;
                returns[from] = 1;
                grew = true;
            }
        }
    }
    return returns;
}

void Tethers::Survey::find_peaks(const std::vector<std::uint32_t>& starts, const Marks& returns) {
    std::vector<std::int32_t>& peaks = tether_.peaks;
    peaks.assign(returns.size(), Tether::outside);
    std::vector<std::uint32_t> queue = starts;
    for (const std::uint32_t start : starts) peaks[start] = loads_[position(start).outfit];
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint32_t from = queue[next];
        for (std::uint32_t at = first_link_[from]; at < first_link_[from + 1]; ++at) {
            const Link& link = links_[at];
            if (!link.quiet || returns[link.to] == 0) continue;
            if (peaks[link.to] != Tether::outside && peaks[link.to] <= peaks[from]) continue;
            const std::int32_t peak =
                link.outward ? std::max(peaks[from], loads_[position(link.to).outfit]) : Tether::doubtful;
            if (peaks[link.to] != Tether::outside && peaks[link.to] <= peak) continue;
            peaks[link.to] = peak;
            queue.push_back(link.to);
        }
    }
}

void Tethers::Survey::list_positions() {
    const std::vector<std::int32_t>& peaks = tether_.peaks;
    std::vector<std::uint32_t> inside(peaks.size());
    std::iota(inside.begin(), inside.end(), 0U);
    std::erase_if(inside, [&](std::uint32_t index) { return peaks[index] == Tether::outside; });
    std::ranges::sort(inside, {}, [&](std::uint32_t index) { return std::pair(peaks[index], index); });

    tether_.positions_at.resize(tether_.places);
    std::map<MoveId, std::vector<Position>> exits;
    for (const std::uint32_t from : inside) {
        const Position start = position(from);
        tether_.positions.push_back(start);
        tether_.positions_at[start.place].push_back(start);
        for (std::uint32_t at = first_link_[from]; at < first_link_[from + 1]; ++at) {
            const Link& link = links_[at];
            if (!link.quiet || peaks[link.to] == Tether::outside) exits[link.move].push_back(start);
        }
    }
    tether_.exits.assign(exits.begin(), exits.end());
}

Position Tethers::Survey::position(std::size_t index) const {
    return {static_cast<std::int32_t>(index % tether_.places), static_cast<std::uint32_t>(index / tether_.places)};
}

}  // namespace waymark::detail::journey
