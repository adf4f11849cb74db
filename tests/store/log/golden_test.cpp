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
    std::size_t event_types;
    Seq seq;
    const char* digest;
    const char* history_hash;
};

constexpr std::array<Golden, format_version> goldens{{
    {1, 41, 647, "0937ae49d35dc33e53fe2ed9a6d80039", "2a3fb2bf0b5adb7c"},
}};

fs::path golden_folder(std::uint32_t format) { return "tests/store/golden/format-" + std::to_string(format); }

/// One action with the types of event that random play does not record.
void record_rare_events(Game& game) {
    using enum EventType;
    const Amount huge = must(Amount::parse("1.23456789012345678e400"));
    for (const EventType type : {balance_set, earned_set, spent_set})
        game.emit({.type = type, .subject = 2, .amount = huge});
    for (const EventType type : {owned_set, purchased_set, unlocked_set, available_set}) {
        game.emit({.type = type, .subject = 0, .amount = 1});
    }
    for (const EventType type : {generator_locked, flag_cleared, forgotten, learned, began, cancelled, goal_reopened}) {
        game.emit({.type = type, .subject = 0});
    }
    for (const EventType type : {goal_imported, goal_revoked, goal_granted}) {
        game.emit({.type = type, .subject = 1, .amount = type == goal_granted ? 9 : 0});
    }
    game.emit({.type = item_shifted, .ends = Boundary::inner_action, .subject = 1, .object = 1, .amount = 3});
    game.emit({.type = item_shifted, .subject = 1, .object = 1, .amount = -2});
    game.emit({.type = goals_suspended});
    game.emit({.type = goals_resumed});
    game.emit({.type = migrator_ran, .name = game.text("gift")});
    game.end_action();
}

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
            for (const Event& event : events_of(*archive).events) types.insert(event.type);
            CHECK(types.size() == golden.event_types);
        }

        Save save = must(Save::open(original));
        must(save.earn("gold", 1));
        must(save.close());
        CHECK(must(compare_saves(copy / "export.waymark", original)).relation == Relation::file_behind);
        CHECK(must(verify(original)).ok());
    }
    CHECK(goldens.back().event_types == event_type_count);
}

TEST_CASE("write the golden save of this format", "[.write-golden]") {
    const fs::path folder = golden_folder(format_version);
    REQUIRE_FALSE(fs::exists(folder));
    Player player(1);
    play_session(player, folder / "save", 600);

    Committer log = must(open_log(folder / "save"));
    Game game(log.state(), log.open_run());
    record_rare_events(game);
    must(game.perform(accrual("gems", 0.25, game.state().time + 1)));
    Journal journal(std::move(log), false);
    journal.append(game.recorded(), game.open_run());
    must(journal.close());
    must(export_save(folder / "save", folder / "export.waymark"));
}
