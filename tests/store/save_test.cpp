#include <waymark/waymark.hpp>

#include "store/log/archive.hpp"
#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

std::map<std::string, std::string> files_in(const std::filesystem::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path().string()] = read_bytes(entry.path());
    }
    return files;
}

}  // namespace

TEST_CASE_METHOD(Workshop, "a preview reports what opening will, beside an open save, and writes nothing") {
    Save save = open();
    must(save.accrue("wood", 30));
    must(save.flush());
    const Migrator gift{"gift", [](const MigratorContext&) { return std::vector<Action>{{Verb::earn, "wood", 5}}; }};
    const OpenOptions options{.migrators = {gift}};
    const MigrationReport preview = must(preview_migration(folder, rules("2", 20), options));
    CHECK(preview.goals_gained.at(0).id == "saw");
    CHECK(preview.migrators_run == std::vector<std::string>{"gift"});
    must(save.close());

    must(export_save(folder, scratch / "file"));
    const auto files = files_in(scratch.path());
    CHECK(must(preview_migration(scratch / "file", rules("2", 20), options)).to_json() == preview.to_json());
    CHECK(!must(preview_migration(folder, rules())).changed);
    CHECK(preview_migration(folder, rules("0")).error().code == ErrorCode::newer_game);
    CHECK(preview_migration(scratch / "none", rules()).error().code == ErrorCode::not_found);
    CHECK(files_in(scratch.path()) == files);
    CHECK(must(Save::open(folder, rules("2", 20), options)).migration().to_json() == preview.to_json());
}

TEST_CASE_METHOD(Workshop, "a save in memory is locked, migrated, listed and exported like a file") {
    folder = ":memory:/workshop/first";
    Save save = open();
    must(save.earn("wood", 30));
    CHECK(Save::open(folder, rules()).error().code == ErrorCode::in_use);
    must(save.export_to(scratch / "file"));
    must(save.close());
    CHECK(must(Save::open(scratch / "file")).state().balance("wood") == 30);
    CHECK(open("2", 20).state().completed("saw"));
    CHECK(must(verify(folder)).problems.empty());

    const Slots slots(folder.parent_path());
    must(slots.copy("first", "second"));
    must(slots.remove("first"));
    CHECK(must(slots.list()).at(0).name == "second");
    CHECK(open().migration().created);
    CHECK(files_in(scratch.path()).size() == 1);
}

TEST_CASE_METHOD(Workshop,
                 "bytes come back from a snapshot and from the history, and a group passes over the same ones") {
    std::string bytes(5000, '\0');
    Save save = open();
    must(save.store("map", bytes));
    bytes[4000] = '\xff';
    const Action change{.verb = Verb::store, .id = "map", .bytes = bytes};
    const Seq before = save.state().seq();
    must(save.group({change, change}));
    CHECK(save.state().seq() == before + 2);
    must(save.close());
    CHECK(open().state().packed("map")->bytes == bytes);
    CHECK(must(verify(folder)).problems.empty());
}

TEST_CASE_METHOD(Workshop, "a goal's progress is signalled when its numbers move, until it is completed") {
    Save save = open();
    std::vector<double> heard;
    save.on_progress([&](const ProgressChange& change) { heard.push_back(change.id == "saw" ? change.fraction : -1); });
    for (const int wood : {10, 0, 15, 25, 5}) must(save.accrue("wood", wood));
    must(save.set_flag("lit"));
    must(save.reset("fire"));
    CHECK(heard == std::vector<double>{0.2, 0.5, 1, 0});
}

TEST_CASE_METHOD(Workshop, "a time past the clock's limit is refused, and the clock goes on") {
    Save save = open();
    const auto code_of = [](const Status& status) { return status ? std::optional<ErrorCode>() : status.error().code; };
    must(save.set_time(1000));
    const std::string before = save.state().to_json();
    for (const GameTime time : {GameTime{1} << 53, std::numeric_limits<GameTime>::max()}) {
        CHECK(code_of(save.set_time(time)) == ErrorCode::too_large);
        for (const Verb verb : {Verb::earn, Verb::accrue, Verb::tick, Verb::group})
            CHECK(code_of(save.perform({.verb = verb, .id = "wood", .amount = 1, .time = time})) ==
                  ErrorCode::too_large);
        CHECK(code_of(save.perform({.verb = Verb::rewind, .time = time, .seq = 1})) == ErrorCode::too_large);
    }
    CHECK(save.state().to_json() == before);
    CHECK(save.time() == 1000);
    must(save.set_time(2000));
    CHECK(save.time() == 2000);
}

TEST_CASE_METHOD(Workshop, "a goal that an update took back is still paid after a restart") {
    const auto with_bar = [](const std::string& bar) {
        return Rules::parse(
            "game = { id = 'mill' }\ncurrency = [{ id = 'gems' }]\nstat = [{ id = 'sacks' }]\ngoal = [{ id = 'miller', "
            "gives = { gems = 10 }, requires = { stat = 'sacks', at_least = " +
            bar + " } }]");
    };
    must(must(Save::open(folder, with_bar("5"))).note("sacks", 5));
    CHECK(must(Save::open(folder, with_bar("8"))).migration().goals_lost.size() == 1);
    CHECK(must(verify(folder)).ok());
    Save save = must(Save::open(folder, with_bar("8")));
    CHECK_FALSE(save.migration().changed);
    must(save.note("sacks", 3));
    CHECK(save.state().completed("miller"));
    CHECK(save.state().balance("gems") == 10);
}

TEST_CASE_METHOD(Workshop, "everything a game records is there after reopening") {
    std::string before;
    {
        Save save = open();
        save.set_time(1500);
        must(save.earn("wood", 60, "chop"));
        must(save.buy("saw", {{"wood", 20}}, 2));
        must(save.spend("wood", 0.5));
        must(save.learn("joinery"));
        must(save.set_flag("lit"));
        must(save.set_number("best", 17));
        must(save.set_text("name", "Åsa"));
        must(save.set_json("bag", "[1, {\"b\": null}]"));
        must(save.accrue("wood", 0.25));
        before = save.state().to_json();
    }
    const Save save = open();
    CHECK(save.state().to_json() == before);
    CHECK(save.state().balance("wood") == 39.75);
    CHECK(save.time() == 1500);
    CHECK_FALSE(save.migration().changed);
}

TEST_CASE_METHOD(Workshop, "neither a flush nor a restart cuts a run of income") {
    Save save = open();
    must(save.accrue("wood", 1));
    const Seq seq = save.state().seq();
    must(save.flush());
    must(save.accrue("wood", 1));
    must(save.close());
    save = open();
    must(save.accrue("wood", 1));
    CHECK(save.state().seq() == seq);
    CHECK(save.state().balance("wood") == 3);
}

TEST_CASE_METHOD(Workshop, "a copy of the state keeps its moment, and a closed save can still be read") {
    Save save = open();
    const GameState earlier = save.state();
    must(save.earn("wood", 1));
    must(save.close());
    CHECK(earlier.balance("wood") == 0);
    CHECK(save.state().balance("wood") == 1);
    CHECK(save.earn("wood", 1).error().code == ErrorCode::closed);
}

TEST_CASE_METHOD(Workshop, "without usable rules no save is made") {
    const auto save = Save::open(folder, Rules::load(scratch / "missing.toml"));
    CHECK(mentions(save.error().message, "missing.toml"));
    CHECK(Save::open(folder).error().code == ErrorCode::not_found);
    CHECK(Save::open(folder, rules(), {.create = false}).error().code == ErrorCode::not_found);
    CHECK_FALSE(std::filesystem::exists(folder));
}

TEST_CASE_METHOD(Workshop, "unusable rules cost no progress: goals wait, and catch up from history") {
    must(open().earn("wood", 10));
    const Rules broken =
        GENERATE(Rules::load("no/such/file.toml"), Rules::parse("[[goal"), Rules::parse("[game]"), Rules::parse(""));
    {
        Save save = must(Save::open(folder, broken));
        REQUIRE(save.migration().warnings.size() == 1);
        must(save.earn("wood", 40));
        must(save.spend("wood", 45));
        CHECK_FALSE(save.state().completed("saw"));
    }
    const Save save = open();
    CHECK(save.migration().goals_gained.at(0).id == "saw");
    CHECK(save.state().generator("saw").unlocked);
    CHECK(save.state().balance("wood") == 5);
}

TEST_CASE_METHOD(Workshop, "a save that is turned down keeps its bytes") {
    must(open("2").earn("wood", 10));
    const auto before = files_in(scratch.path());
    const auto failing = [](const MigratorContext&) -> Result<std::vector<Action>> {
        throw std::runtime_error("oops");
    };
    const auto refused = [](const MigratorContext&) -> Result<std::vector<Action>> {
        return std::vector<Action>{{Verb::earn, "wood", 1}, {Verb::spend, "wood", 99}};
    };
    CHECK(Save::open(folder, rules("1")).error().code == ErrorCode::newer_game);
    CHECK(Save::open(folder, rules_of("game = { id = 'other' }")).error().code == ErrorCode::other_game);
    CHECK(mentions(Save::open(folder, rules("3"), {.migrators = {{"m", failing}}}).error().message, "oops"));
    CHECK(Save::open(folder, rules("3"), {.migrators = {{"m", refused}}}).error().code == ErrorCode::migrator_failed);
    CHECK(Save::open(folder, rules("3"), {.migrators = {{"m", refused}, {"m", refused}}}).error().code ==
          ErrorCode::invalid_input);
    CHECK(files_in(scratch.path()) == before);
}

TEST_CASE_METHOD(Workshop, "migrators run once each, in order, on the state and the history") {
    {
        Save save = open();
        must(save.earn("wood", 60));
        must(save.buy("saw", {{"wood", 25}}));
        must(save.spend("wood", 5));
        must(save.accrue("wood", 2));
    }
    const Rules next =
        rules_of("game = { id = 'workshop', version = '2' }\ncurrency = [{ id = 'planks', was = ['wood'] }]");
    const auto refund = [](const MigratorContext& save) -> Result<std::vector<Action>> {
        CHECK(save.previous_version() == "1");
        CHECK(save.state().generator("saw").owned == 1);
        std::vector<Action> actions;
        save.for_each_event([&](const PastEvent& event) {
            if (event.type == "spent" && event.related == "saw")
                actions.push_back({Verb::earn, std::string(event.id), event.amount});
        });
        return actions;
    };
    const auto doubling = [](const MigratorContext& save) -> Result<std::vector<Action>> {
        return std::vector<Action>{{Verb::accrue, "planks", save.state().balance("planks")}};
    };
    const OpenOptions options{.migrators = {{"refund_saws", refund}, {"double", doubling}}};
    Seq first_event_of_migration = must(Save::open(folder)).state().seq() + 1;
    CHECK(must(Save::open(folder, next, options)).migration().migrators_run ==
          std::vector<std::string>{"refund_saws", "double"});

    const Save again = must(Save::open(folder, next, options));
    CHECK_FALSE(again.migration().changed);
    CHECK(again.state().balance("planks") == 114);
    // The whole migration is one action.
    CHECK(must(must(detail::Archive::open(folder))->state_at(first_event_of_migration)).seq == again.state().seq());
}

TEST_CASE_METHOD(Workshop, "a game's old save is imported on the first launch only") {
    const OpenOptions options{.old_save = OldSave{scratch.write("old.json", R"({"logs": 70, "volume": 3})"),
                                                  scratch.write("map.toml", "currencies.wood.balance = '/logs'")}};
    {
        Save save = must(Save::open(folder, rules(), options));
        CHECK(save.migration().imported);
        CHECK(save.migration().fields_left_out == std::vector<std::string>{"/volume"});
        CHECK(save.state().completed("saw"));
        must(save.spend("wood", 1));
    }
    CHECK(must(Save::open(folder, rules(), options)).state().balance("wood") == 69);
}
