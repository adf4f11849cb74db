#include <algorithm>
#include <thread>
#include <waymark/waymark.hpp>

#include "tests/store/log/helpers.hpp"
#include "tests/support/command.hpp"
#include "tests/support/process.hpp"

using namespace waymark;
using namespace waymark::test;
using Clock = std::chrono::steady_clock;

namespace {

struct Run {
    std::string output;
    bool killed;
};

/// Runs the command and, `patience` after it has begun to change the files in `scratch`, kills it.
/// `worked` is set to how long it ran from that change on.
Run run_for(const Scratch& scratch, const Words& words, Clock::duration patience, Clock::duration& worked) {
    const Process::Streams streams{scratch.write("in", ""), scratch.write("out", ""), scratch.write("err", "")};
    const FolderWatch changes(scratch.path());
    Process command(command_line(words), streams);
    REQUIRE(changes.wait());
    const auto start = Clock::now();
    while (!command.has_ended() && Clock::now() - start < patience) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    command.kill();
    const bool killed = command.wait() == Process::killed;
    worked = Clock::now() - start;
    return {read_bytes(streams.out), killed};
}

/// Kills the command twelve times between its first change to a file and its end, each time on what `prepare` has set
/// up, and calls `check` with what it had printed. A run that ends by itself does not count.
void kill_throughout(const Scratch& scratch, const Words& words, const std::function<void()>& prepare,
                     const std::function<void(const std::string&)>& check) {
    Clock::duration whole{};
    prepare();
    REQUIRE_FALSE(run_for(scratch, words, std::chrono::minutes(1), whole).killed);
    constexpr int wanted = 12;
    int kills = 0;
    for (int attempt = 0; attempt < 10 * wanted && kills < wanted; ++attempt) {
        prepare();
        Clock::duration worked{};
        const Run run = run_for(scratch, words, whole * kills / wanted, worked);
        if (run.killed) {
            ++kills;
        } else {
            whole = std::min(worked, whole * 9 / 10);
        }
        check(run.output);
    }
    CHECK(kills == wanted);
}

std::string hash_of(const fs::path& save) {
    const VerifyReport report = must(verify(save));
    REQUIRE(report.problems == std::vector<std::string>{});
    return report.summary.history_hash;
}

std::string purchases(int count) {
    std::string lines;
    for (int i = 0; i < count; ++i)
        lines += R"({"do": "buy", "generator": "drill", "cost": {"gold": 0.001}})"
                 "\n";
    return lines;
}

}  // namespace

TEST_CASE("killed while creating or committing, a save has whole actions and all that were acknowledged") {
    const Scratch scratch;
    const auto save = scratch / "save";
    const auto rules = scratch.write("rules.toml", quarry_toml);
    const Store store = each_store();
    const auto actions = scratch.write("actions", purchases(GENERATE(0, 200)));
    kill_throughout(
        scratch,
        {"record", save, actions, "--rules", rules, "--ack", "--store", store == Store::file ? "file" : "folder"},
        [&] { remove_save(save); },
        [&](const std::string& acknowledged) {
            const Save reopened = must(Save::open(save, Rules::load(rules), {.store = store}));
            const std::int64_t owned = reopened.state().generator("drill").owned;
            CHECK(owned >= std::ranges::count(acknowledged, '\n'));
            CHECK(reopened.state().currency("gold").spent == Amount(owned) / 1000);
            hash_of(save);
        });
}

TEST_CASE("killed while migrating, importing or repairing, a save is wholly old or wholly new") {
    const Scratch scratch;
    const auto original = scratch / "original";
    const auto save = scratch / "save";
    Player player(1);
    const Store store = each_store();
    play_session(player, original, 300, tiny_storage(store));
    const std::string old_hash = hash_of(original);
    Words words;
    std::function<void()> prepare = [&] { copy_save(original, save); };
    std::function<void()> mend = [] {};

    SECTION("migrating") {
        const std::string goal = "[[goal]]\nid = 'new'\nrequires = [{ currency = 'dust', amount = 1 }]\n";
        words = {"migrate", save, "--rules", scratch.write("rules.toml", quarry_toml + goal)};
    }
    SECTION("importing") {
        if (GENERATE(false, true)) player = Player(2);
        player.play(nullptr, 500);
        words = {"import", scratch.write("file", player.exported()), save, "--keep", "file"};
    }
    SECTION("repairing") {
        const bool cut = GENERATE(false, true);
        if (store == Store::folder) fs::remove(original / (cut ? "witness" : "log-1/CURRENT"));
        if (store == Store::file) cut ? fs::resize_file(original, 100) : void(fs::remove(original));
        words = {"repair", save};
        mend = [&] { CHECK(must(repair(save)).complete); };
    }
    prepare();
    REQUIRE(run(words).status == 0);
    const std::string new_hash = hash_of(save);
    kill_throughout(scratch, words, prepare, [&](const std::string& /*output*/) {
        mend();
        const std::string found = hash_of(save);
        CHECK((found == old_hash || found == new_hash));
        CHECK(run(words).status == 0);
        CHECK(hash_of(save) == new_hash);
    });
}
