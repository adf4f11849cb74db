#include "tests/store/sharing.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE_METHOD(Dungeon, "a receipt is paid once, through rewinds and reopening", "[sharing]") {
    Save save = alone("save");
    must(save.checkpoint("before"));
    must(buy_gems(save, "order-17"));
    must(save.rewind("before"));
    must(save.close());
    save = alone("save");
    const Seq seq = save.state().seq();
    CHECK(buy_gems(save, "order-17").error().code == ErrorCode::already_exists);
    CHECK(mentions(buy_gems(save, "order-18", "gold").error().message, R"(give the currency "gold" `rewind = false`)"));
    CHECK(save.redeem("order-18", {{.verb = Verb::buy, .id = "pet"}}).error().code == ErrorCode::not_allowed);
    CHECK(save.redeem("order-18", {{.verb = Verb::spend, .id = "gems", .amount = 501}}).error().code ==
          ErrorCode::insufficient);
    CHECK_FALSE(buy_gems(save, ""));
    CHECK(save.state().seq() == seq);
    CHECK((save.state().redeemed("order-17") && !save.state().redeemed("order-18")));

    const auto line = [&](std::string_view json) {
        const auto action = Action::parse(json);
        return action ? save.perform(*action) : action.error();
    };
    must(line(R"({"do":"accrue","currency":"gems","amount":1,"receipt":19})"));
    CHECK_FALSE(line(R"({"do":"group","actions":[{"do":"earn","currency":"gold","amount":1},
                        {"do":"earn","currency":"gems","amount":1,"receipt":"19"}]})"));
    CHECK_FALSE(line(R"({"do":"group","actions":[{"do":"earn","currency":"gems","amount":1,"receipt":"20"},
                        {"do":"spend","currency":"gold","amount":1}]})"));
    CHECK_FALSE(save.state().redeemed("20"));
    CHECK_FALSE(line(R"({"do":"earn","currency":"gems","amount":1,"reciept":"19"})"));
    CHECK_FALSE(line(R"({"do":"earn","currency":"gems","amount":1,"receipt":""})"));
    CHECK(save.state().balance("gems") == 501);
    must(save.close());
    CHECK(must(verify(scratch / "save")).ok());
}

TEST_CASE_METHOD(Dungeon, "the side that wins a fork gains the other's achievements, rewards and purchases",
                 "[sharing]") {
    must(alone("desk").note("kills", 40));
    must(export_save(scratch / "desk", scratch / "phone"));
    {
        Save phone = alone("phone");
        must(phone.note("kills", 60));
        must(buy_gems(phone, "both"));
        must(buy_gems(phone, "phone"));
        must(phone.earn("gold", 1));
        Save desk = alone("desk");
        must(desk.note("kills", 5));
        must(buy_gems(desk, "both"));
        must(desk.set_flag("ending_bad"));
        must(desk.earn("gold", 2));
    }
    const auto keep = GENERATE(Keep::save, Keep::file, Keep::restore, Keep::undecided);
    if (keep == Keep::undecided) {
        must(export_save(scratch / "phone", scratch / "desk (Ana's conflicted copy 2027-01-02)"));
    } else {
        must(import_save(scratch / "phone", scratch / "desk", keep));
    }
    Save desk = alone("desk");
    const auto check_joined = [&] {
        CHECK(kills(desk) == 105);
        CHECK((desk.state().completed("slayer") && desk.state().flag("ending_bad")));
        CHECK(desk.state().balance("gems") == 1005);
    };
    check_joined();
    CHECK(desk.state().balance("gold") == (keep == Keep::save || keep == Keep::undecided ? 2 : 1));
    if (keep == Keep::undecided) CHECK(mentions(why(scratch / "desk", "slayer"), "Ana's conflicted copy"));
    for (const Keep again : {Keep::save, Keep::file}) {
        must(desk.import_from(scratch / "phone", again));
        check_joined();
    }
    must(desk.start_over());
    check_joined();
    CHECK(desk.state().balance("gold") == 0);
    must(desk.close());
    CHECK(must(verify(scratch / "desk")).ok());
}

TEST_CASE_METHOD(Dungeon, "a winner on older rules keeps what only the update knows, and is paid when it updates",
                 "[sharing]") {
    const Rules update =
        rules({{R"("1")", R"("2")"},
               {R"({ id = "gold" })", R"({ id = "gold" }, { id = "stars", rewind = false })"},
               {R"(id = "steps")", R"(id = "steps", shared = true)"},
               {"[[goal]]",
                "[[goal]]\nid = 'walker'\nshared = true\ngives = { stars = 1 }\n"
                "requires = [{ stat = 'steps', at_least = 50 }, { currency = 'gold', amount = 1 }]\n[[goal]]"}});
    must(alone("old").note("steps", 30));
    must(export_save(scratch / "old", scratch / "new"));
    must(alone("old").note("steps", 4));
    {
        Save newer = alone("new", update);
        must(newer.note("steps", 20));
        must(newer.earn("gold", 1));
        must(buy_gems(newer, "order", "stars"));
    }
    GENERATE(true, false) ? must(import_save(scratch / "new", scratch / "old", Keep::save))
                          : (must(import_save(scratch / "old", scratch / "new", Keep::file)),
                             must(import_save(scratch / "new", scratch / "old")));
    CHECK_FALSE(alone("old").state().redeemed("order"));
    for (int opening = 0; opening < 2; ++opening) {
        const Save updated = alone("old", update);
        CHECK(updated.state().completed("walker"));
        CHECK(updated.state().stat("steps") == Amount(54));
        CHECK(updated.state().balance("stars") == 501);
    }
    CHECK(must(verify(scratch / "old")).ok());
}

TEST_CASE_METHOD(Dungeon, "a reward that an opening paid outlasts later play from another device", "[sharing]") {
    namespace fs = std::filesystem;
    const Rules update = rules({{R"("1")", R"("2")"}, {"at_least = 100", "at_least = 20"}});
    const fs::path slot = must(slots.path("one"));
    must(open("one").note("kills", 30));
    must(export_save(slot, scratch / "away"));
    CHECK(open("one", update).state().balance("gems") == 5);

    const bool is_paid_there = GENERATE(false, true);
    must(alone("away", is_paid_there ? update : rules()).earn("gold", 7));
    SECTION("it is imported") { CHECK(must(import_save(scratch / "away", slot)).outcome == ImportOutcome::caught_up); }
    SECTION("it replaces the file") { write_bytes(slot, read_bytes(scratch / "away")); }
    SECTION("it is a conflicted copy") {
        write_bytes(fs::path(slot) += " (conflicted copy)", read_bytes(scratch / "away"));
    }
    if (is_paid_there) {
        must(repair(slot));
        CHECK(must(summarize(slot)).history_hash == must(summarize(scratch / "away")).history_hash);
    }
    for (int opening = 0; opening < 2; ++opening) {
        const Save save = open("one", update);
        CHECK(save.repair_report().forks.empty());
        CHECK(save.state().balance("gold") == 7);
        CHECK(save.state().balance("gems") == 5);
    }
    CHECK(must(verify(slot)).ok());
}

TEST_CASE_METHOD(Dungeon, "two profiles are joined without asking, settings included", "[sharing]") {
    const Slots away(scratch / "away");
    const auto set = [](const Slots& where, std::string_view key, int number) {
        must(must(where.open_profile(rules())).set_number(key, number));
    };
    must(open("one").note("kills", 10));
    set(slots, "gamma", 1);
    must(import_save(slots.profile_path(), away.profile_path(), Keep::undecided, Store::file));
    must(open("one").note("kills", 1));
    must(must(away.open("one", rules())).note("kills", 2));
    set(slots, "volume", 3);
    set(away, "volume", 9);
    set(away, "gamma", 2);

    if (GENERATE(true, false)) {
        CHECK(must(import_save(away.profile_path(), slots.profile_path())).outcome == ImportOutcome::joined);
        CHECK(must(import_save(slots.profile_path(), away.profile_path())).outcome == ImportOutcome::caught_up);
    } else {
        must(export_save(away.profile_path(),
                         slots.folder() / ".profile.sync-conflict-20270102-030405-ABCDEFG.waymark"));
    }
    const Save profile = must(slots.open_profile(rules()));
    CHECK(profile.repair_report().forks.empty());
    CHECK(kills(profile) == 13);
    CHECK(profile.state().number("volume") == Amount(3));
    CHECK(profile.state().number("gamma") == Amount(2));
    CHECK(mentions(why(slots.profile_path(), "kills"), "on another device"));
}

TEST_CASE_METHOD(Dungeon, "a trimmed save and a save code still count each note and each receipt once", "[sharing]") {
    Save desk = alone("desk");
    must(desk.note("kills", 40));
    must(buy_gems(desk, "early"));
    must(desk.export_to(scratch / "phone"));
    Save phone = alone("phone");
    must(phone.note("kills", 60));
    must(buy_gems(phone, "late"));
    must(desk.note("kills", 5));
    must(desk.trim(0));

    must(desk.import_bytes(must(phone.export_code()), GENERATE(Keep::save, Keep::file)));
    CHECK(kills(desk) == 105);
    CHECK(desk.state().balance("gems") == 1005);
    CHECK(buy_gems(desk, "early").error().code == ErrorCode::already_exists);
    must(desk.close());
    CHECK(must(verify(scratch / "desk")).ok());
    CHECK(mentions(why(scratch / "desk", "kills"), "from the other side of a fork"));
}
