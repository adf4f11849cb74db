#include "projections/journey/softlocks/return_region_builder.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace waymark::detail::journey {

ReturnRegions::Builder::Builder(const ReturnRegions& owner, const Values& pool, std::vector<KeyItemSet> keysets)
    : owner_(owner), model_(owner.model_), worst_(pool), best_(owner.best_case(pool)) {
    region_.places = model_.sites.size();
    region_.keysets = std::move(keysets);
    for (std::uint32_t number = 0; number < region_.keysets.size(); ++number) {
        region_.numbers[region_.keysets[number]] = number;
    }
}

ReturnRegion ReturnRegions::Builder::run(const std::vector<std::int32_t>& hubs) {
    region_.hubs = hubs;
    std::vector<std::uint32_t> starts;
    for (std::uint32_t keyset = 0; keyset < region_.keysets.size(); ++keyset) {
        loads_.push_back(owner_.set_key_items(worst_, region_.keysets[keyset]));
        owner_.set_key_items(best_, region_.keysets[keyset]);
        link_installs(keyset);
        link_go_moves(keyset);
        for (const std::int32_t hub : hubs) starts.push_back(static_cast<std::uint32_t>(region_.index({hub, keyset})));
    }
    first_link_.push_back(static_cast<std::uint32_t>(links_.size()));
    // A way back may bring progress, but not at the price of a door.
    const Polarity polarity(model_);
    const bool is_anywhere_delicate =
        std::ranges::any_of(polarity.delicate_goals(), &Predicate::reads_place, &Goal::predicate);
    const auto is_watched = [&](const Delta& delta) { return polarity.is_watched(delta.var); };
    for (Link& link : links_) {
        if (!link.pure && (is_anywhere_delicate || std::ranges::any_of(model_.moves[link.move].gives, is_watched)))
            link.inward = false;
    }
    find_peaks(starts, find_returning(starts));
    list_positions();
    return std::move(region_);
}

void ReturnRegions::Builder::link_installs(std::uint32_t keyset) {
    installs_.clear();
    for (const std::int32_t key : owner_.keys_) {
        for (const MoveId id : {model_.items[key].install, model_.items[key].uninstall}) {
            if (id == no_move || !model_.allows(worst_, model_.moves[id])) continue;
            const Move& move = model_.moves[id];
            const auto to = region_.numbers.find(region_.keysets[keyset] + owner_.change(move));
            if (to == region_.numbers.end()) continue;
            installs_.push_back({keyset, to->second, id, move.load <= 0, true, !model_.makes_progress(worst_, move)});
        }
    }
}

void ReturnRegions::Builder::link_go_moves(std::uint32_t keyset) {
    const auto index = [&](std::int32_t place, std::uint32_t keys) {
        return static_cast<std::uint32_t>(region_.index({place, keys}));
    };
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        first_link_.push_back(static_cast<std::uint32_t>(links_.size()));
        worst_[place_var] = best_[place_var] = place;
        // A place that needs other items can only end a must path, since they are fetched for one such place.
        const bool goes_on = !owner_.needs_items(place);
        for (const MoveId id : model_.sites[place].go_moves) {
            const Move& travel = model_.moves[id];
            if (!travel.predicate.holds_between(worst_, best_)) continue;
            const bool must = travel.predicate.holds_between(worst_, best_, true);
            const bool by_items =
                travel.route < 0 && owner_.needs_items(travel.subject) && !travel.predicate.reads_place();
            links_.push_back({index(place, keyset), index(travel.subject, keyset), id, must,
                              goes_on && (must || by_items), !model_.makes_progress(worst_, travel)});
        }
        for (const Link& installing : installs_) {
            links_.push_back({index(place, keyset), index(place, installing.to), installing.move, installing.inward,
                              goes_on, installing.pure});
        }
    }
}

Marks ReturnRegions::Builder::find_returning(const std::vector<std::uint32_t>& starts) const {
    Marks returns(first_link_.size() - 1);
    for (const std::uint32_t start : starts) returns[start] = 1;
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t from = 0; from < returns.size(); ++from) {
            for (std::uint32_t at = first_link_[from]; at < first_link_[from + 1] && returns[from] == 0; ++at) {
                if (!links_[at].inward || returns[links_[at].to] == 0) continue;
                returns[from] = 1;
                grew = true;
            }
        }
    }
    return returns;
}

void ReturnRegions::Builder::find_peaks(const std::vector<std::uint32_t>& starts, const Marks& returns) {
    std::vector<std::int32_t>& peaks = region_.peaks;
    peaks.assign(returns.size(), ReturnRegion::outside);
    std::vector<std::uint32_t> queue = starts;
    for (const std::uint32_t start : starts) peaks[start] = loads_[position(start).keyset];
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint32_t from = queue[next];
        for (std::uint32_t at = first_link_[from]; at < first_link_[from + 1]; ++at) {
            const Link& link = links_[at];
            if (!link.pure || returns[link.to] == 0) continue;
            if (peaks[link.to] != ReturnRegion::outside && peaks[link.to] <= peaks[from]) continue;
            const std::int32_t peak =
                link.outward ? std::max(peaks[from], loads_[position(link.to).keyset]) : ReturnRegion::doubtful;
            if (peaks[link.to] != ReturnRegion::outside && peaks[link.to] <= peak) continue;
            peaks[link.to] = peak;
            queue.push_back(link.to);
        }
    }
}

void ReturnRegions::Builder::list_positions() {
    const std::vector<std::int32_t>& peaks = region_.peaks;
    std::vector<std::uint32_t> inside(peaks.size());
    std::iota(inside.begin(), inside.end(), 0U);
    std::erase_if(inside, [&](std::uint32_t index) { return peaks[index] == ReturnRegion::outside; });
    std::ranges::sort(inside, {}, [&](std::uint32_t index) { return std::pair(peaks[index], index); });

    region_.positions_at.resize(region_.places);
    std::map<MoveId, std::vector<Position>> exits;
    for (const std::uint32_t from : inside) {
        const Position start = position(from);
        region_.positions.push_back(start);
        region_.positions_at[start.place].push_back(start);
        for (std::uint32_t at = first_link_[from]; at < first_link_[from + 1]; ++at) {
            const Link& link = links_[at];
            if (!link.pure || peaks[link.to] == ReturnRegion::outside) exits[link.move].push_back(start);
        }
    }
    region_.exits.assign(exits.begin(), exits.end());
}

Position ReturnRegions::Builder::position(std::size_t index) const {
    return {static_cast<std::int32_t>(index % region_.places), static_cast<std::uint32_t>(index / region_.places)};
}

}  // namespace waymark::detail::journey
