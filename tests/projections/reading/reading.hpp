#pragma once

#include <string>
#include <waymark/rules.hpp>

#include "projections/rules/rule_set.hpp"
#include "projections/state/handles.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {

/// Rules whose `game` takes no line of its own at the top, so that lines count from `toml`'s first.
inline detail::LoadedRules load(const std::string& toml) {
    const Rules rules = Rules::parse(toml + "\n[game]\nid = 'test'\n", "rules.toml");
    must(rules.status());
    return detail::inside(rules);
}

/// The only warning, as it is shown.
inline std::string only_warning(const detail::LoadedRules& loaded) {
    std::string all;
    for (const Warning& warning : loaded.warnings) all += warning.to_string() + "\n";
    INFO(all);
    REQUIRE(loaded.warnings.size() == 1);
    return loaded.warnings.front().to_string();
}

template <class T>
std::string error_of(const Result<T>& result) {
    REQUIRE_FALSE(result.ok());
    return result.error().message;
}

/// `text` as UTF-16 or UTF-32 bytes.
template <class Unit>
std::string wide_bytes(std::basic_string_view<Unit> text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i)
            bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
    }
    return bytes;
}

/// Uses every key of a rules file.
inline constexpr std::string_view every_key = R"(
game = { id = "lighthouse", version = "2.1", win = "lit" }
world = { start = "jetty", carrying = { rope = 2 }, capacity = 4, skill = "rowing" }
currency = [{ id = "oil", name = "Lamp oil", was = ["tallow"], start = 0.25 }]
generator = [{ id = "still", starts_unlocked = false, starts_available = false }]
flag = [{ id = "bell" }, { id = "crate_*" }]
knowledge = [{ id = "rowing", steps = ["Sit", "Pull"] }]
reset = [{ id = "winter", currencies = ["oil"], generators = ["still"], goals = ["stocked"] }]
item = [{ id = "rope" }, { id = "lens", installable = true, slot = "lamp", requires = [{ at = "tower" }], skill = "rowing" }]
place = [{ id = "jetty", region = "rock", items = { lens = 1 }, storage = true }, { id = "tower", requires = [{ flag = "bell" }] }]
route = [{ id = "stairs", from = "jetty", to = "tower", one_way = true, requires = [{ has = "rope", count = 2 }], skill = "rowing" }]

[[goal]]
id = "stocked"
requires = [{ currency = "oil", amount = 1.5e400, measure = "earned" }, { generator = "still", owned = 3 },
            { value = "depth", at_least = -4 }, { currency = "oil", amount = 2, measure = "spent" }]
unlocks = { generators = ["still"], flags = ["bell", "crate_7"], knowledge = ["rowing"] }
chapter = false
keep = true

[[goal]]
id = "lit"
requires = [{ goal = "stocked" }, { any = [{ installed = "lens" }, { all = [{ knows = "rowing" }, { visited = "tower" }] }] }]

[[recipe]]
id = "splice"
at = ["jetty"]
takes = { rope = 2, oil = 0.5 }
gives = { lens = 1 }
unlocks = { flags = ["bell"] }
requires = [{ currency = "oil", amount = 1 }]
once = true
skill = "rowing"
)";

}  // namespace waymark::test
