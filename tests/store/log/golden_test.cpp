// The saves in tests/store/golden were written by earlier releases, and are never written again. Each new format adds
// its own, with `test_log [.write-golden]`.
#include <waymark/waymark.hpp>

#include "events/codec/record.hpp"
#include "tests/store/log/helpers.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

struct Golden {
    std::uint32_t format;
    /// How many of the types that its format added it holds.
    std::size_t event_types;
    Seq seq;
    const char* digest;
    const char* history_hash;
};

constexpr std::array<Golden, format_version> goldens{{
    {1, 41, 647, "0937ae49d35dc33e53fe2ed9a6d80039", "2a3fb2bf0b5adb7c"},
    {2, 29, 73, "5a829d96480a9a3f6df2620d21e92408", "084dd8021953cc84"},
    {3, 9, 66, "00d1e9c55f7e5573c557f1dcb30a4d6a", "8e03220934998ecc"},
}};

fs::path golden_folder(std::uint32_t format) { return "tests/store/golden/format-" + std::to_string(format); }

constexpr std::string_view golden_rules = R"(
game = { id = "golden", version = "3" }
currency = [
    { id = "gold", debt = true, start = -5 }, { id = "gems", rewind = false }, { id = "fuel", start = 3 },
    { id = "hay", max = { stat = "barns", times = 10 } }, { id = "energy", max = 4 },
]
stat = [{ id = "barns" }, { id = "miles_*" }]
reset = [{ id = "ascend", stats = ["miles_*"] }]
goal = [
    { id = "rich", requires = [{ currency = "gold", measure = "earned", since = "ascend", at_least = 7 }], gives = { fuel = 2 } },
    { id = "far", requires = [{ stat = "miles_*", since = "ascend", at_least = 1e9 }] },
]
)";

constexpr std::string_view golden_play = R"({"do":"note","stat":"barns","t":10}
{"do":"rate","currency":"gold","per_second":"3.33333333333333333","why":"mines"}
{"do":"rate","currency":"gems","per_second":"1e400"}
{"do":"rate","currency":"fuel","per_second":-0.7}
{"do":"rate","currency":"hay","per_second":6}
{"do":"rate","currency":"energy","per_second":0.1}
{"do":"rate","stat":"miles_sea","per_second":-1.5}
{"do":"checkpoint","name":"start","t":1234}
{"do":"note","stat":"barns","t":5000}
{"do":"earn","currency":"fuel","amount":2}
{"do":"balance","currency":"hay","amount":1,"t":5100}
{"do":"reset","reset":"ascend","t":6001}
{"do":"rewind","name":"start","t":9000})";

}  // namespace

TEST_CASE("a golden save and its export give their pinned digest and history hash") {
    const Store store = each_store();
    for (const Golden& golden : goldens) {
        const Scratch scratch;
        const fs::path copy = scratch / "golden";
        copy_folder(golden_folder(golden.format), copy);
        must(import_save(copy / "export.waymark", scratch / "imported"));
        const fs::path original =
            store == Store::folder ? copy / "save" : scratch.write("one file", read_bytes(copy / "export.waymark"));
        for (const fs::path& save : {original, copy / "export.waymark", scratch / "imported"}) {
            INFO(save);
            const VerifyReport report = must(verify(save));
            CHECK(report.problems == std::vector<std::string>{});
            CHECK(report.summary.seq == golden.seq);
            CHECK(report.digest == golden.digest);
            CHECK(report.summary.history_hash == golden.history_hash);
            const auto archive = must(Archive::open(save));
            CHECK(digest_of(must(archive->state_at(golden.seq))) == golden.digest);

            std::set<EventType> types;
            for (const Event& event : events_of(*archive).events) {
                if (format_of(event.type) == golden.format) types.insert(event.type);
            }
            CHECK(types.size() == golden.event_types);
        }

        Save save = must(Save::open(original));
        must(save.earn("gold", 1));
        must(save.close());
        CHECK(must(compare_saves(copy / "export.waymark", original)).relation == Relation::file_behind);
        CHECK(must(verify(original)).ok());
        // These tables were written with the name of a computer in them.
        for (const auto& file : files_of(original)) CHECK_FALSE(mentions(file.second, "host.identity"));
    }
    CHECK(event_types.size() == 41 + 29 + 9 + 7);
}

TEST_CASE("a golden profile has the other seven event types of format 3, and joins as it did") {
    const fs::path profile = golden_folder(3) / "profile.waymark";
    const VerifyReport report = must(verify(profile));
    CHECK(report.problems == std::vector<std::string>{});
    CHECK(report.digest == "eb6bb2888c4aba68be915c6246814b86");
    CHECK(report.summary.history_hash == "25b0d416b5cbad67");
    std::set<EventType> types;
    for (const Event& event : events_of(*must(Archive::open(profile))).events) {
        if (has_trait(event.type, EventInfo::shares)) types.insert(event.type);
    }
    CHECK(types.size() == 7);

    const Scratch scratch;
    Save slot =
        must(Save::open(scratch / "slot", Rules::parse("game.id = 'd'\nstat = [{ id = 'kills', shared = true }]")));
    must(slot.redeem("order-17", {{.verb = Verb::note, .id = "kills", .amount = 7}}));
    must(slot.take_shared(profile));
    CHECK(slot.state().stat("kills") == Amount(109));
}

TEST_CASE("a golden trimmed export and a golden code give their pinned digest, and play on") {
    const Rules rules = Rules::parse(R"(game.id = 'trimmed'
stat = [{ id = 'steps' }]
goal = [{ id = 'far', requires = [{ stat = 'steps', at_least = 10 }] }]
currency = [{ id = 'gold' }])");
    const Scratch scratch;
    for (const char* name : {"code.txt", "trimmed.waymark"}) {
        must(import_save(golden_folder(3) / name, scratch / name, rules, Keep::undecided, Store::file));
        const VerifyReport report = must(verify(scratch / name));
        CHECK(report.problems == std::vector<std::string>{});
        CHECK(report.digest == "67482f74e78594855895c785d7b0b47e");
        CHECK(report.summary.history_hash == "b9d4edc272a13074");
        must(must(Save::open(scratch / name, rules)).earn("gold", 1));
    }
    // Between this checkpoint and the present, a currency came and went.
    Save save = must(Save::open(scratch / "trimmed.waymark", rules));
    must(save.rewind("start"));
    CHECK(save.state().stat("steps") == Amount(40));
    CHECK(save.state().json("name") == "\"Kim\"");
    CHECK(save.state().completed("far"));
}

TEST_CASE("write the golden save of this format", "[.write-golden]") {
    const fs::path folder = golden_folder(format_version);
    REQUIRE_FALSE(fs::exists(folder));
    Save save = must(Save::open(folder / "save", Rules::parse(golden_rules)));
    REQUIRE(save.migration().warnings.empty());
    for (std::string_view rest = golden_play; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        must(save.perform(must(Action::parse(line))));
    }
    must(save.time_away(1'800'000'000'000, 1000));
    for (const char* end : {"first", "second"}) must(save.store("raw", std::string(3000, '\xFE') + end));
    must(save.store("text", R"({"b": 1.50, "a": []})", Encoding::json));
    must(save.store("variant", std::string("\2\0\0\0\7\0\0\0", 8), Encoding::godot));
    must(save.close());

    Committer log = must(open_log(folder / "save"));
    Game game(log.state(), log.open_run());
    must(game.perform(accrual("gold", 0.25, 9100)));
    must(game.perform(must(Action::parse(R"({"do":"track","stat":"miles_sea","t":9200})"))));
    must(game.perform(must(Action::parse(R"({"do":"tick","t":9300})"))));
    Journal journal(std::move(log), false);
    journal.append(game.recorded(), game.open_run());
    must(journal.close());
    must(export_save(folder / "save", folder / "export.waymark"));
}
