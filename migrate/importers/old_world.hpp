#pragma once

#include <map>
#include <set>
#include <string>

#include "migrate/importers/findings.hpp"
#include "projections/play/game.hpp"

namespace waymark::detail {

/// Turns what an old save says of places, items and recipes into events of a new game.
class WorldSeeder {
public:
    WorldSeeder(Game& game, std::vector<Warning>& warnings)
        : game_(game), warnings_(warnings), place_(game.state().place) {}

    /// Takes in that `id` is the player's `place`, or is `visited`, `installed` or `used`.
    [[nodiscard]] Status note(MapSection section, const std::string& id);
    /// Once all is noted, puts the player and every item where they belong.
    void finish(const std::map<std::string, Inventory>& inventories);

private:
    [[nodiscard]] Status note_installed(const ItemRule& item);
    void seed_item(const ItemRule& item, const std::map<std::string, Inventory>& inventories);
    void remove_copies(const ItemRule& item, Amount copies, std::vector<Ordinal> places);
    void set_carried(Ordinal item, std::int64_t count);
    void set_lying(Ordinal place, Ordinal item, std::int64_t count);

    Game& game_;
    std::vector<Warning>& warnings_;
    Ordinal place_;
    std::set<Ordinal> installed_;
    /// By item, what the used recipes took less what they gave.
    std::map<Ordinal, Amount> used_up_;
};

}  // namespace waymark::detail
