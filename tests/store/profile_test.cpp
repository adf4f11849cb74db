#include "store/session/moving.hpp"
#include "tests/store/sharing.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE_METHOD(Dungeon, "shared things reach every slot, and a reward is paid only where it was earned",
                 "[sharing]") {
    const Store store = GENERATE(Store::standard, Store::file);
    {
        Save one = must(slots.open("one", rules(), {.store = store}));
        must(one.note("kills", 120));
        must(one.note("fastest", 90));
        must(one.set_flag("ending_good"));
        must(one.learn("parry"));
        must(one.earn("gold", 7));
        CHECK(one.state().balance("gems") == 5);
    }
    Save two = must(slots.open("two", rules(), {.store = store}));
    std::vector<std::string> heard;
    two.on_goal([&](const Toggle& goal) { heard.push_back(goal.id); });
    const GameState& state = two.state();
    CHECK(heard == std::vector<std::string>{"slayer"});
    CHECK(kills(two) == 120);
    CHECK(state.stat("fastest") == Amount(90));
    CHECK((state.flag("ending_good") && state.knows("parry") && state.flag("hard_mode") &&
           state.generator("pet").unlocked));
    CHECK(state.balance("gems") + state.balance("gold") == 0);
    must(two.note("kills", 3));
    must(two.note("fastest", 80));
    must(two.close());

    const auto path = must(slots.path("two"));
    CHECK(mentions(why(path, "slayer"), R"(It came from the slot "one")"));
    CHECK(mentions(why(path, "ending_good"), R"(It came from the slot "one")"));
    CHECK(mentions(why(path, "kills"), R"(120 came from the slot "one")"));
    CHECK(!mentions(why(path, "fastest"), "It came"));
    CHECK(must(verify(path)).digest == two.state().digest());
    CHECK(must(verify(slots.profile_path())).ok());
    CHECK(must(slots.list()).size() == 2);

    Save one = open("one");
    CHECK(kills(one) == 123);
    CHECK(one.state().stat("fastest") == Amount(80));
    CHECK_FALSE(one.migration().changed);
    const Seq seq = one.state().seq();
    must(one.close());
    CHECK(open("one").state().seq() == seq);
}

TEST_CASE_METHOD(Dungeon, "the profile completes no goal, so the slot that passes the total is paid", "[sharing]") {
    Save profile = must(slots.open_profile(rules()));
    Save one = open("one");
    Save two = open("two");
    must(one.note("kills", 60));
    must(two.note("kills", 60));
    CHECK(kills(profile) == 120);
    CHECK_FALSE(profile.state().completed("slayer"));
    must(two.close());
    two = open("two");
    CHECK(two.state().balance("gems") == 5);
    CHECK(profile.state().completed("slayer"));
    must(one.close());
    CHECK(open("one").state().balance("gems") == 0);
}

TEST_CASE_METHOD(Dungeon, "a note counts once through copies and deletions, also under a rate", "[sharing]") {
    Save one = open("one");
    must(one.set_stat_rate("kills", 1));
    must(one.set_time(10'000));
    must(one.flush());
    must(slots.copy("one", "copy"));
    must(one.set_time(30'000));
    must(one.close());
    Save copy = open("copy");
    CHECK(kills(copy) == 30);
    must(copy.set_time(14'000));
    must(copy.track("kills", 0.5));
    must(copy.close());
    must(slots.remove("copy", Deletion::forever));
    CHECK(kills(open("one")) == 34.5);
    CHECK(kills(open("new")) == 34.5);
}

TEST_CASE_METHOD(Dungeon, "stats that change every frame are given now and then, and all of them by a flush",
                 "[sharing]") {
    Save profile = must(slots.open_profile(rules()));
    Save one = open("one");
    for (GameTime frame = 1; frame <= 3000; ++frame) {
        must(one.set_time(frame * 20));
        must(one.note("kills", 0.01));
    }
    CHECK(kills(profile) >= 27.5);
    CHECK(profile.state().seq() < 120);
    must(one.flush());
    CHECK(kills(profile) == 30);
}

TEST_CASE_METHOD(Dungeon, "nothing takes back what is shared", "[sharing]") {
    Save save = alone(
        "save", Rules::parse(changed({{R"(["gold"])", R"(["gold"], flags = ["*"], stats = ["*"], goals = ["*"])"}})));
    must(save.checkpoint("start"));
    must(save.note("kills", 100));
    must(save.set_flag("ending_bad"));
    must(save.set_number("volume", 3));
    must(save.set_number("zone", 3));
    CHECK(save.set_flag("ending_bad", false).error().code == ErrorCode::not_allowed);
    CHECK(save.note("kills", -1).error().code == ErrorCode::invalid_input);
    CHECK(save.set_stat_rate("kills", -1).error().code == ErrorCode::invalid_input);
    CHECK_FALSE(save.perform_frame(must(save.prepare_frame({{Verb::track, "kills"}})), std::vector<Amount>{-1}));
    must(save.rewind("start"));
    CHECK(save.state().number("volume") == Amount(3));
    CHECK_FALSE(save.state().number("zone"));
    must(save.reset("again"));
    CHECK(kills(save) == 100);
    CHECK((save.state().flag("ending_bad") && save.state().completed("slayer") && !save.state().flag("hard_mode")));
}

TEST_CASE_METHOD(Dungeon, "a rule that makes no sense for shared things says what to write", "[sharing]") {
    const auto [from, to, advice] = GENERATE(table<const char*, const char*, const char*>({
        {R"("min")", R"("last")", R"(Write combine = "sum", "max" or "min")"},
        {R"(["gold"])", R"(["gold"], goals = ["slayer"])", R"(Leave it out of "goals")"},
        {R"(["gold"])", R"(["gold"], flags = ["ending_bad"])", R"(the flag "ending_*" is shared)"},
        {"gives = { gems", "gives = { gold", R"(Give the currency "gold" `rewind = false`)"},
        {"shared = true\n", "shared = true\nkeep = false\n", R"("keep" is ignored)"},
        {"shared = true\n", "shared = true\nrewind = true\n", R"("rewind" is ignored)"},
        {R"(id = "gold")", R"(id = "gold", shared = true)", "in a [[stat]] that has `shared = true`"},
        {R"(id = "volume")", R"(id = "volume", shared = true)", "Set the value in the profile"},
        {"value = [", R"(recipe = [{ id = "r", locks = { knowledge = ["parry"] } }]
value = [)",
         R"(Leave it out of "locks")"},
    }));
    const Rules senseless = Rules::parse(changed({{from, to}}));
    REQUIRE(senseless.warnings().size() == 1);
    INFO(senseless.warnings()[0].message);
    CHECK(mentions(senseless.warnings()[0].message, advice));
    CHECK(senseless.warnings()[0].line > 0);
}

TEST_CASE_METHOD(Dungeon, "a profile that is missing or ruined is rebuilt from the slots and the bin", "[sharing]") {
    must(open("one").note("kills", 10));
    must(open("two").set_flag("ending_bad"));
    must(open("two").note("kills", 1));
    must(slots.remove("two"));
    must(alone("stranger").note("kills", 50));
    const std::filesystem::path copy = slots.profile_path() += ".wm-copy";
    const int mishap = GENERATE(0, 1, 2, 3);
    if (mishap < 2) std::filesystem::remove(slots.profile_path());
    if (mishap == 1) std::filesystem::remove(copy);
    if (mishap >= 2) write_bytes(slots.profile_path(), std::string(999, '?'));
    if (mishap == 3) write_bytes(copy, std::string(999, '?'));

    const Save fresh = open("fresh");
    CHECK(kills(fresh) == 11);
    CHECK(fresh.state().flag("ending_bad"));
    CHECK(fresh.migration().warnings.size() == (mishap == 3 ? 1 : 0));
}

TEST_CASE_METHOD(Dungeon, "a slot plays on where its profile is of no use, and harms no such file", "[sharing]") {
    const auto notes = scratch.write("notes.txt", "Remember to buy more torches for the lower floors.");
    const auto other = scratch / "other";
    must(alone("other", rules({{"dungeon", "castle"}})).close());
    const auto profile = std::array{notes, other, notes / "below"}.at(GENERATE(0, 1, 2));
    Save save = must(Save::open(scratch / "save", rules(), {.profile = profile}));
    REQUIRE(save.migration().warnings.size() == 1);
    CHECK(mentions(save.migration().warnings[0].message, "without the profile"));
    must(save.note("kills", 100));
    must(save.close());
    CHECK(read_bytes(notes).starts_with("Remember"));
    CHECK(kills(must(Save::open(other))) == 0);
}

TEST_CASE_METHOD(Dungeon, "a busy profile is read, and gets what was played meanwhile once it is free", "[sharing]") {
    must(open("one").note("kills", 10));
    {
        const detail::HeldSave by_another_process(slots.profile_path());
        Save two = open("two");
        CHECK(two.migration().warnings.empty());
        CHECK(kills(two) == 10);
        must(two.note("kills", 5));
        must(two.close());
        must(slots.remove("two", Deletion::forever));
    }
    CHECK(kills(open("one")) == 15);
    CHECK(std::filesystem::is_empty(std::filesystem::path(slots.profile_path() += ".wm-aside") / "waiting"));
}

TEST_CASE_METHOD(Dungeon, "the game opens and closes its profile while slots are played", "[sharing]") {
    Save one = open("one");
    must(one.note("kills", 1));
    Save profile = must(Save::open(slots.profile_path(), rules()));
    CHECK(slots.open_profile(rules()).error().code == ErrorCode::in_use);
    must(profile.set_number("volume", 4));
    profile.on_flag([&](const Toggle&) { must(one.close()); });
    must(one.set_flag("ending_good"));
    CHECK(one.note("kills").error().code == ErrorCode::closed);
    one = open("one");
    must(profile.close());
    must(one.note("kills", 1));
    profile = must(slots.open_profile(rules()));
    CHECK(kills(profile) == 2);
    CHECK(profile.state().number("volume") == Amount(4));
}

TEST_CASE_METHOD(Dungeon, "slots on several threads share one profile", "[sharing]") {
    const Rules shared = rules();
    const auto play = [&](const char* slot) {
        for (int session = 0; session < 4; ++session) {
            auto save = slots.open(slot, shared, {.store = Store::file});
            for (int note = 0; save && note < 5; ++note) (void)save->note("kills");
        }
    };
    std::thread other(play, "one");
    play("two");
    other.join();
    CHECK(kills(open("three")) == 40);
}

TEST_CASE_METHOD(Dungeon, "shared things follow renames, and a changed goal stays completed and unpaid", "[sharing]") {
    must(open("old").note("kills", 1));
    must(open("one").note("kills", 99));
    must(open("one").set_flag("ending_good"));
    must(open("one").set_number("volume", 2));
    const Rules update = rules({{R"("1")", R"("2")"},
                                {R"(id = "kills")", R"(id = "slain", was = "kills")"},
                                {R"(stat = "kills", at_least = 100)", R"(stat = "slain", at_least = 500)"},
                                {R"(id = "slayer")", "id = 'hero'\nwas = 'slayer'"},
                                {R"(id = "volume")", R"(id = "sound", was = "volume")"},
                                {R"(id = "ending_*")", R"(id = "end_*", was = "ending_*")"}});
    Save two = open("two", update);
    CHECK((two.state().completed("hero") && two.state().flag("end_good")));
    must(two.note("slain", 7));
    must(two.close());

    Save old = open("old");
    CHECK(kills(old) == 107);
    CHECK((old.state().completed("slayer") && old.state().flag("ending_good")));
    must(old.note("kills", 1));
    must(old.close());
    old = open("old", update);
    CHECK(old.state().stat("slain") == Amount(108));
    CHECK(old.state().completed("hero"));
    CHECK(old.state().balance("gems") == 0);
    CHECK(open("one", update).state().number("sound") == Amount(2));
}

TEST_CASE_METHOD(Dungeon, "an update that shares a sum counts what copies have in common once", "[sharing]") {
    const auto walk = [&](const char* slot, GameTime from, int notes) {
        Save save = open(slot);
        for (int note = 0; note < notes; ++note)
            must(save.perform({.verb = Verb::note, .id = "steps", .amount = 1, .time = from + note}));
    };
    walk("one", 0, 20);
    must(slots.copy("one", "parted"));
    walk("one", 100, 500);
    walk("parted", 200, 7);
    walk("other", 300, 4);
    must(slots.copy("one", "twin"));
    const Rules update = rules({{R"(id = "steps")", R"(id = "steps", shared = true)"}});
    const Migrator gift{
        "gift", [](const MigratorContext& context) {
            const bool walked_far = context.previous_version() == "1" && context.state().time() > 500;
            return std::vector<Action>{{.verb = Verb::note, .id = "steps", .amount = walked_far ? 1000 : 0}};
        }};
    for (const char* slot : {"one", "parted", "other", "twin"})
        must(must(slots.open(slot, update, {.migrators = {gift}})).close());
    CHECK(open("new", update).state().stat("steps") == Amount(1531));
}

TEST_CASE_METHOD(Dungeon, "an update that shares a sum counts no trimmed note twice", "[sharing]") {
    const auto walk = [&](const char* slot, GameTime from, int notes) {
        Save save = open(slot);
        for (int note = 0; note < notes; ++note)
            must(save.perform({.verb = Verb::note, .id = "steps", .amount = 1, .time = from + note}));
    };
    const auto forget = [&](const char* slot) { must(trim(must(slots.path(slot)), 0)); };
    const bool one_first = GENERATE(true, false);
    int expected = 0;
    walk("one", 0, 600);
    SECTION("a trimmed copy is behind") {
        must(slots.copy("one", "two"));
        forget("two");
        walk("one", 1000, 500);
        expected = 1100;
    }
    SECTION("a copy that was trimmed again and again is ahead") {
        must(slots.copy("one", "two"));
        for (int round = 1; round <= 5; ++round) {
            walk("two", GameTime{1000} * round, 101);
            forget("two");
        }
        expected = 1105;
    }
    SECTION("the two parted after the trim") {
        forget("one");
        walk("one", 1000, 8);  // Stretches have 16 notes here, so the 608th starts one.
        must(slots.copy("one", "two"));
        walk("one", 2000, 100);
        walk("two", 3000, 50);
        expected = 758 - 15;
    }
    SECTION("both were trimmed after they parted, and so one side counts up to the 1,023rd note") {
        must(slots.copy("one", "two"));
        walk("one", 1000, 500);
        walk("two", 2000, 450);
        forget("one");
        forget("two");
        expected = 1100 + 27;
    }
    SECTION("they never were one") {
        walk("two", 1000, 300);
        forget("one");
        forget("two");
        expected = 900;
    }
    const Rules update = rules({{R"(id = "steps")", R"(id = "steps", shared = true)"}});
    for (int opening = 0; opening < 4; ++opening) {
        const Save save = open((opening % 2 == 0) == one_first ? "one" : "two", update);
        if (opening > 0) CHECK(save.state().stat("steps") == Amount(expected));
    }
    CHECK(open("new", update).state().stat("steps") == Amount(expected));
    for (const char* slot : {"one", "two"}) CHECK(must(verify(must(slots.path(slot)))).ok());
}

TEST_CASE_METHOD(Dungeon, "the files that end in .waymark carry slots of such names and the profile to another device",
                 "[sharing]") {
    must(open("one").note("kills", 7));
    must(must(slots.open_profile(rules())).set_number("volume", 3));
    must(slots.rename("one", "one.waymark"));
    const Slots away(scratch / "away");
    std::filesystem::create_directory(away.folder());
    for (const auto& entry : std::filesystem::directory_iterator(slots.folder())) {
        if (entry.path().extension() == ".waymark")
            write_bytes(away.folder() / entry.path().filename(), read_bytes(entry.path()));
    }
    REQUIRE(must(away.list()).size() == 1);
    CHECK(must(summarize(must(away.path("one.waymark")))).seq == must(slots.list()).at(0).summary.seq);
    CHECK(must(away.open_profile(rules())).state().number("volume") == Amount(3));
    CHECK(kills(must(away.open("one.waymark", rules()))) == 7);
}

TEST_CASE_METHOD(Dungeon, "a game that shares nothing gets no profile, and no event about one", "[sharing]") {
    const Rules plain = rules_of("stat = [{ id = 'kills' }]");
    must(open("one", plain).note("kills"));
    must(alone("save", plain).note("kills"));
    CHECK_FALSE(std::filesystem::exists(slots.profile_path()));
    CHECK(must(summarize(must(slots.path("one")))).history_hash == must(summarize(scratch / "save")).history_hash);
}
