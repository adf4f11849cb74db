// When commits are synced, and what a crash or a power cut then costs.
#include <thread>
#include <waymark/save.hpp>

#include "tests/store/log/helpers.hpp"
#include "tests/store/log/support/fragile_disk.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

/// A session on a disk that counts its syncs.
struct QuietSession {
    explicit QuietSession(std::int64_t income_sync_ms = 3'600'000)
        : storage(disk.storage({each_store(), income_sync_ms})) {
        storage.writer_thread = false;
        play_session(player, save, 20, storage);
        Committer log = must(open_log(save, storage));
        log.prepare();
        journal.emplace(std::move(log), false);
        syncs_at_start = disk.syncs();
    }

    [[nodiscard]] std::uint64_t syncs() const { return disk.syncs() - syncs_at_start; }
    [[nodiscard]] EventBatch stored() const { return events_of(*open_history(save, storage)); }
    void write_income(int commits) {
        for (; commits > 0; --commits) {
            player.accrue(&*journal, 5);
            must(journal->write_out());
        }
    }

    FragileDisk disk{1};
    Path save = "/fragile/save";
    Storage storage;
    Player player{1};
    std::optional<Journal> journal;
    std::uint64_t syncs_at_start = 0;
};

}  // namespace

TEST_CASE("the first flush of a prepared save is one sync") {
    QuietSession session;
    session.player.play(&*session.journal, 3);
    must(session.journal->flush());
    CHECK(session.syncs() == 1);
}

TEST_CASE("income reaches the system at each commit, and the disk with the next flush or ordinary action") {
    QuietSession session;
    const Seq durable = session.journal->health().durable;
    session.write_income(100);
    CHECK(session.syncs() == 0);
    CHECK(session.journal->health().durable == durable);
    CHECK(same_events(session.stored(), session.player.events()));

    SECTION("a flush") { must(session.journal->flush()); }
    SECTION("an action") {
        must(session.player.perform(&*session.journal, {.verb = Verb::flag, .id = "chest_1"}));
        must(session.journal->write_out());
    }
    SECTION("income that completes a goal") {
        must(session.player.perform(&*session.journal, accrual("gems", Amount(1).scaled(400), 0)));
        must(session.journal->write_out());
    }
    CHECK(session.syncs() == 1);
    CHECK(session.journal->health().durable == session.player.state().seq);
    session.disk.fail_after(0);
    session.journal.reset();
    session.disk.stop_failing();
    session.disk.cut_power();
    CHECK(same_events(session.stored(), session.player.events()));
}

TEST_CASE("with no interval, income is synced at each commit") {
    QuietSession session(0);
    session.write_income(7);
    CHECK(session.syncs() == 7);
}

TEST_CASE("a writer that has gone to sleep syncs the income it holds, and wakes for the next action", "[threads]") {
    const Scratch scratch;
    Save save = must(Save::open(scratch / "save", Rules::parse(quarry_toml),
                                {.store = Store::file, .income_sync_interval = std::chrono::seconds(3)}));
    const auto wait_until_durable = [&] {
        REQUIRE(eventually([&] { return save.health().durable == save.state().seq(); }));
    };
    must(save.accrue("dust", 1));
    wait_until_durable();
    must(save.earn("dust", 2));
    wait_until_durable();
    CHECK(must(open_history(scratch / "save")->state_at(save.state().seq())).currencies[2].balance == 3);
}

TEST_CASE("opening to play and closing again leaves the history's files as they were") {
    const Scratch scratch;
    const Rules rules = Rules::parse(quarry_toml);
    const auto save = scratch / "save";
    must(must(Save::open(save, rules, {.store = each_store()})).close());
    const auto outside_rocksdb = [&] {
        auto files = files_of(save);
        std::erase_if(files, [](const auto& file) { return file.first.starts_with("log-"); });
        return files;
    };
    const auto before = outside_rocksdb();
    for (int launch = 0; launch < 20; ++launch) must(must(Save::open(save, rules)).close());
    CHECK(outside_rocksdb() == before);
    CHECK(files_of(save).size() < 20);
    CHECK(must(verify(save)).ok());
    CHECK(code_of(Save::open(save, rules, {.income_sync_interval = std::chrono::seconds(-1)})) ==
          ErrorCode::invalid_input);
}
