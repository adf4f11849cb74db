#include <algorithm>
#include <cstdlib>

#include "projections/text/parse.hpp"
#include "tests/support/command.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;
using detail::Node;

namespace {

std::string pond(const std::string& version, int fish_needed) {
    return "game = { id = 'pond', version = '" + version +
           "' }\ncurrency = [{ id = 'fish' }]\nflag = [{ id = 'boat' }]\n" +
           "goal = [{ id = 'haul', chapter = true, unlocks.flags = ['boat'], requires = [{ currency = 'fish', amount "
           "= " +
           std::to_string(fish_needed) + " }] }]\n";
}

std::string catches(int fish) { return R"({"do":"earn","currency":"fish","amount":)" + std::to_string(fish) + "}\n"; }

struct Pond {
    Scratch scratch;
    Word save = scratch / "save";
    Word rules = scratch.write("rules.toml", pond("1.0", 10));

    static Node state_of(const std::string& folder) {
        return must(detail::parse_json(run({"state", folder, "--json"}).out));
    }
    [[nodiscard]] std::string balance() const { return state_of(save)["currencies"]["fish"]["balance"].text; }

    /// Runs the command in the scratch folder, through a shell. It must fail.
    void fail_in_shell(const std::string& words) const {
        const std::filesystem::path before = std::filesystem::current_path();
        const std::string command = std::filesystem::absolute(command_path()).make_preferred().string();
        std::filesystem::current_path(scratch.path());
        const int status = std::system(('"' + command + "\" " + words).c_str());
        std::filesystem::current_path(before);
        REQUIRE(status != 0);
    }

    Word player(const std::string& name, int fish) {
        REQUIRE(run({"record", scratch / name, "--rules", rules}, catches(fish)).status == 0);
        return scratch / name;
    }
};

}  // namespace

TEST_CASE_METHOD(Pond, "record stops at the first bad or refused line, names it, and keeps those before") {
    const std::string bad =
        GENERATE(R"({"do":"spend","currency":"fish","amount":9})", R"({"do":"earn","currency":"fsh","amount":1})",
                 R"({"do":"earn","currency":"fish","amount":-1})", "{not json");
    const Word actions = scratch.write("play.jsonl", catches(1) + "\n" + bad + "\n" + catches(2));
    const Outcome stopped = run({"record", save, "--rules", rules, actions});
    CHECK(stopped.status == 1);
    CHECK(mentions(stopped.err, "play.jsonl:3:"));
    CHECK(balance() == "1");

    CHECK(run({"record", save, "--keep-going", actions}).status == 1);
    CHECK(balance() == "4");
}

TEST_CASE_METHOD(Pond, "record --ack prints only the numbers of the lines that are on disk") {
    const Outcome outcome =
        run({"record", save, "--rules", rules, "--ack", "--keep-going", "-"}, catches(1) + "?\n" + catches(20));
    CHECK(outcome.out == "1\n3\n");
}

TEST_CASE_METHOD(Pond, "record without rules completes goals by the save's own copy, and creates nothing") {
    CHECK(run({"record", save}, catches(1)).status == 2);
    CHECK(run({"record", save, "--rules", rules, scratch / "missing.jsonl"}).status == 2);
    CHECK_FALSE(std::filesystem::exists(save));
    player("save", 1);
    CHECK(mentions(run({"record", save}, catches(9)).out, "completed: haul"));
}

TEST_CASE_METHOD(Pond, "control characters in ids reach no terminal") {
    player("save", 1);
    const Outcome outcome = run({"record", save}, R"({"do":"flag","flag":"\u001b[2J\u009b"})");
    CHECK(mentions(outcome.err, R"(\u001b[2J\u009b)"));
}

TEST_CASE_METHOD(Pond, "a dry run surveys every save, passes over a bad one, and writes nothing") {
    const Word next = scratch.write("next.toml", pond("1.1", 20));
    const Words saves{player("a", 5), player("b", 15), scratch.write("junk", "?"), player("c", 25)};
    const Outcome outcome =
        run({"migrate", saves[0], saves[1], saves[2], saves[3], "--rules", next, "--dry-run", "--json"});
    CHECK(outcome.status != 0);
    CHECK(std::ranges::count(outcome.out, '\n') == 4);
    CHECK(
        mentions(outcome.out,
                 R"(b","goals_gained":[],"goals_lost":["haul"],"unlocked":[],"chapters_before":1,"chapters_after":0)"));
    CHECK(mentions(outcome.err, "chapter haul: 0 gain it, 1 lose it"));
    CHECK(state_of(saves[1])["game"]["version"].text == "1.0");

    CHECK(run({"migrate", saves[0], saves[3], "--rules", next, "--dry-run", "--fail-on-loss"}).status == 0);
    CHECK(run({"migrate", saves[1], "--rules", next, "--dry-run", "--fail-on-loss"}).status == 1);
}

TEST_CASE_METHOD(Pond, "migrating appends once, and refuses older or unreadable rules") {
    player("save", 5);
    const std::string log_before = run({"log", save, "--json"}).out;
    const Word next = scratch.write("next.toml", pond("1.1", 5));
    CHECK(mentions(run({"migrate", save, "--rules", next}).out, "unlocked flag boat"));
    const std::string log_after = run({"log", save, "--json"}).out;
    CHECK(log_after.starts_with(log_before));

    CHECK(mentions(run({"migrate", save, "--rules", next}).out, "up to date"));
    CHECK(run({"migrate", save, "--rules", rules}).status == 1);
    CHECK(run({"migrate", save, "--rules", scratch / "missing.toml"}).status == 2);
    CHECK(run({"log", save, "--json"}).out == log_after);
    CHECK(run({"migrate", save, "--rules", rules, "--allow-downgrade"}).status == 0);
}

TEST_CASE("migrating with a profile gives it what the update shares") {
    const Scratch scratch;
    const Word profile = scratch / "profile";
    const Words saves{scratch / "one", scratch / "two"};
    const Word before = scratch.write("1.toml", "game = { id = 'g' }\nstat = [{ id = 'kills' }]");
    const Word next = scratch.write("2.toml", "game = { id = 'g' }\nstat = [{ id = 'kills', shared = true }]");
    REQUIRE(run({"record", saves[0], "--rules", before}, R"({"do":"note","stat":"kills","amount":300})").status == 0);
    REQUIRE(run({"record", saves[1], "--rules", before}, R"({"do":"note","stat":"kills","amount":41})").status == 0);
    CHECK(run({"migrate", saves[0], "--rules", next, "--profile", profile, "--dry-run"}).status == 2);
    CHECK(run({"migrate", saves[0], saves[1], "--rules", next, "--profile", profile}).status == 0);
    CHECK(mentions(run({"state", profile, "--json"}).out, R"("kills":"341")"));
}

TEST_CASE_METHOD(Pond, "import starts a save from an old JSON one, reports what it left out, and replaces nothing") {
    const Word old = scratch.write("old.dat", R"({"catch": {"m": 1.2, "e": 1}, "volume": 3})");
    const Word map = scratch.write("map.toml", "currencies.fish.balance = '/catch'");
    CHECK(mentions(run({"import", old, save}).err, "--map"));
    CHECK(run({"import", scratch / "missing.json", save, "--rules", rules, "--map", map}).status == 2);
    CHECK(run({"import", old, save, "--rules", rules, "--map", map, "--keep", "file"}).status == 2);
    CHECK_FALSE(std::filesystem::exists(save));

    const Outcome outcome = run({"import", old, save, "--rules", rules, "--map", map});
    CHECK(outcome.status == 0);
    CHECK(mentions(outcome.err, "/volume"));
    CHECK(balance() == "12");
    CHECK(run({"import", old, save, "--rules", rules, "--map", map}).status == 2);
}

#if WAYMARK_WITH_ROCKSDB
TEST_CASE_METHOD(Pond, "an old save is imported over what a killed import or a file manager left") {
    const Word old = scratch.write("old.json", R"({"catch": 12})");
    const Word map = scratch.write("map.toml", "currencies.fish = '/catch'");
    std::filesystem::create_directory(save);
    scratch.write(std::string("save/") + GENERATE("witness.new", ".DS_Store"), "?");
    CHECK(run({"import", old, save, "--rules", rules, "--map", map}).status == 0);
    CHECK(balance() == "12");
}
#endif

TEST_CASE_METHOD(Pond, "a save that is named twice is migrated once") {
    player("save", 5);
    const Word alias = make_link(save, scratch / "latest") ? scratch / "latest" : scratch / "SAVE";
    const Word next = scratch.write("next.toml", pond("1.1", 5));
    const Outcome outcome = run({"migrate", alias, save, save + "/", "--rules", next});
    CHECK(outcome.status == 0);
    CHECK(mentions(outcome.out, "1 migrated, 2 up to date"));
}

TEST_CASE_METHOD(Pond, "a failed migration names its save, even one whose name is a word of the message") {
    player("save", 1);
    scratch.write("lake.toml", "game = { id = 'lake' }");
    fail_in_shell("migrate save --rules lake.toml 2>errors");
    CHECK(read_bytes(scratch / "errors").starts_with("error: save: "));
}

#ifndef _WIN32
TEST_CASE_METHOD(Pond, "what is printed to a closed stream does not land in the save") {
    if (GENERATE(false, true)) REQUIRE(run({"record", save, "--rules", rules, "--store", "file"}).status == 0);
    player("save", 1);
    scratch.write("play.jsonl", catches(1) + R"({"do":"learn","knowledge":"stray words"})" + "\n" + catches(1));
    fail_in_shell("record save --ack --keep-going <play.jsonl >&- 2>&-");
    CHECK(balance() == "3");
    std::filesystem::remove(scratch / "play.jsonl");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
        if (entry.is_regular_file()) CHECK_FALSE(mentions(read_bytes(entry.path()), "stray words"));
    }
    CHECK(run({"verify", save}).status == 0);
}
#endif

TEST_CASE_METHOD(Pond, "a game without a version is named without one") {
    const auto unversioned = [&](const std::string& more) {
        return scratch.write("bare.toml", "game = { id = 'pond' }\n" + more);
    };
    REQUIRE(run({"record", save, "--rules", unversioned("")}).status == 0);
    CHECK(mentions(run({"record", save, "--rules", unversioned("flag = [{ id = 'a' }]")}).out, "to the new rules\n"));
    CHECK(run({"state", save}).out.starts_with("pond, after event"));
    CHECK(mentions(run({"migrate", save, "--rules", rules}).out, "no version -> 1.0"));
}

TEST_CASE("every command has help with examples, and bad usage exits with 2") {
    for (const char* command : {"record", "state",      "log",  "migrate", "verify",  "repair", "export", "import",
                                "slots",  "from-godot", "init", "check",   "compile", "ways",   "map",    "ghost",
                                "hint",   "why",        "diff", "bisect",  "fork",    "replay"}) {
        const std::string help = run({command, "--help"}).out;
        CHECK(mentions(help, std::string("waymark ") + command + " [OPTIONS]"));
        CHECK(mentions(help, "Examples:"));
        CHECK(run({command, "--no-such-flag"}).status == 2);
    }
    CHECK(run({"--version"}).out.starts_with("waymark "));
    CHECK(run({}).status == 2);
    CHECK(run({"help"}).out == run({"--help"}).out);
    CHECK(mentions(run({"help", "state"}).out, "waymark state [OPTIONS]"));
    CHECK(mentions(run({"show", "state"}).err, R"(unknown command "show")"));
    CHECK(mentions(run({"verfy", "my.save"}).err, R"(did you mean "verify"?)"));
}
