// What a load menu needs of slots: fields, pictures, renaming and the bin.
#include <waymark/waymark.hpp>

#include "store/session/moving.hpp"
#include "tests/store/log/helpers.hpp"
#include "tests/store/log/support/fragile_disk.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

Rules rules_showing(const std::string& summary) {
    return Rules::parse("game = { id = 'menu', summary = [" + summary + R"(] }
        currency = [{ id = "gold" }]
        generator = [{ id = "drill" }]
        stat = [{ id = "kills/*" }]
        flag = [{ id = "hard" }]
        item = [{ id = "key" }]
        place = [{ id = "camp" }]
        world = { start = "camp" }
        goal = [{ id = "rich", requires = [{ currency = "gold", at_least = 50 }] }])");
}

struct Menu {
    [[nodiscard]] Save open(std::string_view name) const {
        return must(Save::open(must(slots.path(name)), rules, {.store = store}));
    }
    void play(std::string_view name, int gold) const { must(open(name).earn("gold", gold)); }
    [[nodiscard]] Amount gold_in(std::string_view name) const { return open(name).state().balance("gold"); }
    [[nodiscard]] SaveSummary summary() const { return must(slots.list()).at(0).summary; }

    Store store = each_store();
    Scratch scratch;
    Slots slots{scratch / "saves"};
    Rules rules = rules_showing(R"("currency:gold", "value:level", "value:name", "stat:kills/rat", "flag:hard",
                                   "goal:rich", "generator:drill", "item:key", "place")");
};

}  // namespace

TEST_CASE_METHOD(Menu, "a slot's summary has the fields that the rules list, as they were last stored") {
    REQUIRE(rules.warnings().empty());
    Save save = open("main");
    must(save.flush());
    CHECK(summary().field("currency:gold") == "0");
    CHECK(summary().fields.at(1).json == "null");
    CHECK(summary().field("stat:kills/rat").empty());

    must(save.earn("gold", 60));
    must(save.buy("drill", {}));
    must(save.note("kills/rat", 3));
    must(save.perform(Verb::give, "key", 2));
    must(save.perform({.verb = Verb::set, .id = "level", .json = "7"}));
    must(save.perform({.verb = Verb::set, .id = "name", .json = R"("Zoë \"Z\"")"}));
    must(save.accrue("gold", 5));
    GENERATE(true, false) ? must(save.close()) : must(save.flush());
    std::vector<std::string> texts;
    for (const SummaryField& field : summary().fields) texts.push_back(field.text);
    CHECK(texts == std::vector<std::string>{"65", "7", "Zoë \"Z\"", "3", "false", "true", "1", "2", "camp"});
    must(export_save(must(slots.path("main")), scratch / "cloud"));
    CHECK(must(summarize(scratch / "cloud")).field("currency:gold") == "65");
}

TEST_CASE_METHOD(Menu, "a field follows a rate, a rewind and an update, and one that is too long is null") {
    {
        Save save = open("main");
        must(save.checkpoint("start"));
        must(save.earn("gold", 9));
        must(save.rewind("start"));
        must(save.perform({.verb = Verb::rate, .id = "gold", .amount = 2}));
        must(save.perform({.verb = Verb::tick, .time = 10'000}));
        must(save.perform({.verb = Verb::set, .id = "level", .json = '"' + std::string(2900, 'x') + '"'}));
        must(save.perform({.verb = Verb::set, .id = "name", .json = '"' + std::string(100, 'n') + '"'}));
    }
    CHECK(summary().field("currency:gold") == "20");
    CHECK(summary().field("value:level").empty());
    CHECK(summary().field("value:name").size() == 100);
    rules = rules_showing("'flag:hard'");
    (void)open("main");
    REQUIRE(summary().fields.size() == 1);
    CHECK(summary().field("flag:hard") == "false");
}

TEST_CASE("a mistake in game.summary costs that field alone, with a warning") {
    const auto [field, words] = GENERATE(table<std::string, std::string>(
        {{"'currency:glod'", "\"gold\""}, {"'gold'", "\"currency:gold\""}, {"7", "summary field"}}));
    const Rules rules = rules_showing(field + ", 'flag:hard'");
    REQUIRE(rules.warnings().size() == 1);
    CHECK(mentions(rules.warnings()[0].message, words));
    const Scratch scratch;
    must(Slots(scratch.path()).create("main", rules, Store::file));
    CHECK(must(summarize(scratch / "main")).fields.size() == 1);
}

TEST_CASE_METHOD(Menu, "a picture goes wherever its slot goes, and is no part of the history") {
    CHECK(code_of(slots.set_picture("main", "picture")) == ErrorCode::not_found);
    play("main", 5);
    const std::string hash = summary().history_hash;
    {
        const Save save = open("main");
        must(slots.set_picture("main", "first"));
        must(slots.set_picture("main", "second"));
    }
    CHECK(code_of(slots.set_picture("main", std::string(most_picture_bytes + 1, 'x'))) == ErrorCode::invalid_input);
    CHECK(summary().history_hash == hash);
    CHECK(must(verify(must(slots.path("main")))).ok());
    must(slots.copy("main", "copy"));
    must(slots.rename("main", "renamed"));
    must(slots.remove("renamed"));
    CHECK(read_bytes(must(slots.deleted()).at(0).picture) == "second");
    must(slots.restore("renamed"));
    for (const SlotInfo& slot : must(slots.list())) CHECK(read_bytes(slot.picture) == "second");
    must(slots.remove("renamed", Deletion::forever));
    must(slots.set_picture("copy", ""));
    play("renamed", 1);
    for (const SlotInfo& slot : must(slots.list())) CHECK(slot.picture.empty());
}

TEST_CASE_METHOD(Menu, "renaming replaces nothing, and takes along a conflicted copy") {
    play("main", 5);
    play("other", 1);
    CHECK(code_of(slots.rename("main", "other")) == ErrorCode::already_exists);
    CHECK(code_of(slots.rename("absent", "new")) == ErrorCode::not_found);
    {
        const Save save = open("main");
        CHECK(code_of(slots.rename("main", "new")) == ErrorCode::in_use);
    }
    must(slots.rename("main", "main"));
    must(slots.copy("main", "ahead"));
    play("ahead", 2);
    must(export_save(must(slots.path("ahead")), slots.folder() / "main (conflicted copy 2027-01-02)"));
    must(slots.rename("main", "Main"));
    must(slots.rename("Main", "冒険.save"));
    CHECK(must(slots.list()).size() == 3);
    CHECK(gold_in("冒険.save") == 7);
    CHECK(gold_in("main") == 0);
}

TEST_CASE_METHOD(Menu, "deleted slots of one name are told apart, and restored over nothing") {
    for (const int gold : {1, 2, 3}) {
        play("main", gold);
        must(slots.remove("main"));
    }
    CHECK(must(slots.list()).empty());
    const auto deleted = must(slots.deleted());
    REQUIRE(deleted.size() == 3);
    CHECK(deleted[0].summary.field("currency:gold") == "3");
    CHECK(deleted[0].deleted_at > deleted[1].deleted_at);

    must(slots.restore("main"));
    CHECK(gold_in("main") == 3);
    CHECK(code_of(slots.restore(deleted[2].id)) == ErrorCode::already_exists);
    CHECK(code_of(slots.restore(deleted[2].id, "main")) == ErrorCode::already_exists);
    must(slots.restore(deleted[2].id, "oldest"));
    CHECK(gold_in("oldest") == 1);
    must(slots.remove(deleted[1].id, Deletion::forever));
    CHECK(code_of(slots.restore("main")) == ErrorCode::not_found);
    CHECK_FALSE(fs::exists(slots.folder() / ".waymark-bin"));
}

TEST_CASE_METHOD(Menu, "a slot that is deleted for ever leaves nothing") {
    play("main", 5);
    must(slots.set_picture("main", "picture"));
    must(export_save(must(slots.path("main")), slots.folder() / "main (conflicted copy 2027-01-02)"));
    must(slots.remove("main", Deletion::forever));
    CHECK(files_in(slots.folder()).empty());
}

TEST_CASE("a save whose file another program deleted is in the bin once a new game has begun") {
    const Scratch scratch;
    const Slots slots(scratch.path());
    const Rules rules = rules_showing("");
    must(must(Save::open(scratch / "main", rules, {.store = Store::file})).earn("gold", 5));
    fs::remove(scratch / "main");
    must(slots.create("main", rules, Store::file));
    CHECK(must(slots.deleted()).at(0).deleted_at == 0);
    must(slots.restore("main", "old"));
    CHECK(must(Save::open(scratch / "old", rules)).state().balance("gold") == 5);
}

TEST_CASE("a move that a power cut interrupts leaves the whole save under one of its names") {
    using namespace waymark::detail;
    const Store store = each_store();
    const Path from = anchored("/saves/from");
    const Path to = anchored(GENERATE("/saves/to", "/saves/.waymark-bin/from-1/from"));
    for (std::uint64_t changes = 0;; ++changes) {
        INFO(changes);
        FragileDisk disk(changes);
        const Storage storage = disk.storage(tiny_storage(store));
        Player player(1);
        play_session(player, from, 20, storage);
        disk.fail_after(changes);
        const bool is_done = guarded([&] { HeldSave(from, storage).move_to(to); }).ok();
        disk.stop_failing();
        disk.cut_power();
        CHECK(is_taken(*backend_at(is_done || !is_taken(*backend_at(from, storage)) ? to : from, storage)));
        for (const Path& place : {from, to}) {
            if (is_taken(*backend_at(place, storage)))
                CHECK(open_history(place, storage)->head().last.seq == player.events().size());
        }
        if (is_done) break;
    }
}
