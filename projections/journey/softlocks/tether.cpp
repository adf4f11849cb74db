#include "projections/journey/softlocks/tether.hpp"

#include <algorithm>
#include <map>

#include "projections/journey/softlocks/tether_survey.hpp"

namespace waymark::detail::journey {

namespace {

constexpr int bits_a_pass = 4;
constexpr std::size_t most_passes = 16;
constexpr std::int32_t most_copies = 7;
constexpr Outfit installed_bit = 8;
constexpr std::size_t most_positions = std::size_t{1} << 16U;

/// The places that lead to a marked one, or that one leads to, if every way were open.
Marks spread(const Model& model, Marks marked, bool forward) {
    for (bool grew = true; grew;) {
        grew = false;
        for (std::size_t from = 0; from < model.sites.size(); ++from) {
            for (const MoveId id : model.sites[from].ways) {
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

bool Tether::contains(std::int32_t place, Outfit outfit) const {
    const auto found = numbers.find(outfit);
    return found != numbers.end() && peaks[index({place, found->second})] != outside;
}

Tethers::Tethers(const Model& model, const Bounds& bounds)
    : model_(model), bounds_(bounds), shifts_(model.items.size(), -1), needs_kit_(model.sites.size()) {
    const auto can_be_undone = [&](const Move& move) {
        if (move.verb == Verb::install) return move.enabled && model.lasts(move.test);
        return move.enabled || move.verb == Verb::use || move.is_assumption();
    };
    if (std::ranges::none_of(model.sites, &Site::storage) || model.capacity.value_or(1) < 1) return;
    if (!model.more_is_better() || !std::ranges::all_of(model.moves, can_be_undone)) return;
    choose_passes();
    if (passes_.size() > most_passes) return;
    choose_watched();
    usable_ = true;
}

void Tethers::choose_passes() {
    Marks storage;
    for (const Site& site : model_.sites) storage.push_back(site.storage ? 1 : 0);
    const Marks outward = spread(model_, storage, true);
    const Marks homeward = spread(model_, storage, false);
    const auto add = [&](Cell cell) {
        const std::int32_t item = model_.meanings[cell].item;
        if (item < 0 || is_pass(item)) return;
        shifts_[item] = static_cast<int>(passes_.size()) * bits_a_pass;
        passes_.push_back(item);
    };
    // A place that no route leaves is never on the way home, since its region offers all that it does.
    for (const Move& move : model_.moves) {
        if (move.verb != Verb::go || move.route < 0 || outward[move.from] == 0 || homeward[move.subject] == 0) continue;
        for (const Test* test : {&move.test, &model_.sites[move.from].entry}) {
            test->each_threshold([&](const Test& leaf) { add(leaf.cell); });
        }
    }
    for (const Site& site : model_.sites) {
        if (site.storage) site.entry.each_threshold([&](const Test& leaf) { add(leaf.cell); });
    }
    for (std::size_t next = 0; next < passes_.size(); ++next) {
        const MoveId install = model_.items[passes_[next]].install;
        if (install != no_move) std::ranges::for_each(model_.moves[install].absent, add);
    }
    for (std::size_t place = 0; place < model_.sites.size(); ++place) {
        model_.sites[place].entry.each_threshold([&](const Test& leaf) {
            const std::int32_t item = model_.meanings[leaf.cell].item;
            if (item >= 0 && !is_pass(item)) needs_kit_[place] = 1;
        });
    }
}

void Tethers::choose_watched() {
    std::map<std::int32_t, std::int32_t> counts;
    const auto watch = [&](const Test& leaf) {
        const std::int32_t item = model_.meanings[leaf.cell].item;
        if (item >= 0) {
            counts[item] = std::max(counts[item], leaf.number);
        } else if (std::ranges::find(watched_, leaf) == watched_.end()) {
            watched_.push_back(leaf);
        }
    };
    const auto watch_move = [&](const Move& move) {
        move.test.each_threshold(watch);
        for (const Lot& lot : move.gives) watch(Test::at_least(lot.cell));
    };
    for (const Move& move : model_.moves) {
        if (move.verb == Verb::go) watch_move(move);
    }
    for (const std::int32_t pass : passes_) counts[pass] = most_copies + 1;
    watched_items_.assign(counts.begin(), counts.end());
    for (const auto& [item, count] : watched_items_) {
        if (model_.items[item].install != no_move) watch_move(model_.moves[model_.items[item].install]);
    }
}

const Tether* Tethers::of(const Cells& pool, const std::vector<std::int32_t>& hubs) {
    const Site& hub = model_.sites[pool[place_cell]];
    std::u32string key(hubs.begin(), hubs.end());
    for (const Test& test : watched_) key.push_back(test.holds(pool) ? 1 : 0);
    for (const auto& [item, count] : watched_items_) {
        const Cell pile = hub.piles[item];
        if (is_pass(item) && bounds_.is_vague(pool, pile)) return nullptr;
        key.push_back(static_cast<char32_t>(std::min(pool[pile], count)));
    }
    const auto [entry, fresh] = known_.try_emplace(std::move(key));
    if (!fresh) return entry->second.get();
    if (auto outfits = outfits_for(pool)) {
        entry->second = std::make_unique<Tether>(Survey(*this, pool, std::move(*outfits)).run(hubs));
        bytes_ +=
            entry->second->peaks.size() * sizeof(std::int32_t) + entry->second->positions.size() * 3 * sizeof(Position);
    }
    return entry->second.get();
}

std::optional<std::vector<Outfit>> Tethers::outfits_for(const Cells& pool) const {
    std::vector<Outfit> outfits{0};
    Cells cells = pool;
    for (const std::int32_t pass : passes_) {
        const std::int32_t total = pool[model_.sites[pool[place_cell]].piles[pass]];
        if (total > most_copies) return std::nullopt;
        const MoveId install = model_.items[pass].install;
        std::vector<Outfit> more;
        for (const Outfit outfit : outfits) {
            wear(cells, outfit);
            const auto taken = [&](Cell cell) { return cells[cell] != 0; };
            const bool fits = install != no_move && model_.moves[install].test.holds(pool) &&
                              std::ranges::none_of(model_.moves[install].absent, taken);
            for (std::int32_t carried = 0; carried <= total; ++carried) {
                more.push_back(outfit | Outfit(carried) << shifts_[pass]);
                if (fits && carried < total) more.push_back(more.back() | installed_bit << shifts_[pass]);
            }
        }
        std::erase_if(more, [&](Outfit outfit) { return wear(cells, outfit) > model_.capacity.value_or(cell_limit); });
        outfits = std::move(more);
        if (outfits.size() * model_.sites.size() > most_positions) return std::nullopt;
    }
    return outfits;
}

Outfit Tethers::outfit_of(const Cells& cells) const {
    Outfit outfit = 0;
    for (const std::int32_t pass : passes_) {
        const ItemCells& item = model_.items[pass];
        outfit |= (Outfit(cells[item.carried]) | Outfit(cells[item.installed]) * installed_bit) << shifts_[pass];
    }
    return outfit;
}

Outfit Tethers::change(const Move& move) const {
    const auto worth = [&](const Lot& lot) -> Outfit {
        const Meaning& meaning = model_.meanings[lot.cell];
        if (!meaning.is_held() || !is_pass(meaning.item)) return 0;
        return (meaning.role == Meaning::Role::installed ? installed_bit : Outfit(lot.count)) << shifts_[meaning.item];
    };
    Outfit sum = 0;
    for (const Lot& lot : move.gives) sum += worth(lot);
    for (const Lot& lot : move.takes) sum -= worth(lot);
    return sum;
}

std::int32_t Tethers::wear(Cells& cells, Outfit outfit) const {
    std::int32_t load = 0;
    for (const std::int32_t pass : passes_) {
        const ItemCells& item = model_.items[pass];
        load += cells[item.carried] = static_cast<std::int32_t>(outfit & Outfit{most_copies});
        cells[item.installed] = (outfit & installed_bit) != 0 ? 1 : 0;
        outfit >>= bits_a_pass;
    }
    return load;
}

Cells Tethers::best_case(const Cells& pool) const {
    Cells best = pool;
    const Site& hub = model_.sites[pool[place_cell]];
    for (std::size_t index = 0; index < model_.items.size(); ++index) {
        const ItemCells& item = model_.items[index];
        const Cell pile = hub.piles[index];
        best[item.carried] =
            std::min(bounds_.is_vague(pool, pile) ? cell_limit / 2 : pool[pile], model_.capacity.value_or(cell_limit));
        if (pool[pile] > 0 && item.install != no_move && model_.moves[item.install].test.holds(pool)) {
            best[item.installed] = 1;
        }
    }
    return best;
}

}  // namespace waymark::detail::journey
