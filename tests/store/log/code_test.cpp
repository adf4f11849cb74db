// Save codes.
#include "events/codec/code_text.hpp"
#include "tests/store/log/small_game.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("a code of any play gives the same state, events and hash") {
    const Scratch scratch;
    const Rules rules = Rules::parse(quarry_toml);
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        Player player(seed);
        player.play(nullptr, 150);
        if (seed % 2 == 0) player.accrue(nullptr, 5);
        const fs::path whole = scratch.write("whole", player.exported());
        const fs::path pasted = scratch / std::to_string(seed);
        const std::string code = must(export_code(whole));
        CHECK(std::ranges::all_of(code, [](unsigned char one) { return std::isalnum(one) != 0; }));
        must(import_bytes(code, pasted, rules, Keep::undecided, Store::file));
        check_same(whole, pasted);
        CHECK_FALSE(must(Save::open(pasted, rules)).migration().changed);
    }
}

TEST_CASE_METHOD(Orchard, "a code survives a chat, a forum and a text editor") {
    play(path, 20);
    const std::string code = must(export_code(path));
    const auto with = [&](std::string start, std::string_view between, std::size_t every) {
        for (std::size_t at = 0; at < code.size(); at += every) start.append(code, at, every).append(between);
        return start;
    };
    for (const std::string& pasted :
         {with("  ", " ", 5), with("> ", "\r\n> ", 72), with("```\n", "\n", 60) + "```", with("\"", "\u00A0\u200B", 3),
          with("\xEF\xBB\xBF", "\t", 40), with("\xFF\xFE", {"\0", 1}, 1)}) {
        CHECK(must(compare_bytes(pasted, path)).relation == Relation::same);
        CHECK(must(compare_saves(scratch.write("code.txt", pasted), path)).relation == Relation::same);
    }
}

TEST_CASE_METHOD(Orchard, "a code that is spoilt, or not for this game, is refused with the cause") {
    play(other, 20);
    const std::string code = must(export_code(other));
    Save save = open(path);
    trade(save, 3);
    const std::string digest = save.state().digest();
    const auto refusal = [&](const std::string& text, ErrorCode expected) {
        const auto report = save.import_bytes(text, Keep::file);
        CHECK(code_of(report) == expected);
        CHECK(save.state().digest() == digest);
        return report.error().message;
    };
    for (std::size_t length = 6; length < code.size(); length += 5)
        CHECK(mentions(refusal(code.substr(0, length), ErrorCode::damaged), "cut short"));
    for (std::size_t at = 7; at < code.size(); ++at) {
        std::string altered = code;
        altered[at] = altered[at] == 'x' ? 'y' : 'x';
        CHECK(mentions(refusal(altered, ErrorCode::damaged), "changed"));
    }
    CHECK(mentions(refusal(code + "\n" + code, ErrorCode::damaged), "twice"));
    CHECK(mentions(refusal(code + " thanks", ErrorCode::damaged), "other text"));
    CHECK(mentions(refusal(code.substr(3), ErrorCode::invalid_input), "WMcode"));
    CHECK(mentions(refusal("", ErrorCode::invalid_input), "nothing"));
    CHECK(mentions(refusal("WMcode9" + code.substr(7), ErrorCode::newer_format), "newer version"));
    CHECK(
        mentions(refusal(must(open(other, orchard_with("")).export_code()), ErrorCode::newer_game), "update the game"));
    const Rules stranger = Rules::parse("[game]\nid = \"stranger\"\n");
    CHECK(mentions(refusal(must(open(scratch / "third", stranger).export_code()), ErrorCode::other_game), "stranger"));
    // A zstd frame that says that it holds 1 GiB.
    const std::string bomb = detail::code_text({"\x28\xB5\x2F\xFD\xA0\0\0\0\x40\x01\0\0", 12});
    CHECK(mentions(refusal(bomb, ErrorCode::too_large), "16 MiB"));
    CHECK(mentions(import_bytes(code, scratch / "fourth").error().message, "rules"));
    write_bytes(file, code.substr(3));
    CHECK(mentions(import_save(file, scratch / "fourth").error().message, "WMcode"));
    write_bytes(file, "");
    CHECK(mentions(import_save(file, scratch / "fourth").error().message, "it is empty"));
    CHECK_FALSE(fs::exists(scratch / "fourth"));
}

TEST_CASE_METHOD(Orchard, "a code from an older version of the game is migrated as its save would be") {
    {
        Save save = open(other);
        must(save.earn("gold", 900));
        must(save.reset("replant"));
        must(save.earn("gold", 30));
        must(save.spend("gold", 800));
        must(save.set_flag("gate", false));
    }
    std::string toml = orchard_toml + R"(
[[currency]]
id = "seeds"
start = 5
[[goal]]
id = "since"
requires = [{ currency = "gold", measure = "earned", since = "replant", exactly = 30 }]
[[goal]]
id = "peak"
requires = [{ currency = "gold", amount = 930 }]
)";
    toml.replace(toml.find("id = \"combo\""), 12, "id = \"chain\"\nwas = [\"combo\"]");
    const Rules update = Rules::parse(toml);
    Save save = open(path, update);
    must(save.import_bytes(must(export_code(other))));
    CHECK(save.migration().goals_gained.size() == 2);
    CHECK(save.state().digest() == open(other, update).state().digest());
    must(save.close());
    CHECK(must(verify(path)).ok());
}

TEST_CASE_METHOD(Orchard, "a code carries play between two devices, and no checkpoint") {
    Save here = open(path);
    must(here.checkpoint("start"));
    trade(here, 20);
    Save there = open(other);
    CHECK(must(there.import_bytes(must(here.export_code()))).outcome == ImportOutcome::caught_up);
    CHECK(code_of(there.rewind("start")) == ErrorCode::not_found);
    trade(there, 20);
    const ImportReport back = must(here.import_bytes(must(there.export_code())));
    CHECK(back.outcome == ImportOutcome::caught_up);
    CHECK(back.loser.empty());
    CHECK(here.state().digest() == there.state().digest());
    must(here.rewind("start"));
}
