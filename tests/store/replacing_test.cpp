#include <atomic>
#include <thread>
#include <waymark/waymark.hpp>

#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE_METHOD(Workshop, "a file of a newer game is refused by name, and replaces nothing") {
    const auto file = scratch / "newer.waymark";
    must(open().close());
    must(export_save(folder, file));
    must(must(Save::open(file, rules("2"))).close());
    const std::string hash = must(summarize(folder)).history_hash;

    const Error refusal = import_save(file, folder, rules(), Keep::restore).error();
    CHECK(refusal.code == ErrorCode::newer_game);
    CHECK(refusal.message.find("newer.waymark") != std::string::npos);
    Save save = open();
    CHECK(save.import_from(file, Keep::restore).error().code == ErrorCode::newer_game);
    must(save.close());
    CHECK(must(summarize(folder)).history_hash == hash);
    CHECK(must(import_save(file, folder, rules("2"))).outcome == ImportOutcome::caught_up);
}

TEST_CASE_METHOD(Workshop, "an open save is replaced and brought back, and no other writer gets in between") {
    const OpenOptions options{.store = GENERATE(Store::standard, Store::file)};
    Save save = must(Save::open(folder, rules(), options));
    must(save.earn("wood", 10));
    must(save.export_to(scratch / "early"));
    must(save.set_time(5000));
    must(save.earn("wood", 90));
    const std::string digest = save.state().digest();

    std::atomic<bool> is_done = false;
    std::atomic<int> intrusions = 0;
    std::thread rival([&] {
        while (!is_done) intrusions += Save::open(folder, rules(), {.create = false}).ok() ? 1 : 0;
    });
    const auto restored = save.import_from(scratch / "early", Keep::restore);
    const std::pair early(save.state().balance("wood"), save.time());
    const auto undone = restored ? save.import_from(restored->loser, Keep::restore) : restored;
    const auto anew = save.start_over();
    is_done = true;
    rival.join();

    CHECK(intrusions == 0);
    CHECK(early == std::pair(Amount(10), GameTime{0}));
    CHECK(must(undone).outcome == ImportOutcome::caught_up);
    CHECK(save.state().balance("wood") == 0);
    CHECK(save.migration().version_after == "1");
    must(save.earn("wood", 1));
    CHECK(save.import_from(must(anew).loser).error().code == ErrorCode::diverged);
    must(save.import_from(must(anew).loser, Keep::restore));
    must(save.close());
    CHECK(open().state().digest() == digest);
    CHECK(must(verify(folder)).ok());
}

TEST_CASE_METHOD(Workshop, "handles and listeners outlast a replacement, though its things are numbered otherwise") {
    const Rules chests = rules_of("game = { id = 'chests' }\nflag = [{ id = 'chest_*' }]");
    Save other = must(Save::open(scratch / "other", chests, {.store = Store::file}));
    for (const char* id : {"chest_c", "chest_b"}) must(other.set_flag(id));
    must(other.set_number("kept", 1));
    must(other.close());
    Save save = must(Save::open(folder, chests, {.store = Store::file}));
    for (const char* id : {"chest_a", "chest_b"}) must(save.set_flag(id));
    for (const char* key : {"gone", "kept"}) must(save.set_number(key, 1));
    const Handle first = must(save.handle(Kind::flag, "chest_a"));
    std::vector<std::string> heard;
    save.on_flag([&](const Toggle& flag) { heard.push_back(flag.id + (flag.on ? " on" : " off")); });
    save.on_value([&](const ValueChange& value) { heard.push_back(value.id); });

    must(save.import_from(scratch / "other", Keep::file));

    CHECK(heard == std::vector<std::string>{"chest_a off", "chest_c on", "gone"});
    CHECK(save.read(Measure::flag, first) == 0);
}

TEST_CASE("a refusal carries each unmet requirement, by the name that the rules give it") {
    const Rules rules = rules_of(R"(game = { id = "tower" }
currency = [{ id = "gold", name = "Gold" }]
flag = [{ id = "met", name = "the keeper's story" }]
generator = [{ id = "mint", starts_unlocked = false }]
goal = [{ id = "rich", requires = [{ currency = "gold", amount = 9 }], unlocks = { generators = ["mint"] } }]
reset = [{ id = "leave", requires = [{ flag = "met" }, { currency = "gold", amount = 1 }, { goal = "rich" }] }])");
    const Scratch scratch;
    Save save = must(Save::open(scratch / "save", rules, {.store = Store::file}));
    must(save.earn("gold", 4));

    const auto unmet = save.reset("leave").error().unmet;
    REQUIRE(unmet->size() == 2);
    CHECK(unmet->front().name == "the keeper's story");
    CHECK(unmet->back().name == "rich");
    const Requirement price = save.buy("mint").error().unmet->at(0);
    CHECK(std::tuple(price.name, price.current, price.needed) == std::tuple("Gold", 4, 9));
    CHECK(save.spend("gold", 5).error().unmet == nullptr);
}
