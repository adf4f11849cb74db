#if WAYMARK_WITH_ROCKSDB
#include <algorithm>

#include "store/backends/rocks/reading.hpp"
#include "store/backends/rocks/write_ahead.hpp"
#include "tests/store/log/helpers.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

/// An open save, committing to one write-ahead log.
struct Logging {
    Logging() {
        commit();
        for (const auto& entry : fs::directory_iterator(scratch / "save/log-1")) {
            if (write_ahead::is_log(entry.path().string())) log = std::max(log, entry.path());
        }
    }

    void commit() {
        player.play(journal.get(), 3);
        must(journal->flush());
    }

    Scratch scratch;
    Player player{1};
    std::unique_ptr<Journal> journal = player.open(scratch / "save", {.writer_thread = false});
    fs::path log;
};

}  // namespace

TEST_CASE_METHOD(Logging, "commits seldom change the size of the write-ahead log, and its padding reads as its end") {
    std::set<std::uintmax_t> sizes;
    for (int i = 0; i < 300; ++i) {
        commit();
        sizes.insert(fs::file_size(log));
        if (i % 20 == 0) check_holds(scratch / "save", player);
    }
    CHECK(*sizes.rbegin() > 3 * write_ahead::block_bytes);
    CHECK(sizes.size() < 6);
}

TEST_CASE_METHOD(Logging, "a reader that meets padding does not go on to commits that were written meanwhile") {
    const std::string early = read_bytes(log);
    const Seq seen = player.state().seq;
    commit();
    const std::string late = read_bytes(log);
    const auto [early_end, second_commit] = std::ranges::mismatch(early, late);
    REQUIRE(early_end != early.end());

    // The first block as it was, and a later commit at the start of the next.
    std::string_view rest = late;
    REQUIRE(write_ahead::take_fragment(rest));
    REQUIRE(rest.data() <= &*second_commit);
    std::string mixed = early;
    mixed.resize(write_ahead::block_bytes);
    copy_folder(scratch / "save", scratch / "seen");
    write_bytes(scratch / "seen/log-1" / log.filename(), mixed.append(rest));
    CHECK(read_database(Folder(scratch / "seen"), 1)->head().last.seq == seen);
}
#endif
