#pragma once

#include <waymark/waymark.hpp>

#include "tests/support/play.hpp"

namespace waymark::test {

/// A folder of slots for a game that shares its progress.
struct Dungeon {
    Scratch scratch;
    Slots slots{scratch / "saves"};

    static constexpr std::string_view text = R"(game = { id = "dungeon", version = "1" }
currency = [{ id = "gold" }, { id = "gems", rewind = false }]
generator = [{ id = "pet", starts_unlocked = false }]
flag = [{ id = "ending_*", shared = true }, { id = "hard_mode" }]
knowledge = [{ id = "parry", shared = true }]
stat = [{ id = "kills", shared = true }, { id = "fastest", combine = "min", shared = true }, { id = "steps" }]
value = [{ id = "volume", rewind = false }]
reset = [{ id = "again", currencies = ["gold"] }]

[[goal]]
id = "slayer"
shared = true
requires = [{ stat = "kills", at_least = 100 }]
gives = { gems = 5 }
unlocks = { flags = ["hard_mode"], generators = ["pet"] }
)";

    /// With each first text replaced by the second, wherever it stands.
    static std::string changed(std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
        std::string toml(text);
        for (const auto& [from, to] : changes) {
            REQUIRE(mentions(toml, from));
            for (auto at = toml.find(from); at != std::string::npos; at = toml.find(from, at + to.size()))
                toml.replace(at, from.size(), to);
        }
        return toml;
    }
    static Rules rules(std::initializer_list<std::pair<std::string_view, std::string_view>> changes = {}) {
        return rules_of(changed(changes));
    }

    [[nodiscard]] Save open(std::string_view slot, const Rules& under = rules()) const {
        return must(slots.open(slot, under, {.store = Store::file}));
    }
    /// Without a profile.
    [[nodiscard]] Save alone(std::string_view name, const Rules& under = rules()) const {
        return must(Save::open(scratch / name, under, {.store = Store::file}));
    }

    static Amount kills(const Save& save) { return save.state().stat("kills").value_or(-1); }
    static Status buy_gems(Save& save, std::string_view receipt, const std::string& currency = "gems") {
        return save.redeem(receipt, {{.verb = Verb::earn, .id = currency, .amount = 500}});
    }
    static std::string why(const std::filesystem::path& save, std::string_view id) {
        std::string told;
        for (const std::string& line : must(must(History::open(save)).why(id)).lines) told += line + "\n";
        return told;
    }
};

}  // namespace waymark::test
