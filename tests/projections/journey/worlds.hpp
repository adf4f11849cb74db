#pragma once

#include <string>

#include "projections/state/handles.hpp"
#include "tests/support/play.hpp"

namespace waymark::test {

inline constexpr const char* adventure_file = "examples/adventure/rules.toml";

/// Forge a key from two halves and take it to the island, where there is no way back. Selling a half is fatal.
inline const std::string forge_world = R"(game = { id = 'forge', version = '1', win = 'escape' }
world = { start = 'dock' }
knowledge = [{ id = 'forging', name = 'Forging', steps = ['Load both halves', 'Pull the lever'] }]
item = [{ id = 'half' }, { id = 'key' }, { id = 'shell' }]
place = [
  { id = 'dock', region = 'coast', items = { half = 2 } },
  { id = 'forge', region = 'coast' },
  { id = 'beach', region = 'coast', items = { shell = 1 } },
  { id = 'island' },
]
route = [{ from = 'dock', to = 'island', one_way = true, requires = [{ has = 'key' }] }]
recipe = [
  { id = 'forge_key', at = ['forge'], takes = { half = 2 }, gives = { key = 1 }, skill = 'forging' },
  { id = 'sell', at = ['dock'], takes = { half = 1 } },
]
goal = [
  { id = 'escape', requires = [{ at = 'island' }] },
  { id = 'keyed', requires = [{ has = 'key' }] },
  { id = 'beachcomber', requires = [{ has = 'shell' }] },
]
)";

/// A game with `win = 'win'` that starts at 'a'. `world` adds keys to that table.
inline detail::RuleSet small_game(const std::string& entries, const std::string& world = "") {
    const std::string head = "game = { id = 'g', version = '1', win = 'win' }\nworld = { start = 'a'" + world + " }\n";
    return detail::inside(rules_of(head + entries)).rules;
}

}  // namespace waymark::test
