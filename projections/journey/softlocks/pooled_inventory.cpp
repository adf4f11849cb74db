#include "projections/journey/softlocks/pooled_inventory.hpp"

#include <algorithm>

namespace waymark::detail::journey {

using Role = VariableInfo::Role;

PooledInventory::PooledInventory(const Model& model, const CounterAbstraction& counters)
    : model_(model), counters_(counters), polarity_(model), regions_(model, polarity_, counters) {}

std::vector<std::int32_t> PooledInventory::hubs_with(const Values& values, std::int32_t hub) {
    if (std::ranges::count_if(model_.sites, &Site::storage) == 1) return {hub};
    if (!travel_) {
        Marks may_shut;
        const auto is_unsteady = [&](const Predicate& leaf) { return polarity_.is_unsteady(leaf.var); };
        for (const Move& move : model_.moves)
            may_shut.push_back(move.predicate.forbids() || move.predicate.any_threshold(is_unsteady) ? 1 : 0);
        travel_.emplace(model_, std::move(may_shut));
    }
    travel_->trim();
    // Storage places count as one if the player can go between them with nothing that could be lost.
    Values bare = values;
    for (Variable var = 0; var < bare.size(); ++var) {
        if (!model_.variables[var].only_rises()) bare[var] = 0;
    }
    bare[place_var] = hub;
    std::vector<std::int32_t> hubs = travel_->reach(bare).component;
    std::erase_if(hubs, [&](std::int32_t place) { return !model_.sites[place].storage; });
    return hubs;
}

const ReturnRegion* PooledInventory::gather(Values& values, std::int32_t hub) {
    const std::vector<std::int32_t> hubs = hubs_with(values, hub);
    for (std::size_t index = 0; index < model_.items.size(); ++index) {
        const ItemVariables& item = model_.items[index];
        std::int64_t total = std::exchange(values[item.carried], 0);
        total += std::exchange(values[item.installed], 0);
        bool any = false;
        for (const std::int32_t place : hubs) {
            const Variable pile = model_.sites[place].piles[index];
            any |= counters_.is_unlimited(values, pile);
            total += std::exchange(values[pile], 0);
        }
        const Variable pile = model_.sites[hubs.front()].piles[index];
        values[pile] =
            static_cast<std::int32_t>(std::min<std::int64_t>(total, std::min(counters_.of(pile), var_limit)));
        if (any) counters_.set_unlimited(values, pile);
    }
    values[load_var] = 0;
    values[place_var] = hubs.front();
    values[tier_var] = std::max(values[tier_var], pooled);
    const ReturnRegion* region = regions_.of(values, hubs);
    return region == nullptr || may_complete_delicate_goal(values, *region) ? nullptr : region;
}

bool PooledInventory::may_complete_delicate_goal(const Values& pool, const ReturnRegion& region) const {
    Values best;
    for (const Goal* goal : polarity_.delicate_goals()) {
        if (pool[goal->var] != 0) continue;
        if (best.empty()) best = regions_.best_case(pool);
        best[place_var] = nowhere;
        if (!goal->predicate.holds_between(pool, best)) continue;
        for (best[place_var] = 0; best[place_var] < std::ssize(model_.sites); ++best[place_var]) {
            if (!region.positions_at[best[place_var]].empty() && goal->predicate.holds_between(pool, best)) return true;
        }
    }
    return false;
}

bool PooledInventory::may_hurt(const Values& pool, const Move& move) const {
    return !move.clears.empty() || std::ranges::any_of(move.gives, [&](const Delta& delta) {
        const VariableInfo& info = model_.variables[delta.var];
        if (!info.is_held()) return polarity_.is_watched(delta.var) && pool[delta.var] < info.ceiling;
        const auto reads_it = [&](const Predicate& leaf) { return model_.owner(leaf.var) == delta.var; };
        return std::ranges::any_of(polarity_.delicate_goals(), [&](const Goal* goal) {
            return pool[goal->var] == 0 && goal->predicate.any_threshold(reads_it);
        });
    });
}

std::optional<Values> PooledInventory::pool_for(const Values& values, const std::vector<std::int32_t>& component) {
    if (!regions_.usable() || values[load_var] > model_.capacity.value_or(0)) return std::nullopt;
    for (const ItemVariables& item : model_.items) {
        if (values[item.installed] == 0) continue;
        if (item.install == no_move || !model_.moves[item.install].predicate.holds(values)) return std::nullopt;
        const auto is_installed = [&](Variable var) { return values[var] != 0; };
        if (std::ranges::count_if(model_.moves[item.install].absent, is_installed) > 1) return std::nullopt;
    }
    for (std::int32_t hub = 0; hub < std::ssize(model_.sites); ++hub) {
        if (!model_.sites[hub].storage) continue;
        Values pool = values;
        const ReturnRegion* region = gather(pool, hub);
        if (region == nullptr) continue;
        const std::int32_t place = std::ranges::binary_search(component, hub) ? hub : values[place_var];
        if (region->contains(place, regions_.keyset_of(values))) return pool;
    }
    return std::nullopt;
}

Values PooledInventory::at(const Values& pool, const ReturnRegion& region, Position position) const {
    Values values = pool;
    const std::int32_t load = regions_.set_key_items(values, region.keysets[position.keyset]);
    const Site& hub = model_.sites[pool[place_var]];
    for (std::size_t item = 0; item < model_.items.size(); ++item) {
        values[hub.piles[item]] -= values[model_.items[item].carried] + values[model_.items[item].installed];
    }
    values[load_var] = model_.capacity ? load : 0;
    values[place_var] = position.place;
    values[tier_var] = concrete;
    return values;
}

bool PooledInventory::fetch(Values& values, std::int32_t hub, std::int32_t item, std::int32_t count) const {
    if (count <= 0) return true;
    const Variable pile = model_.sites[hub].piles[item];
    if (regions_.is_key(item)) return false;
    if (!counters_.is_unlimited(values, pile)) {
        if (values[pile] < count) return false;
        values[pile] -= count;
    }
    values[model_.items[item].carried] += count;
    if (model_.capacity) values[load_var] += count;
    return true;
}

bool PooledInventory::equip(Values& values, std::int32_t hub, const Predicate& predicate) const {
    if (predicate.holds(values)) return true;
    if (predicate.is_prohibition()) return false;
    if (predicate.form == Predicate::Form::all) {
        return std::ranges::all_of(predicate.parts, [&](const Predicate& part) { return equip(values, hub, part); });
    }
    for (const Predicate& part : predicate.parts) {
        Values attempt = values;
        if (!equip(attempt, hub, part)) continue;
        values = std::move(attempt);
        return true;
    }
    const VariableInfo& info = model_.variables[predicate.var];
    if (info.role == Role::carried) {
        return fetch(values, hub, info.item, predicate.number - values[predicate.var] - values[predicate.other]);
    }
    if (info.role != Role::installed || model_.items[info.item].install == no_move) return false;
    const Move& install = model_.moves[model_.items[info.item].install];
    if (!fetch(values, hub, info.item, 1) || !model_.allows(values, install)) return false;
    --values[install.takes.front().var];
    values[predicate.var] = 1;
    values[load_var] += install.load;
    return true;
}

bool PooledInventory::can_bring(const Values& values, const ReturnRegion& region, Position position) const {
    const std::int32_t peak = region.peaks[region.index(position)];
    if (peak == ReturnRegion::doubtful) return false;
    if (regions_.needs_items(position.place) && !model_.sites[position.place].entry.holds(values)) return false;
    std::int64_t load = peak;
    for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
        if (!regions_.is_key(item)) load += values[model_.items[item].carried];
    }
    return !model_.capacity || load <= *model_.capacity;
}

std::optional<Values> PooledInventory::prepare(const Values& pool, const ReturnRegion& region, Position position,
                                               const Move& move) const {
    if (region.peaks[region.index(position)] == ReturnRegion::doubtful) return std::nullopt;
    const std::int32_t hub = pool[place_var];
    Values values = at(pool, region, position);
    for (const Delta& delta : move.takes) {
        const VariableInfo& info = model_.variables[delta.var];
        if (info.role == Role::carried && !fetch(values, hub, info.item, delta.count - values[delta.var])) {
            return std::nullopt;
        }
    }
    if (regions_.needs_items(position.place)) equip(values, hub, model_.sites[position.place].entry);
    equip(values, hub, move.predicate);
    if (!model_.allows(values, move) || !can_bring(values, region, position)) return std::nullopt;
    return values;
}

bool PooledInventory::can_repeat(const Values& pool, const ReturnRegion& region, const Move& move) const {
    const Site& hub = model_.sites[pool[place_var]];
    const auto is_unlimited = [&](const Delta& delta) {
        const std::int32_t item = model_.variables[delta.var].item;
        return item >= 0 && counters_.is_unlimited(pool, hub.piles[item]);
    };
    const auto is_limited_item = [&](const Delta& delta) {
        return model_.variables[delta.var].is_held() && !is_unlimited(delta);
    };
    if (!move.is_repeatable_recipe() || regions_.change(move) != 0) return false;
    if (!std::ranges::all_of(move.takes, is_unlimited) || std::ranges::none_of(move.gives, is_limited_item) ||
        may_hurt(pool, move))
        return false;
    const auto works_at = [&](Position position) { return prepare(pool, region, position, move).has_value(); };
    Values best = regions_.best_case(pool);
    if (!move.predicate.reads_place() && !move.predicate.holds_between(pool, best)) return false;
    return std::ranges::any_of(move.from == nowhere ? region.positions : region.positions_at[move.from], works_at);
}

bool PooledInventory::each_form(const Values& pool, const ReturnRegion& region,
                                const std::function<bool(Values&)>& visit) {
    const Site& hub = model_.sites[pool[place_var]];
    Values form = pool;
    for (const Variable pile : hub.piles) {
        if (counters_.is_unlimited(form, pile)) form[pile] = 0;
    }
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Move& move : model_.moves) {
            if (move.verb != Verb::use || !can_repeat(form, region, move)) continue;
            for (const Delta& delta : move.gives) {
                if (model_.variables[delta.var].is_held())
                    counters_.set_unlimited(form, hub.piles[model_.variables[delta.var].item]);
            }
            grew = true;
        }
    }
    // Where more can no longer be made, each count that may be left is a state of its own.
    std::vector<Variable> exhausted;
    for (const Variable pile : hub.piles) {
        if (counters_.is_unlimited(pool, pile) && !counters_.is_unlimited(form, pile)) exhausted.push_back(pile);
    }
    for (;;) {
        Values one = form;
        if (!visit(one)) return false;
        auto pile = exhausted.begin();
        for (; pile != exhausted.end() && counters_.is_saturated(form, *pile); ++pile) form[*pile] = 0;
        if (pile == exhausted.end()) return true;
        ++form[*pile];
    }
}

}  // namespace waymark::detail::journey
