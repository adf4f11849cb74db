#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

struct Camp {
    Scratch scratch;
    Save save = must(Save::open(scratch / "save", rules_of(R"(
currency = [{ id = "wood" }]
stat = [{ id = "kills_*" }, { id = "best", combine = "max" }]
flag = [{ id = "seen_*" }]
item = [{ id = "lamp", installable = true }]
world = { start = "camp" }
place = [{ id = "camp", region = "hill" }, { id = "cave", region = "hill" }]
)")));
    std::vector<std::string> heard;

    void listen_to_the_world(Hear hear) {
        save.on_place([this](const PlaceChange& place) { heard.push_back("at " + place.id); }, hear);
        save.on_value([this](const ValueChange& value) { heard.push_back((value.exists ? "+" : "-") + value.id); },
                      hear);
        save.on_item(
            [this](const ItemChange& item) {
                heard.push_back(item.id + " " + std::to_string(item.carried) + (item.installed ? " installed" : ""));
            },
            hear);
    }
};

}  // namespace

TEST_CASE_METHOD(Camp, "a handle acts and reads as its id does, through rewinds") {
    const Handle wood = must(save.handle(Kind::currency, "wood"));
    CHECK(must(save.handle(Kind::currency, "wood")) == wood);
    must(save.checkpoint("start"));
    must(save.perform(Verb::accrue, wood, 5));
    CHECK(save.perform(Verb::spend, wood, 6).error().code == ErrorCode::insufficient);
    CHECK(save.read(Measure::balance, wood) == 5);
    must(save.rewind("start"));
    must(save.perform(Verb::earn, wood, 2));
    CHECK(save.read(Measure::earned, wood) == 2);
}

TEST_CASE_METHOD(Camp, "a family member has a handle before the save has met it") {
    const Handle rats = must(save.handle(Kind::stat, "kills_rat"));
    const Handle seen = must(save.handle(Kind::flag, "seen_cave"));
    CHECK(save.read(Measure::stat, rats) == 0);
    CHECK(save.read(Measure::flag, seen) == 0);
    CHECK_FALSE(save.read(Measure::stat, must(save.handle(Kind::stat, "best"))));
    must(save.note("kills_bat"));
    must(save.perform(Verb::note, rats, 3));
    must(save.perform(Verb::track, rats, 4));
    must(save.set_flag("seen_cave"));
    CHECK(save.read(Measure::stat, rats) == 7);
    CHECK(save.read(Measure::flag, seen) == 1);
    CHECK(save.state().stat("kills_bat") == 1);
}

TEST_CASE_METHOD(Camp, "a handle that does not fit is refused") {
    const Handle lamp = must(save.handle(Kind::item, "lamp"));
    const Seq before = save.state().seq();
    CHECK(save.handle(Kind::currency, "wod").error().code == ErrorCode::unknown_id);
    CHECK(save.handle(static_cast<Kind>(99), "wood").error().code == ErrorCode::invalid_input);
    CHECK(save.perform(Verb::earn, lamp, 1).error().code == ErrorCode::invalid_input);
    CHECK(save.perform(Verb::earn, Handle{99}, 1).error().code == ErrorCode::invalid_input);
    CHECK(save.perform(static_cast<Verb>(99), lamp, 1).error().code == ErrorCode::invalid_input);
    CHECK(save.perform(Verb::give, lamp, 1.5).error().code == ErrorCode::invalid_input);
    CHECK(save.perform(Verb::set, "name", 1).error().code == ErrorCode::invalid_input);
    CHECK_FALSE(save.read(Measure::balance, lamp));
    CHECK_FALSE(save.read(Measure::any, Handle::none));
    CHECK(save.state().seq() == before);
}

TEST_CASE_METHOD(Camp, "values, the place and items are signalled, by a rewind too") {
    must(save.checkpoint("start"));
    listen_to_the_world(Hear::from_now);
    must(save.perform(Verb::go, "cave"));
    must(save.perform(Verb::give, "lamp", 2));
    must(save.perform(Verb::install, "lamp"));
    must(save.set_text("name", "Ash"));
    CHECK(std::exchange(heard, {}) == std::vector<std::string>{"at cave", "lamp 2", "lamp 1 installed", "+name"});
    must(save.rewind("start"));
    CHECK(heard == std::vector<std::string>{"at camp", "lamp 0", "-name"});
}

TEST_CASE_METHOD(Camp, "a late listener can be told of the values, the place and the items") {
    must(save.perform(Verb::go, "cave"));
    must(save.perform(Verb::give, "lamp"));
    must(save.set_number("volume", 3));
    listen_to_the_world(Hear::everything);
    CHECK(heard == std::vector<std::string>{"at cave", "+volume", "lamp 1"});
}
