#include <algorithm>
#include <chrono>
#include <map>

#include "projections/text/parse.hpp"
#include "tests/support/command.hpp"
#include "tests/support/process.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view bank_rules = R"(game = { id = "bank", version = "1" }
currency = [{ id = "gold" }]
generator = [{ id = "vault", starts_unlocked = false, starts_available = false }]
goal = [{ id = "rich", requires = [{ currency = "gold", amount = 100 }], unlocks = { generators = ["vault"] } }]
)";

/// A save whose events 3 to 5 are these actions.
struct Bank {
    Scratch scratch;
    Word save = scratch / "save";

    Bank() {
        record(R"({"t":1000,"do":"earn","currency":"gold","amount":60,"why":"=1+1;@x"}
{"t":2000,"do":"spend","currency":"gold","amount":50,"why":"say \"tax\"\u001b[2J"}
{"t":3000,"do":"earn","currency":"gold","amount":30})");
    }
    void record(std::string_view lines) const {
        REQUIRE(run({"record", save, "--rules", scratch.write("rules.toml", bank_rules)}, lines).status == 0);
    }
    /// The output of a command on this save, which must succeed.
    [[nodiscard]] std::string ask(Words words) const {
        words.insert(words.begin() + 1, save);
        const Outcome outcome = run(words);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }
    [[nodiscard]] detail::Node json(Words words) const {
        words.emplace_back("--json");
        return must(detail::parse_json(ask(std::move(words))));
    }
};

std::map<fs::path, std::string> files_in(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        files[entry.path()] = entry.is_regular_file() ? read_bytes(entry.path()) : "";
    }
    return files;
}

TEST_CASE("state shows any event or game time, and progress toward open goals") {
    const Bank bank;
    CHECK(bank.json({"state", "--at", "3"})["currencies"]["gold"]["balance"].text == "60");
    CHECK(bank.json({"state", "--at", "2.5s"})["seq"].text == "4");
    CHECK(bank.ask({"state", "--from-scratch"}) == bank.ask({"state"}));
    CHECK(mentions(bank.ask({"state"}), "gold balance 40 of 100"));
    CHECK(bank.json({"state", "--at", "0"})["seq"].text == "0");

    for (const char* late : {"6", "1h"}) {
        const Outcome outcome = run({"state", bank.save, "--at", late});
        CHECK(outcome.status == 2);
        CHECK(mentions(outcome.err, "the history has 5 events and ends at 0:00:03.000"));
    }
}

TEST_CASE("log filters by type, id, reason and range") {
    const Bank bank;
    CHECK(bank.ask({"log", "--json", "--from", "5"}) ==
          R"({"seq":5,"time":3000,"type":"earned","kind":"currency","id":"gold","amount":"30","balance":"40"})"
          "\n");
    CHECK(bank.json({"log", "--type", "spent"})["seq"].text == "4");
    CHECK(bank.json({"log", "--why", "tax", "--id", "gold"})["seq"].text == "4");
    CHECK(bank.json({"log", "--from", "1001ms", "--to", "2s"})["seq"].text == "4");
    CHECK(bank.json({"log", "--type", "earned", "--last", "1"})["seq"].text == "5");
    CHECK(bank.json({"log", "--to", "4", "--last", "1"})["seq"].text == "4");
    CHECK(bank.ask({"log", "--id", "vault"}).empty());
}

TEST_CASE("a reason can run nothing in a spreadsheet or a terminal") {
    const Bank bank;
    CHECK(bank.ask({"log", "--csv", "--from", "3", "--to", "4"}) == R"(seq,time,type,id,related,amount,balance,value,why
3,1000,earned,"gold",,60,60,,"'=1+1;'@x"
4,2000,spent,"gold",,50,10,,"say ""tax""\u001b[2J"
)");
    CHECK(!mentions(bank.ask({"log"}) + bank.ask({"why", "gold"}), "\x1b"));
}

TEST_CASE("log follows a game until the end of its range") {
    const Bank bank;
    bank.record(R"({"t":4000,"do":"accrue","currency":"gold","amount":1})");
    const Process::Streams streams{bank.scratch.write("in", ""), bank.scratch.write("out", ""),
                                   bank.scratch.write("err", "")};
    Process follower(command_line({"log", bank.save, "--follow", "--to", "7"}), streams);
    REQUIRE(eventually([&] { return !read_bytes(streams.out).empty(); }));
    const Outcome recorded = run({"record", bank.save}, R"({"t":4100,"do":"accrue","currency":"gold","amount":2}
{"do":"spend","currency":"gold","amount":1})");

    REQUIRE(eventually([&] { return follower.has_ended(); }));
    const std::string lines = read_bytes(streams.out);
    CHECK(recorded.status == 0);
    CHECK(mentions(lines, "gold +3 = 43"));
    CHECK(lines == bank.ask({"log"}));
}

TEST_CASE("why explains an earlier moment, also under an id that came later") {
    const Bank bank;
    const auto renamed = bank.scratch.write("next.toml", R"(game = { id = "bank", version = "2" }
currency = [{ id = "coins", was = ["gold"] }, { id = "gems" }])");
    REQUIRE(run({"migrate", bank.save, "--rules", renamed}).status == 0);

    CHECK(mentions(bank.ask({"why", "coins", "--at", "3"}), R"(The currency "gold" is at 60.)"));
    CHECK(mentions(run({"why", bank.save, "gems", "--at", "3"}).err, "did not exist yet"));
}

TEST_CASE("bisect answers no with its exit status") {
    const Bank bank;
    CHECK(bank.json({"bisect", "currency = 'gold', amount = 50"})["until"]["seq"].text == "4");
    CHECK(bank.json({"bisect", "currency = 'gold', amount = 50", "--not"})["seq"].text == "4");
    CHECK(run({"bisect", bank.save, "goal = 'rich'"}).status == 1);
    CHECK(run({"bisect", bank.save, "gold > 5"}).status == 2);
    CHECK(run({"bisect", bank.save, "goal = 'rihc'"}).status == 2);
}

TEST_CASE("a fork can be played on, and diff finds where it parted") {
    const Bank bank;
    const Word fork = bank.scratch / "fork";
    CHECK(bank.json({"fork", fork, "--at", "1s"})["seq"].text == "3");
    CHECK(mentions(bank.ask({"diff", fork}), "The first history goes on from the other"));
    REQUIRE(run({"record", fork}, R"({"do":"earn","currency":"gold","amount":40})").status == 0);

    CHECK(bank.json({"diff", fork})["shared_events"].text == "3");
    CHECK(mentions(bank.ask({"diff", fork}), "+ goals rich"));
    CHECK(mentions(bank.ask({"diff", bank.save}), "The histories are the same"));
}

TEST_CASE("the debugger reads an export as it reads the folder, and changes neither") {
    const Bank bank;
    const Word exported = bank.scratch / "report.waymark";
    REQUIRE(run({"export", bank.save, exported}).status == 0);
    const auto before = files_in(bank.scratch.path());
    const Scratch out;

    const std::vector<Words> questions{{"state"},
                                       {"log"},
                                       {"why", "vault"},
                                       {"diff", "--from", "3"},
                                       {"bisect", "currency = 'gold', amount = 1"},
                                       {"replay", "-o", out / "page.html"}};
    for (Words words : questions) {
        const std::string of_folder = bank.ask(words);
        words.insert(words.begin() + 1, exported);
        CHECK(run(words).out == of_folder);
    }
    CHECK(run({"fork", exported, out / "fork"}).status == 0);
    CHECK(run({"replay", exported, "-o", exported}).status == 2);
    CHECK(run({"replay", bank.save, "-o", bank.save + "/page.html"}).status == 2);
    CHECK(files_in(bank.scratch.path()) == before);
}

// What the page shows is tested in browsers, by store/replay/check.
TEST_CASE("a replay has every event in a few bytes, and merges income only past its limit") {
    const Bank bank;
    std::string lines;
    for (int i = 0; i < 20'000; ++i) {
        lines += R"({"do":"earn","currency":"gold","why":"a steady trickle","amount":0.00)" + std::to_string(i) + "}\n";
    }
    const Word file = bank.scratch / "page.html";
    const auto before = std::stoll(bank.json({"replay", "-o", file})["bytes"].text);
    bank.record(lines);

    const auto whole = bank.json({"replay", "-o", file});
    CHECK(whole["thinning"].children.empty());
    CHECK(whole["events"].text == bank.json({"state"})["seq"].text);
    CHECK(whole["bytes"].text == std::to_string(fs::file_size(file)));
    CHECK(std::stoll(whole["bytes"].text) - before < 20'000LL * 6);

    CHECK(mentions(bank.ask({"replay", "-o", file, "--merge-past", "1000"}), "runs of income are merged"));
    CHECK(mentions(bank.ask({"replay", "-o", file, "--merge-past", "1"}), "Too little of this history"));
    const auto stretch = bank.json({"replay", "-o", file, "--merge-past", "1000", "--from", "12001", "--to", "13000"});
    CHECK(stretch["events"].text == "1000");
    CHECK(stretch["thinning"].children.empty());
}

TEST_CASE("a flood of flags takes a replay no more room than their events") {
    const Scratch scratch;
    const Word save = scratch / "save";
    const Word file = scratch / "page.html";
    const auto chests = scratch.write("rules.toml", std::string(bank_rules) + R"(flag = [{ id = "chest*" }])");
    std::string lines;
    for (int i = 0; i < 9000; ++i) lines += R"({"do":"flag","flag":"chest)" + std::to_string(i) + "\"}\n";
    REQUIRE(run({"record", save, "--rules", chests}, lines).status == 0);

    CHECK(run({"replay", save, "-o", file}).status == 0);
    CHECK(fs::file_size(file) < 200'000 + 9000 * 50);
}

}  // namespace
}  // namespace waymark::test
