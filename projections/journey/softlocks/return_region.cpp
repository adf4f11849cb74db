#include "projections/journey/softlocks/return_region.hpp"

#include <algorithm>
#include <map>

#include "projections/journey/softlocks/return_region_builder.hpp"

namespace waymark::detail::journey {

namespace {

constexpr int bits_a_key = 4;
constexpr std::size_t most_keys = 16;
constexpr std::int32_t most_copies = 7;
constexpr KeyItemSet installed_bit = 8;
constexpr std::size_t most_positions = std::size_t{1} << 16U;

/// The places that lead to a marked one, or that one leads to, if every route were open.
Marks spread(const Model& model, Marks marked, bool forward) {
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t from = 0; from < model.sites.size(); ++from) {
            for (const MoveId id : model.sites[from].go_moves) {
                const auto to = static_cast<std::size_t>(model.moves[id].subject);
                if (marked[forward ? from : to] == 0 || marked[forward ? to : from] != 0) continue;
                marked[forward ? to : from] = 1;
                grew = true;
            }
        }
    }
    return marked;
}

}  // namespace

bool ReturnRegion::contains(std::int32_t place, KeyItemSet keyset) const {
    const auto found = numbers.find(keyset);
    return found != numbers.end() && peaks[index({place, found->second})] != outside;
}

ReturnRegions::ReturnRegions(const Model& model, const Polarity& polarity, const CounterAbstraction& counters)
    : model_(model), counters_(counters), shifts_(model.items.size(), -1), needs_items_(model.sites.size()) {
    const auto can_be_undone = [&](const Move& move) {
        const auto can_fall = [&](const Predicate& leaf) { return !model.variables[leaf.var].only_rises(); };
        if (move.verb == Verb::install)
            return move.enabled && !move.predicate.reads_place() && !move.predicate.any_threshold(can_fall);
        return move.enabled || move.verb == Verb::use || move.is_assumption();
    };
    if (std::ranges::none_of(model.sites, &Site::storage) || model.capacity.value_or(1) < 1) return;
    if (!model.more_is_better() || !polarity.can_store_freely() || !std::ranges::all_of(model.moves, can_be_undone))
        return;
    choose_keys();
    if (keys_.size() > most_keys) return;
    choose_watched();
    usable_ = true;
}

void ReturnRegions::choose_keys() {
    Marks storage;
    for (const Site& site : model_.sites) storage.push_back(site.storage ? 1 : 0);
    const Marks outward = spread(model_, storage, true);
    const Marks inward = spread(model_, storage, false);
    const auto add = [&](Variable var) {
        const std::int32_t item = model_.variables[var].item;
        if (item < 0 || is_key(item)) return;
        shifts_[item] = static_cast<int>(keys_.size()) * bits_a_key;
        keys_.push_back(item);
    };
    // A place that no route leaves is never on the way to storage, since its region offers all that it does.
    for (const Move& move : model_.moves) {
        if (move.verb != Verb::go || move.route < 0 || outward[move.from] == 0 || inward[move.subject] == 0) continue;
        for (const Predicate* predicate : {&move.predicate, &model_.sites[move.from].entry}) {
            predicate->each_threshold([&](const Predicate& leaf) { add(leaf.var); });
        }
    }
    for (const Site& site : model_.sites) {
        if (site.storage) site.entry.each_threshold([&](const Predicate& leaf) { add(leaf.var); });
    }
    for (std::size_t next = 0; next < keys_.size(); ++next) {
        const MoveId install = model_.items[keys_[next]].install;
        if (install != no_move) std::ranges::for_each(model_.moves[install].absent, add);
    }
    for (std::size_t place = 0; place < model_.sites.size(); ++place) {
        model_.sites[place].entry.each_threshold([&](const Predicate& leaf) {
            const std::int32_t item = model_.variables[leaf.var].item;
            if (item >= 0 && !is_key(item)) needs_items_[place] = 1;
        });
    }
}

void ReturnRegions::choose_watched() {
    std::map<std::int32_t, std::int32_t> counts;
    const auto watch = [&](const Predicate& leaf) {
        const std::int32_t item = model_.variables[leaf.var].item;
        if (item >= 0) {
            counts[item] = std::max(counts[item], leaf.number);
        } else if (std::ranges::find(watched_, leaf) == watched_.end()) {
            watched_.push_back(leaf);
        }
    };
    const auto watch_move = [&](const Move& move) {
        (void)move.predicate.any_part([&](const Predicate& part) {
            if (part.form == Predicate::Form::weighted) watched_.push_back(part);
            return false;
        });
        move.predicate.each_threshold(watch);
        for (const Delta& delta : move.gives) watch(Predicate::at_least(delta.var));
    };
    for (const Move& move : model_.moves) {
        if (move.verb == Verb::go) watch_move(move);
    }
    for (const std::int32_t key : keys_) counts[key] = most_copies + 1;
    watched_items_.assign(counts.begin(), counts.end());
    for (const auto& [item, count] : watched_items_) {
        if (model_.items[item].install != no_move) watch_move(model_.moves[model_.items[item].install]);
    }
}

const ReturnRegion* ReturnRegions::of(const Values& pool, const std::vector<std::int32_t>& hubs) {
    const Site& hub = model_.sites[pool[place_var]];
    std::u32string key(hubs.begin(), hubs.end());
    for (const Predicate& predicate : watched_) key.push_back(predicate.holds(pool) ? 1 : 0);
    for (const auto& [item, count] : watched_items_) {
        const Variable pile = hub.piles[item];
        if (is_key(item) && counters_.is_saturated(pool, pile)) return nullptr;
        key.push_back(static_cast<char32_t>(std::min(pool[pile], count)));
    }
    const auto [entry, fresh] = known_.try_emplace(std::move(key));
    if (!fresh) return entry->second.get();
    if (auto keysets = keysets_for(pool)) {
        entry->second = std::make_unique<ReturnRegion>(Builder(*this, pool, std::move(*keysets)).run(hubs));
        bytes_ +=
            entry->second->peaks.size() * sizeof(std::int32_t) + entry->second->positions.size() * 3 * sizeof(Position);
    }
    return entry->second.get();
}

std::optional<std::vector<KeyItemSet>> ReturnRegions::keysets_for(const Values& pool) const {
    std::vector<KeyItemSet> keysets{0};
    Values values = pool;
    for (const std::int32_t key : keys_) {
        const std::int32_t total = pool[model_.sites[pool[place_var]].piles[key]];
        if (total > most_copies) return std::nullopt;
        const MoveId install = model_.items[key].install;
        std::vector<KeyItemSet> more;
        for (const KeyItemSet keyset : keysets) {
            set_key_items(values, keyset);
            const auto taken = [&](Variable var) { return values[var] != 0; };
            const bool fits = install != no_move && model_.moves[install].predicate.holds(pool) &&
                              std::ranges::none_of(model_.moves[install].absent, taken);
            for (std::int32_t carried = 0; carried <= total; ++carried) {
                more.push_back(keyset | KeyItemSet(carried) << shifts_[key]);
                if (fits && carried < total) more.push_back(more.back() | installed_bit << shifts_[key]);
            }
        }
        std::erase_if(more, [&](KeyItemSet keyset) {
            return set_key_items(values, keyset) > model_.capacity.value_or(var_limit);
        });
        keysets = std::move(more);
        if (keysets.size() * model_.sites.size() > most_positions) return std::nullopt;
    }
    return keysets;
}

KeyItemSet ReturnRegions::keyset_of(const Values& values) const {
    KeyItemSet keyset = 0;
    for (const std::int32_t key : keys_) {
        const ItemVariables& item = model_.items[key];
        keyset |= (KeyItemSet(values[item.carried]) | KeyItemSet(values[item.installed]) * installed_bit)
                  << shifts_[key];
    }
    return keyset;
}

KeyItemSet ReturnRegions::change(const Move& move) const {
    const auto worth = [&](const Delta& delta) -> KeyItemSet {
        const VariableInfo& info = model_.variables[delta.var];
        if (!info.is_held() || !is_key(info.item)) return 0;
        return (info.role == VariableInfo::Role::installed ? installed_bit : KeyItemSet(delta.count))
               << shifts_[info.item];
    };
    KeyItemSet sum = 0;
    for (const Delta& delta : move.gives) sum += worth(delta);
    for (const Delta& delta : move.takes) sum -= worth(delta);
    return sum;
}

std::int32_t ReturnRegions::set_key_items(Values& values, KeyItemSet keyset) const {
    std::int32_t load = 0;
    for (const std::int32_t key : keys_) {
        const ItemVariables& item = model_.items[key];
        load += values[item.carried] = static_cast<std::int32_t>(keyset & KeyItemSet{most_copies});
        values[item.installed] = (keyset & installed_bit) != 0 ? 1 : 0;
        keyset >>= bits_a_key;
    }
    return load;
}

Values ReturnRegions::best_case(const Values& pool) const {
    Values best = pool;
    const Site& hub = model_.sites[pool[place_var]];
    for (std::size_t index = 0; index < model_.items.size(); ++index) {
        const ItemVariables& item = model_.items[index];
        const Variable pile = hub.piles[index];
        best[item.carried] = std::min(counters_.is_saturated(pool, pile) ? var_limit / 2 : pool[pile],
                                      model_.capacity.value_or(var_limit));
        if (pool[pile] > 0 && item.install != no_move && model_.moves[item.install].predicate.holds(pool)) {
            best[item.installed] = 1;
        }
    }
    return best;
}

}  // namespace waymark::detail::journey
