#pragma once

#include <waymark/save.hpp>

#include "tests/support/play.hpp"

namespace waymark::test {

/// A place for a save of a small game, whose saw unlocks at `saw_at` wood.
struct Workshop {
    Scratch scratch;
    std::filesystem::path folder = scratch / "save";

    static Rules rules(const std::string& version = "1", int saw_at = 50) {
        return rules_of("game = { id = 'workshop', version = '" + version + R"(' }
currency = [{ id = "wood" }]
generator = [{ id = "saw", starts_unlocked = false, starts_available = false }, { id = "axe" }]
flag = [{ id = "shed" }, { id = "lit" }]
knowledge = [{ id = "joinery" }]
reset = [{ id = "fire", currencies = ["wood"], goals = ["saw"] }]

[[goal]]
id = "saw"
chapter = true
unlocks = { generators = ["saw"], flags = ["shed"], knowledge = ["joinery"] }
requires = [{ currency = "wood", amount = )" +
                        std::to_string(saw_at) + " }]");
    }

    [[nodiscard]] Save open(const std::string& version = "1", int saw_at = 50) const {
        return must(Save::open(folder, rules(version, saw_at)));
    }
};

}  // namespace waymark::test
