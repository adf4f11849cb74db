#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "projections/journey/softlocks/bounds.hpp"

namespace waymark::detail::journey {

/// Which passes the player has, four bits each: how many are carried, and whether one is installed.
/// A pass is an item that the way back to a storage place may depend on.
using Outfit = std::uint64_t;

/// A place, and an outfit by its number in a tether.
struct Position {
    std::int32_t place = nowhere;
    std::uint32_t outfit = 0;
};

/// The positions that the player may reach from a storage place, the hub, and can surely return from, whatever
/// else is in the hold. All states at those positions with the same belongings are as good as one another.
struct Tether {
    static constexpr std::int32_t outside = -1;
    static constexpr std::int32_t doubtful = cell_limit;

    std::size_t places = 0;
    std::vector<std::int32_t> hubs;  ///< Sorted.
    std::vector<Outfit> outfits;
    std::unordered_map<Outfit, std::uint32_t> numbers;
    /// By position: how full the hold gets with passes on a way there that is surely open; `doubtful` if no such way
    /// is known; or `outside`.
    std::vector<std::int32_t> peaks;
    /// By place, the lowest peak first.
    std::vector<std::vector<Position>> positions_at;
    std::vector<Position> positions;
    /// The ways and fittings of passes that lead outside, or change more than the position, and where they start.
    std::vector<std::pair<MoveId, std::vector<Position>>> exits;

    [[nodiscard]] std::size_t index(Position position) const { return position.outfit * places + position.place; }
    [[nodiscard]] bool contains(std::int32_t place, Outfit outfit) const;
};

/// Works out tethers. A pooled state has its hub as its place, and all its belongings lying there.
class Tethers {
public:
    Tethers(const Model& model, const Bounds& bounds);

    /// Whether pooling is sound in this game at all.
    [[nodiscard]] bool usable() const { return usable_; }
    /// Null if there would be too many outfits. `hubs` are the storage places that are pooled with the hub.
    const Tether* of(const Cells& pool, const std::vector<std::int32_t>& hubs);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    [[nodiscard]] bool is_pass(std::int32_t item) const { return shifts_[item] >= 0; }
    /// Whether entering a place depends on items that are no passes.
    [[nodiscard]] bool needs_kit(std::int32_t place) const { return needs_kit_[place] != 0; }
    [[nodiscard]] Outfit outfit_of(const Cells& cells) const;
    /// What a move adds to an outfit, modulo 2^64.
    [[nodiscard]] Outfit change(const Move& move) const;
    /// Sets the passes in the hold, and returns how many are carried. It leaves the piles alone.
    std::int32_t wear(Cells& cells, Outfit outfit) const;
    /// Puts all of a pool's belongings in the hold, and installs all that could be.
    [[nodiscard]] Cells best_case(const Cells& pool) const;

private:
    class Survey;

    void choose_passes();
    void choose_watched();
    [[nodiscard]] std::optional<std::vector<Outfit>> outfits_for(const Cells& pool) const;

    const Model& model_;
    const Bounds& bounds_;
    bool usable_ = false;
    std::vector<std::int32_t> passes_;
    std::vector<int> shifts_;  ///< By item: where its bits are in an outfit, or -1.
    Marks needs_kit_;
    /// All that a tether depends on.
    std::vector<Test> watched_;
    std::vector<std::pair<std::int32_t, std::int32_t>> watched_items_;  ///< Each with the highest count that matters.
    std::unordered_map<std::u32string, std::unique_ptr<Tether>> known_;
    std::size_t bytes_ = 0;
};

}  // namespace waymark::detail::journey
