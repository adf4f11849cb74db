#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "projections/journey/softlocks/counter_abstraction.hpp"

namespace waymark::detail::journey {

/// Which key items the player has, four bits each: how many are carried, and whether one is installed.
/// A key item is an item that the way back to a storage place may depend on.
using KeyItemSet = std::uint64_t;

/// A place, and a key item set by its number in a return region.
struct Position {
    std::int32_t place = nowhere;
    std::uint32_t keyset = 0;
};

/// The strongly connected component of a storage place, the hub, in the graph of positions: those that the player may
/// reach from it and can return from with any inventory. Its states with the same belongings are equivalent.
struct ReturnRegion {
    static constexpr std::int32_t outside = -1;
    static constexpr std::int32_t doubtful = var_limit;

    std::size_t places = 0;
    std::vector<std::int32_t> hubs;  ///< Sorted.
    std::vector<KeyItemSet> keysets;
    std::unordered_map<KeyItemSet, std::uint32_t> numbers;
    /// By position: how full the inventory gets with key items on a way there that is surely open; `doubtful` if no
    /// such way is known; or `outside`.
    std::vector<std::int32_t> peaks;
    /// By place, the lowest peak first.
    std::vector<std::vector<Position>> positions_at;
    std::vector<Position> positions;
    /// The `go` moves and installations of key items that lead outside, or change more than the position, and where
    /// they start.
    std::vector<std::pair<MoveId, std::vector<Position>>> exits;

    [[nodiscard]] std::size_t index(Position position) const { return position.keyset * places + position.place; }
    [[nodiscard]] bool contains(std::int32_t place, KeyItemSet keyset) const;
};

/// Works out return regions. A pooled state has its hub as its place, and all its belongings lying there.
class ReturnRegions {
public:
    ReturnRegions(const Model& model, const Polarity& polarity, const CounterAbstraction& counters);

    /// Whether pooling is sound in this game at all.
    [[nodiscard]] bool usable() const { return usable_; }
    /// Null if there would be too many key item sets. `hubs` are the storage places that are pooled with the hub.
    const ReturnRegion* of(const Values& pool, const std::vector<std::int32_t>& hubs);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    [[nodiscard]] bool is_key(std::int32_t item) const { return shifts_[item] >= 0; }
    /// Whether entering a place depends on items that are no key items.
    [[nodiscard]] bool needs_items(std::int32_t place) const { return needs_items_[place] != 0; }
    [[nodiscard]] KeyItemSet keyset_of(const Values& values) const;
    /// What a move adds to a key item set, modulo 2^64.
    [[nodiscard]] KeyItemSet change(const Move& move) const;
    /// Sets the key items in the inventory, and returns how many are carried. It leaves the piles alone.
    std::int32_t set_key_items(Values& values, KeyItemSet keyset) const;
    /// Puts all of a pool's belongings in the inventory, and installs all that could be.
    [[nodiscard]] Values best_case(const Values& pool) const;

private:
    class Builder;

    void choose_keys();
    void choose_watched();
    [[nodiscard]] std::optional<std::vector<KeyItemSet>> keysets_for(const Values& pool) const;

    const Model& model_;
    const CounterAbstraction& counters_;
    bool usable_ = false;
    std::vector<std::int32_t> keys_;
    std::vector<int> shifts_;  ///< By item: where its bits are in a key item set, or -1.
    Marks needs_items_;
    /// All that a return region depends on.
    std::vector<Predicate> watched_;
    std::vector<std::pair<std::int32_t, std::int32_t>> watched_items_;  ///< Each with the highest count that matters.
    std::unordered_map<std::u32string, std::unique_ptr<ReturnRegion>> known_;
    std::size_t bytes_ = 0;
};

}  // namespace waymark::detail::journey
