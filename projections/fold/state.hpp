#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include <waymark/progress.hpp>

#include "projections/fold/bound_rules.hpp"
#include "projections/fold/names.hpp"

namespace waymark::detail {

struct Value {
    std::string json{};  ///< Canonical; empty if there is no value.
    std::optional<Amount> number{};

    [[nodiscard]] static Value of(std::string_view canonical_json);
};

/// The copies of one item at one place.
struct Pile {
    std::int64_t count = 0;
    /// Of those, how many the rules put there and the player has never taken.
    std::int64_t untouched = 0;
    /// How many the rules have put there in this save, taken since or not.
    std::int64_t allotted = 0;
};

/// One byte a slot, 0 or 1.
using Marks = std::vector<std::uint8_t>;

/// The fold of a history. Vectors are indexed by slot, and cover dormant content too.
struct State {
    Seq seq = 0;
    GameTime time = 0;

    Names names{};
    /// Null only before the first event.
    std::shared_ptr<const BoundRules> rules{};
    /// The `rules_adopted` event that `rules` came from.
    Seq adopted_at = 0;
    std::set<std::string, std::less<>> migrators{};
    bool goals_suspended = false;

    std::vector<Currency> currencies{};
    std::vector<Generator> generators{};
    Marks flags{};
    Marks knowledge{};
    Marks goals{};
    std::vector<Value> values{};

    Slot place = no_slot;
    Marks visited{};
    std::vector<std::int64_t> carried{};  ///< Without the installed copy.
    Marks installed{};
    /// By place, then item. The place `no_slot` records only what was allotted to the player's hands.
    std::map<std::pair<Slot, Slot>, Pile> piles{};
    Marks used{};
    Marks working{};

    /// Grows the vectors to have room for everything in `table`.
    void make_room(const Names& table);
    /// Whether the rules name this thing, so that it is not dormant. Values always are.
    [[nodiscard]] bool is_active(Kind kind, Slot slot) const;
    [[nodiscard]] std::int64_t lying(Slot at, Slot item) const;
};

}  // namespace waymark::detail
