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

constexpr std::array<Golden, 2> goldens{{
    {1, 41, 647, "0937ae49d35dc33e53fe2ed9a6d80039", "2a3fb2bf0b5adb7c"},
    {2, 29, 73, "5a829d96480a9a3f6df2620d21e92408", "084dd8021953cc84"},
}};

fs::path golden_folder(std::uint32_t format) { return "tests/store/golden/format-" + std::to_string(format); }

constexpr std::string_view golden_rules = R"(
game = { id = "golden", version = "2" }
currency = [{ id = "gold", debt = true, start = -5 }, { id = "gems", rewind = false }]
generator = [{ id = "press" }]
stat = [{ id = "best", combine = "max" }, { id = "kills_*" }]
flag = [{ id = "door", data = { icon = 1.50 } }]
item = [{ id = "lamp", installable = true }, { id = "rope" }]
world = { start = "dock", carrying = { lamp = 1 } }
place = [{ id = "dock", region = "isle", items = { rope = 2 } }, { id = "cave", region = "isle", storage = true }]
recipe = [{ id = "shut", once = true, locks = { flags = ["door"] } }]
reset = [{ id = "ascend", stats = ["kills_*"], recipes = ["shut"], world = true }]
condition = [{ id = "roped", requires = [{ lying = "rope", in = "cave" }] }]
goal = [
    { id = "roper", requires = [{ condition = "roped" }] },
    { id = "quick", on = { do = "reset" }, gives = { gems = 2 }, rewind = false },
    { id = "never", requires = [{ sum = [
        { currency = "gold", measure = "earned", since = "ascend" }, { currency = "gold", measure = "spent", since = "ascend" },
        { generator = "press", measure = "purchased", since = "ascend" }, { stat = "kills_*", since = "ascend" },
        { resets = "ascend" }, { measure = "time", since = "ascend" }], below = -1 }] },
]
)";

constexpr std::string_view golden_play = R"({"do":"tick","t":10}
{"do":"checkpoint","name":"start"}
{"do":"accrue","currency":"gold","amount":"1.23456789012345678e400"}
{"do":"drain","currency":"gold","amount":0.5}
{"do":"track","stat":"kills_orc"}
{"do":"group","actions":[{"do":"buy","generator":"press","count":3},{"do":"note","stat":"best","amount":-7}]}
{"do":"sell","generator":"press","refund":{"gold":2}}
{"do":"set","key":"bag","value":{"a":[1]}}
{"do":"set","key":"bag","path":"/a/-","value":2}
{"do":"take","item":"rope"}
{"do":"go","place":"cave"}
{"do":"drop","item":"rope"}
{"do":"install","item":"lamp"}
{"do":"use","recipe":"shut"}
{"do":"checkpoint","name":"cave"}
{"do":"reset","reset":"ascend","t":2000}
{"do":"rewind","name":"start"}
{"do":"rewind","name":"cave"})";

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
    CHECK(std::ranges::count_if(event_types, [](const EventInfo& type) { return type.format <= 2; }) == 41 + 29);
}

TEST_CASE("write the golden save of this format", "[.write-golden]") {
    const fs::path folder = golden_folder(format_version);
    REQUIRE_FALSE(fs::exists(folder));
    Save save = must(Save::open(folder / "save", Rules::parse(golden_rules)));
    for (std::string_view rest = golden_play; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        must(save.perform(must(Action::parse(line))));
    }
    must(save.close());

    Committer log = must(open_log(folder / "save"));
    Game game(log.state(), log.open_run());
    game.emit({.type = EventType::resets_imported, .subject = 0, .amount = 2});
    game.emit({.type = EventType::allotted_set, .subject = 1, .object = 1, .amount = 1});
    game.emit({.type = EventType::migrator_undone, .name = game.text("gift")});
    game.end_action();
    must(game.perform(accrual("gold", 0.25, game.state().time + 1)));
    must(game.perform({.verb = Verb::track, .id = "kills_elf", .amount = 2}));
    Journal journal(std::move(log), false);
    journal.append(game.recorded(), game.open_run());
    must(journal.close());
    must(export_save(folder / "save", folder / "export.waymark"));
}
