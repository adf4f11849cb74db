#pragma once

#include <waymark/history.hpp>
#include <waymark/waymark.hpp>

#include "tests/store/log/helpers.hpp"

/// For the tests of small saves, which use it as a game does.
namespace waymark::test {

inline const std::string orchard_toml = R"(
[game]
id = "orchard"
version = "1"
[[currency]]
id = "gold"
[[currency]]
id = "gems"
[[stat]]
id = "combo"
combine = "last"
[[flag]]
id = "gate"
[[reset]]
id = "replant"
currencies = ["gems"]
[[goal]]
id = "first"
requires = [{ currency = "gold", amount = 100 }]
unlocks = { flags = ["gate"] }
gives = { gems = 7 }
[[goal]]
id = "busy"
requires = [{ currency = "gold", measure = "earned", since = "replant", amount = 1e30 }]
)";

inline Rules orchard() { return Rules::parse(orchard_toml); }

/// Version 2, with more at its end.
inline Rules orchard_with(std::string_view more) {
    std::string text = orchard_toml;
    text.replace(text.find("\"1\""), 3, "\"2\"");
    const Rules rules = Rules::parse(text.append(more));
    must(rules.status());
    return rules;
}

/// Actions that do not pack well, and leave the balance of gold as it was.
inline void trade(Save& save, int rounds) {
    std::mt19937_64 random(save.state().seq());
    for (int round = 0; round < rounds; ++round) {
        const Amount price = Amount(static_cast<std::int64_t>(random() % 50'000'000)).scaled(-6);
        must(save.set_time(save.time() + 10));
        must(save.earn("gold", price));
        must(save.spend("gold", price));
    }
}

struct Orchard {
    [[nodiscard]] Save open(const fs::path& where, const Rules& rules = orchard()) const {
        return must(Save::open(where, rules, {.store = store}));
    }
    /// One session, after which the save is closed.
    void play(const fs::path& where, int rounds) const {
        Save save = open(where);
        trade(save, rounds);
        must(save.accrue("gems", 1));
        must(save.close());
    }

    Store store = each_store();
    Scratch scratch;
    fs::path path = scratch / "save";
    fs::path other = scratch / "other";
    fs::path file = scratch / "cloud.waymark";
};

/// The two saves or files are at the same moment of one history, and sound.
inline void check_same(const fs::path& left, const fs::path& right) {
    const VerifyReport one = must(verify(left));
    const VerifyReport two = must(verify(right));
    CHECK(one.problems == std::vector<std::string>{});
    CHECK(two.problems == std::vector<std::string>{});
    CHECK(one.digest == two.digest);
    CHECK(one.summary.seq == two.summary.seq);
    CHECK(one.summary.history_hash == two.summary.history_hash);
}

}  // namespace waymark::test
