#include <sys/stat.h>

#include <thread>
#include <waymark/save.hpp>

#include "store/log/new_history.hpp"
#include "tests/store/log/helpers.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

std::uint64_t allocated(const fs::path& folder) {
    std::uint64_t bytes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
#ifdef _WIN32
        if (entry.is_regular_file()) bytes += entry.file_size();
#else
        struct stat found{};
        if (::stat(entry.path().c_str(), &found) == 0) bytes += found.st_blocks * 512;
#endif
    }
    return bytes;
}

}  // namespace

TEST_CASE("a save reopens to the same events and state, session after session") {
    const Scratch scratch;
    const auto save = scratch / "no such/parent yet/セーブ 1";
    const Storage storage = tiny_storage(each_store());
    Player player(GENERATE(1, 2, 3));
    for (const int actions : {0, 1, 3, 200, 0, 40, 5}) {
        play_session(player, save, actions, storage);
        check_holds(save, player);
        const Committer log = must(open_log(save));
        CHECK(digest_of(log.state()) == digest_of(player.state()));
        CHECK(log.open_run().size() == player.state().seq - player.sealed_seq());
    }
}

TEST_CASE("every moment is the same from a snapshot as from scratch") {
    const Scratch scratch;
    Player player(4);
    play_session(player, scratch / "save", 500, tiny_storage(each_store()));
    const auto archive = must(Archive::open(scratch / "save"));
    const EventBatch all = player.events();
    std::set<Seq> snapshots;
    for (Seq seq = 1; seq <= all.size(); ++seq) snapshots.insert(must(archive->snapshot(seq)).seq);
    REQUIRE(snapshots.size() > 4);

    State state;
    for (const Event& event : all.events) {
        REQUIRE(apply(state, event, all.texts));
        if (event.ends != Boundary::action) continue;
        REQUIRE(digest_of(must(archive->state_at(state.seq))) == digest_of(state));
        Seq expected = 0;
        for (const Seq seq : snapshots) {
            if (seq > 0 && all.events[seq - 1].time <= state.time) expected = seq;
        }
        REQUIRE(must(archive->snapshot(~Seq{0}, state.time)).seq == expected);
    }
}

TEST_CASE("neither flushing nor reopening cuts the open run") {
    const Scratch scratch;
    Player player(5);
    const Seq start = player.sealed_seq();
    for (GameTime time = 0; time < 900; time += 300) {
        const auto journal = player.open(scratch / "save");
        must(player.perform(journal.get(), accrual("gems", 1, time)));
        must(journal->flush());
        must(player.perform(journal.get(), accrual("gems", 1, time + 100)));
    }
    const auto archive = must(Archive::open(scratch / "save"));
    CHECK(archive->sealed_seq() == start);
    const EventBatch run = events_of(*archive, start);
    REQUIRE(run.size() == 1);
    CHECK(run.events[0].total == 6);
}

TEST_CASE("opening and closing with nothing appended changes no byte") {
    const Scratch scratch;
    Player player(6);
    play_session(player, scratch / "save", 50, tiny_storage(each_store()));
    const auto before = files_in(scratch.path());
    play_session(player, scratch / "save", 0);
    check_holds(scratch / "save", player);
    CHECK(files_in(scratch.path()) == before);
}

TEST_CASE("a save is only created where nothing else is") {
    const Scratch scratch;
    scratch.write("photos/cat.png", "cat");
    const Rules rules = Rules::parse(quarry_toml);
    CHECK(code_of(Save::open(scratch / "photos", rules)) == ErrorCode::already_exists);
    CHECK(code_of(Save::open(scratch / "photos/cat.png", rules)) == ErrorCode::already_exists);
    CHECK(code_of(Save::open("", rules)) == ErrorCode::invalid_input);
    CHECK(code_of(Archive::open(scratch / "photos")) == ErrorCode::not_found);
    CHECK(code_of(Archive::open(scratch / "photos/cat.png")) == ErrorCode::invalid_input);
    CHECK(files_in(scratch.path()).size() == 1);

    CHECK(code_of(Save::open(scratch / "unstarted", rules, {.create = false})) == ErrorCode::not_found);
    CHECK_FALSE(fs::exists(scratch / "unstarted"));
}

TEST_CASE("a second writer is refused, however it spells the path") {
    const Scratch scratch;
    Player player(7);
    const auto journal = player.open(scratch / "save", {each_store()});
    CHECK(code_of(guarded([&] { return backend_at(scratch / "save")->create({}); })) == ErrorCode::in_use);

    const std::string alias = make_link(scratch / "save", scratch / "link") ? "link" : "SAVE";
    copy_save(scratch / "save", scratch / "copied while open");
    for (const std::string& spelling : std::vector<std::string>{
             "save", "save/", "./save", "../" + scratch.path().filename().string() + "/save", alias}) {
        CHECK(code_of(open_log(scratch / spelling)) == ErrorCode::in_use);
    }
    must(journal->close());
    CHECK(open_log(scratch / alias).ok());
}

TEST_CASE("events that no reader would accept never reach the log") {
    const Scratch scratch;
    Player player(8);
    play_session(player, scratch / "save", 20);
    Event event{.ends = Boundary::action, .subject = 0, .time = player.state().time, .amount = 1};
    SECTION("an amount that overflowed") { event.amount = Amount(1) / 0; }
    SECTION("a currency that does not exist") { event.subject = 99; }
    SECTION("time running backwards") { event.time = 0; }
    SECTION("half an action") { event.ends = Boundary::none; }
    {
        const auto journal = player.open(scratch / "save");
        journal->append({{event}, {}}, {});
        CHECK(code_of(journal->flush()) == ErrorCode::invalid_input);
        CHECK(journal->failing());
    }
    check_holds(scratch / "save", player);
}

TEST_CASE("a save stays small in files and in bytes, however often it is launched") {
    const Scratch scratch;
    Player player(9);
    const auto journal = player.open(scratch / "save", {each_store()});
    player.play(journal.get(), 1);
    must(journal->flush());
    CHECK(allocated(scratch.path()) < 200'000);
    must(journal->close());
    for (int launch = 0; launch < 60; ++launch) {
        play_session(player, scratch / "save", 2, {});
        REQUIRE(files_in(scratch.path()).size() < 20);
    }
    CHECK(allocated(scratch.path()) < 200'000);
    check_holds(scratch / "save", player);
}

TEST_CASE("a prefix of a history becomes a save of its own") {
    const Scratch scratch;
    Player player(10);
    play_session(player, scratch / "save", 200);
    const auto archive = must(Archive::open(scratch / "save"));
    const auto write_prefix = [&](Seq until, const fs::path& save) {
        return guarded([&] { backend_at(save)->create(commits_of({*archive, archive->sealed_seq(), 0, until}, {})); });
    };
    for (const Seq until : {Seq{1}, Seq{77}, archive->sealed_seq(), archive->last_seq(), ~Seq{0}}) {
        const auto fork = scratch / std::to_string(until);
        remove_save(fork);
        must(write_prefix(until, fork));
        const State expected = must(archive->state_at(until));
        CHECK(digest_of(must(open_log(fork)).state()) == digest_of(expected));
        CHECK(same_events(events_of(*must(Archive::open(fork))), first_events(player.events(), expected.seq)));
    }
    CHECK(code_of(write_prefix(5, scratch / "save")) == ErrorCode::already_exists);
}

TEST_CASE("without a thread, a crowded queue is committed by the next action") {
    const Scratch scratch;
    Player player(13);
    const auto journal = player.open(scratch / "save", {.writer_thread = false});
    const Seq start = journal->health().durable;
    for (int i = 0; i < 70'000; ++i)
        must(player.perform(journal.get(), {.verb = Verb::earn, .id = "dust", .amount = 1}));
    CHECK(journal->health().durable == start + 65'536);
    must(journal->close());
    check_holds(scratch / "save", player);
}

TEST_CASE("the writer commits without being asked", "[threads]") {
    const Scratch scratch;
    Player player(11);
    const auto journal = player.open(scratch / "save");
    player.play(journal.get(), 30);
    REQUIRE(eventually([&] { return journal->health().durable == player.state().seq; }));
    must(journal->flush());
    check_holds(scratch / "save", player);
}

TEST_CASE("a long history is read whole, and a scan of it can stop anywhere", "[threads]") {
    const Scratch scratch;
    Player player(12);
    {
        const auto journal = player.open(scratch / "save", {each_store()});
        player.play(journal.get(), 230'000);
    }
    REQUIRE(player.state().seq > 200'000);
    check_holds(scratch / "save", player);
    const auto archive = must(Archive::open(scratch / "save"));
    for (const Seq stop : {70'000, 100'000, 190'000}) {
        Seq last = 0;
        must(archive->scan(0, [&](std::span<const Event> events, const TextTable&, Seq first) {
            last = first + events.size() - 1;
            return last < stop;
        }));
        CHECK(last - stop < 5000);
    }

    // For a slow reader, the second thread takes over more of the decoding.
    EventBatch seen;
    must(archive->scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq /*first*/) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        seen.append(events, texts);
        return true;
    }));
    CHECK(same_events(seen, player.events()));
}
