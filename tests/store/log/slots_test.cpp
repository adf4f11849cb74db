#include <waymark/waymark.hpp>

#include "store/platform/files.hpp"
#include "tests/store/log/helpers.hpp"
#include "tests/support/process.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("slots are created, copied, listed and deleted, in any script") {
    const Scratch scratch;
    const Slots slots(scratch / "my saves");
    const Rules rules = Rules::parse(quarry_toml);
    CHECK(must(slots.list()).empty());
    const Store store = each_store();
    must(slots.create("冒険 1", rules, store));
    CHECK(code_of(slots.create("冒険 1", rules)) == ErrorCode::already_exists);
    {
        Save save = must(Save::open(must(slots.path("冒険 1")), rules));
        save.set_time(9000);
        must(save.earn("gold", 100));
        must(save.flush());
        must(slots.copy("冒険 1", "نسخة"));
        CHECK(code_of(slots.remove("冒険 1")) == ErrorCode::in_use);
    }
    CHECK(code_of(slots.copy("冒険 1", "نسخة")) == ErrorCode::already_exists);
    CHECK(code_of(slots.copy("absent", "other")) == ErrorCode::not_found);

    const auto listed = must(slots.list());
    REQUIRE(listed.size() == 2);
    for (const SlotInfo& slot : listed) {
        CHECK(slot.summary.game_version == "1.0");
        CHECK(slot.summary.play_time == 9000);
        CHECK(slot.summary.chapters_completed == 1);
        CHECK(slot.summary.chapters_total == 2);
        CHECK(slot.summary.chapter_name == "Tycoon");
        CHECK(slot.summary.last_played > 1'700'000'000'000);
    }
    must(slots.remove("冒険 1", Deletion::forever));
    CHECK(must(Save::open(must(slots.path("نسخة")))).state().balance("gold") == 105);
    CHECK(std::distance(fs::directory_iterator(slots.folder()), {}) == (store == Store::file ? 2 : 1));
}

TEST_CASE("a damaged slot is listed with its problem, and other folders are left alone") {
    const Scratch scratch;
    const Slots slots(scratch.path());
    must(slots.create("broken", Rules::parse(quarry_toml), each_store()));
    for (const auto& file : files_of(scratch / "broken"))
        write_bytes(home_of(scratch / "broken") / file.first, "noise");
    scratch.write("empty.txt", "");
    scratch.write("screenshots/1.png", "picture");
    const auto listed = must(slots.list());
    REQUIRE(listed.size() == 1);
    CHECK(listed[0].problem->code == ErrorCode::damaged);
    CHECK(code_of(slots.remove("screenshots")) == ErrorCode::not_found);
    must(slots.remove("broken"));
    CHECK(must(slots.deleted()).at(0).problem->code == ErrorCode::damaged);
    must(slots.empty_bin());
    CHECK(files_in(scratch.path()).size() == 2);
}

TEST_CASE("a slot's name cannot leave its folder") {
    using namespace std::string_literals;
    const Scratch scratch;
    const Rules rules = Rules::parse(quarry_toml);
    must(Slots(scratch.path()).create("outside", rules));
    const Slots slots(scratch / "slots");
    must(slots.create("inside", rules));
    const std::string link = make_link(scratch / "outside", scratch / "slots/link") ? "link" : "C:outside";
    const auto before = files_in(scratch.path());
    for (const std::string& name : {""s, "."s, ".."s, "../outside"s, (scratch / "outside").string(), "a/b"s, "..\\b"s,
                                    "a\0b"s, "a\nb"s, "\xff"s, link, "inside.wm-copy"s, std::string(201, 'x')}) {
        INFO(name);
        CHECK(code_of(slots.create(name, rules)) == ErrorCode::invalid_input);
        CHECK(code_of(slots.copy("inside", name)) == ErrorCode::invalid_input);
        CHECK(code_of(slots.remove(name)) == ErrorCode::invalid_input);
        CHECK(code_of(slots.rename("inside", name)) == ErrorCode::invalid_input);
        CHECK(code_of(slots.set_picture(name, "picture")) == ErrorCode::invalid_input);
        CHECK_FALSE(slots.remove(name, Deletion::forever));
        CHECK(code_of(slots.restore(name)) == ErrorCode::not_found);
    }
    CHECK(files_in(scratch.path()) == before);
}

TEST_CASE("a name that Windows cannot hold is refused there with the reason, and works elsewhere") {
    const Scratch scratch;
    const Slots slots(scratch.path());
    const Rules rules = Rules::parse(quarry_toml);
    const std::map<std::string, std::string> reasons{
        {"CON", "device"},        {"nul.save", "device"}, {"Aux .1", "device"}, {"com1", "device"},
        {"LPT²", "device"},       {"a:b", "none of"},     {"why?", "none of"},  {"end.", "the end"},
        {"a.WM-old", "replaced"}, {"end ", "the end"}};
    for (const auto& [name, reason] : reasons) {
        INFO(name);
        const Status made = slots.create(name, rules, Store::file);
        REQUIRE(made.ok() == !on_windows);
        if (!made) CHECK(mentions(made.error().message, reason));
    }
    for (const char* name : {"console", "COM10", "a.con"}) must(slots.create(name, rules, Store::file));
    CHECK(must(slots.list()).size() == 3 + (on_windows ? 0 : reasons.size()));
}

TEST_CASE("a save may lie deeper than 260 characters") {
    const Scratch scratch;
    const fs::path top = scratch / std::string(150, 'a');
    const Slots slots(top / std::string(150, 'b'));
    must(slots.create("one", Rules::parse(quarry_toml), Store::file));
    must(slots.copy("one", "two"));
    must(export_save(must(slots.path("two")), slots.folder() / "three"));
    CHECK(must(slots.list()).size() == 3);
    detail::remove_tree(detail::system_disk(), top);
    CHECK_FALSE(fs::exists(top));
}

TEST_CASE("where names ignore case, a slot that is opened in another case stays one slot") {
    const Scratch scratch;
    const Slots slots(scratch.path());
    must(slots.create("Première", Rules::parse(quarry_toml), Store::file));
    const bool ignores_case = fs::exists(scratch / "première");
    auto save = must(Save::open(must(slots.path("première")), Rules::parse(quarry_toml), {.store = Store::file}));
    must(save.earn("gold", 1));
    must(save.flush());
    CHECK(must(slots.list()).size() == (ignores_case ? 1 : 2));
    must(save.close());
    must(slots.remove("première"));
    CHECK(must(slots.list()).size() == (ignores_case ? 0 : 1));
}

#ifndef __APPLE__
TEST_CASE("a game's slots are in the usual data folder, whatever its id") {
    const Scratch scratch;
    const char* variable = on_windows ? "LOCALAPPDATA" : "XDG_DATA_HOME";
    set_variable(variable, scratch.path());
    CHECK(must(Slots::of_game("quarry")).folder() == scratch / "waymark/quarry");
    CHECK(must(Slots::of_game("../up")).folder() == scratch / "waymark/%2e.%2fup");
    CHECK(code_of(Slots::of_game("")) == ErrorCode::invalid_input);
    for (const char* id : {"con", "studio:game", "wait..."}) {
        const Slots slots = must(Slots::of_game(id));
        CHECK((slots.folder().filename() == id) == !on_windows);
        must(slots.create("one", Rules::parse(quarry_toml), Store::file));
    }
    set_variable(variable, {});
}
#endif
