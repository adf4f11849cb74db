#include <algorithm>
#include <future>
#include <thread>

#include "store/log/export_file.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/settle.hpp"
#include "tests/store/log/helpers.hpp"
#include "tests/store/log/support/fragile_disk.hpp"
#include "tests/store/log/support/schedule.hpp"

#if WAYMARK_WITH_ROCKSDB
#include "store/backends/rocks/folder.hpp"
#endif

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

TEST_CASE("whenever the disk fails or the power goes, the save has all that was flushed") {
    const Store store = each_store();
    const std::uint64_t seed = GENERATE(range(1, 301), 48666);
    INFO("to run it again: soak 1 " << seed << (store == Store::file ? " file" : " folder"));
    must(run_schedule(seed, store));
}

#if WAYMARK_WITH_ROCKSDB
TEST_CASE("a save survives a power cut in folders that an earlier, failed creation made") {
    FragileDisk disk(GENERATE(range(0, 8)));
    const Storage storage = disk.storage(tiny_storage());
    disk.make_folder("/games");
    disk.make_folder("/games/save");
    Player player(1);
    play_session(player, "/games/save", 3, storage);
    disk.cut_power();
    CHECK(same_events(events_of(*open_history("/games/save", storage)), player.events()));
}

TEST_CASE("a repair that finds nothing to do is not undone by a power cut") {
    FragileDisk disk(GENERATE(range(0, 8)));
    const Folder folder("/save", disk.storage(tiny_storage()));
    Player player(1);
    play_session(player, folder.root(), 3, folder.storage());
    // As an earlier repair leaves it, if it is killed just after renaming the new witness into place.
    disk.rename(folder.witness(), folder.witness_draft());
    disk.sync_folder(folder.root());
    disk.rename(folder.witness_draft(), folder.witness());
    CHECK_FALSE(repair_save(folder).repaired());
    disk.cut_power();
    CHECK(examine(folder).ok());
}

TEST_CASE("after an interrupted import and the loss of the witness, a repair gives one whole history") {
    const bool plays_on = GENERATE(false, true);
    Player other(2);
    other.play(nullptr, 150);
    const StoredHistory file = other.history();
    int with_two_histories = 0;
    bool finished = false;
    for (std::uint64_t changes = 0; !finished; ++changes) {
        INFO("interrupted after " << changes << " changes");
        FragileDisk disk(changes);
        const Folder folder("/save", disk.storage(tiny_storage()));
        Player player(1);
        play_session(player, folder.root(), 20, folder.storage());
        disk.fail_after(changes);
        (void)guarded([&] { return import_history(file, folder, Keep::file); });
        finished = !disk.has_failed();
        disk.stop_failing();
        if (folder.generations().size() < 2) continue;
        ++with_two_histories;

        const auto held = [&] { return events_of(*open_history(folder.root(), folder.storage())); };
        if (plays_on) {
            if (!same_events(held(), player.events())) player = other;
            const auto journal = player.open(folder.root(), folder.storage());
            player.play(journal.get(), 5);
            must(journal->flush());
            disk.fail_after(0);  // So it never closes.
        }
        disk.stop_failing();
        disk.remove(folder.witness());
        CHECK(repair_save(folder).complete);
        CHECK(same_events(held(), plays_on ? player.events() : other.events()));
    }
    CHECK(with_two_histories > 5);
}

TEST_CASE("RocksDB's manifest is never appended to, so a power cut cannot tear it") {
    FragileDisk disk(1);
    Player player(1);
    const Folder folder("/save", disk.storage(tiny_storage()));
    const auto journal = player.open(folder.root(), folder.storage());
    player.play(journal.get(), 5);
    must(journal->flush());
    const auto entries = disk.list(folder.log(1));
    const auto manifest = std::ranges::find_if(entries, [](auto& entry) { return entry.name.starts_with("MANIFEST"); });
    const auto file = disk.open(folder.log(1) / manifest->name, Access::read);
    const std::uint64_t size = file->size();
    must(journal->close());
    CHECK(file->size() == size);
}
#endif

TEST_CASE("on a full disk play goes on, and when space returns everything is written once", "[threads]") {
    FragileDisk disk(1);
    Storage storage = disk.storage(tiny_storage(each_store()));
    storage.writer_thread = true;
    Player player(1);
    const auto journal = player.open("/save", storage);
    player.play(journal.get(), 50);
    must(journal->flush());
    const Seq durable = player.state().seq;

    disk.fail_after(0);
    for (int i = 0; i < 3; ++i) {
        player.play(journal.get(), 50);
        CHECK(code_of(journal->flush()) == ErrorCode::io);
        CHECK(journal->failing());
        CHECK(journal->health().durable == durable);
    }
    CHECK(code_of(journal->close()) == ErrorCode::io);

    disk.stop_failing();
    REQUIRE(eventually([&] { return !journal->failing(); }));
    CHECK(journal->health().durable == player.state().seq);
    must(journal->close());
    CHECK(same_events(events_of(*open_history("/save", storage)), player.events()));
    CHECK(examine(*backend_at("/save", storage)).ok());
}

TEST_CASE("an interrupted export leaves the old file or the new one") {
    Player player(2);
    player.play(nullptr, 20);
    const std::string old_file = player.exported();
    const Scratch scratch;
    play_session(player, scratch / "save", 100);
    const auto history = open_history(scratch / "save");
    must(export_save(scratch / "save", scratch / "new"));
    const std::string new_file = read_bytes(scratch / "new");

    bool finished = false;
    for (std::uint64_t changes = 0; !finished; ++changes) {
        FragileDisk disk(changes);
        replace_file(disk, "/cloud", "/draft", [&](File& file) { file.write(0, old_file); });
        disk.fail_after(changes);
        finished = guarded([&] { export_history(*history, "/cloud", disk); }).ok();
        disk.cut_power();
        const std::string found = disk.open("/cloud", Access::read)->read(0, 1'000'000);
        REQUIRE((found == new_file || (!finished && found == old_file)));
    }
}

TEST_CASE("a reader beside a busy writer gets a true prefix", "[threads]") {
    const Scratch scratch;
    const auto save = scratch / "save";
    Player player(3);
    play_session(player, save, 1, tiny_storage(each_store()));
    Player foreseen = player;
    constexpr int sessions = 25;
    constexpr int actions = 70;
    foreseen.play(nullptr, sessions * actions);
    const EventBatch truth = foreseen.events();

    // Every close retires a write-ahead log, and some merge tables.
    std::atomic<bool> done = false;
    Status written;
    const std::future<void> writer = std::async(std::launch::async, [&] {
        written = guarded([&] {
            for (int i = 0; i < sessions; ++i) play_session(player, save, actions);
        });
        done = true;
    });
    for (Seq seen = 0, round = 0; !done; ++round) {
        if (round % 4 == 1) REQUIRE(must(verify(save)).problems == std::vector<std::string>{});
        if (round % 4 == 3) must(export_save(save, scratch / "export"));
        const auto archive = must(Archive::open(round % 4 == 3 ? scratch / "export" : save));
        REQUIRE(archive->sealed_seq() >= seen);
        seen = archive->sealed_seq();
        REQUIRE(same_events(first_events(events_of(*archive), seen), first_events(truth, seen)));
    }
    writer.wait();
    must(written);
}
