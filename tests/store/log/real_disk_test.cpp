#ifdef __linux__
#include <sys/mount.h>

#include <fstream>
#include <waymark/safekeeping.hpp>

#include "tests/store/log/helpers.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

/// A real file system of one megabyte. Mounting it takes a privilege that the tests may not have.
class SmallDisk {
public:
    SmallDisk() : mounted_(::mount("none", folder.path().c_str(), "tmpfs", 0, "size=1m") == 0) {
        if (!mounted_) skip("there is no privilege to mount a tmpfs");
    }
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;
    ~SmallDisk() {
        if (mounted_) ::umount2(folder.path().c_str(), MNT_DETACH);
    }

    explicit operator bool() const { return mounted_; }
    void fill() const { std::ofstream(folder / "ballast") << std::string(std::size_t{1} << 20U, 'x'); }
    void make_space() const { fs::remove(folder / "ballast"); }
    void set_read_only(bool on) const {
        REQUIRE(::mount("none", folder.path().c_str(), "tmpfs", MS_REMOUNT | (on ? MS_RDONLY : 0), nullptr) == 0);
    }

    Scratch folder;

private:
    bool mounted_;
};

}  // namespace

TEST_CASE("a save opens on a disk that is really full or read-only, and is written when that ends", "[.mount]") {
    const SmallDisk disk;
    if (!disk) return;
    const auto save = disk.folder / "save";
    Player player(1);
    play_session(player, save, 100, tiny_storage(each_store()));
    const bool read_only = GENERATE(false, true);
    read_only ? disk.set_read_only(true) : disk.fill();

    check_holds(save, player);
    CHECK(must(verify(save)).ok());
    CHECK(code_of(export_save(save, disk.folder / "export")) == ErrorCode::io);
    CHECK(code_of(guarded([&] { return Player(2).open(disk.folder / "new"); })) == ErrorCode::io);
    CHECK_FALSE(fs::exists(disk.folder / "new"));
    const auto journal = player.open(save);
    for (int i = 0; i < 10; ++i) {
        player.play(journal.get(), 10);
        CHECK(code_of(journal->flush()) == ErrorCode::io);
    }
    CHECK(code_of(journal->close()) == ErrorCode::io);

    read_only ? disk.set_read_only(false) : disk.make_space();
    must(journal->close());
    check_holds(save, player);
    CHECK(must(verify(save)).ok());
    CHECK(files_in(disk.folder.path()).size() < 20);
}

TEST_CASE("opening warns of a conflicted copy that a read-only disk keeps it from gathering", "[.mount]") {
    const SmallDisk disk;
    if (!disk) return;
    const auto save = disk.folder / "slot.waymark";
    Player player(1);
    play_session(player, save, 10, tiny_storage(Store::file));
    fs::copy_file(save, disk.folder / "slot (Ana's conflicted copy 2027-01-02).waymark");
    disk.set_read_only(true);
    const Save opened = must(Save::open(save));
    REQUIRE(opened.migration().warnings.size() == 1);
    CHECK(mentions(opened.migration().warnings.front().message, "could not be put in order"));
    disk.set_read_only(false);
}

TEST_CASE("a disk that fills up during play loses nothing", "[.mount]") {
    const SmallDisk disk;
    if (!disk) return;
    const auto save = disk.folder / "save";
    Player player(3);
    const auto journal = player.open(save, {each_store()});
    for (int round = 0; round < 3; ++round) {
        player.play(journal.get(), 10);
        must(journal->flush());
        disk.fill();
        // The padding of the write-ahead log has room for some commits.
        Status flushed;
        for (int commits = 0; flushed && commits < 100; ++commits) {
            player.play(journal.get(), 2000);
            flushed = journal->flush();
        }
        CHECK(code_of(flushed) == ErrorCode::io);
        CHECK(must(Archive::open(save))->last_seq() >= journal->health().durable);
        disk.make_space();
    }
    must(journal->close());
    check_holds(save, player);
    CHECK(must(verify(save)).ok());
}
#endif
