// A crash and damage together leave intact commits behind an unreadable one. Whatever replaces the save keeps them.
#include "tests/store/log/small_game.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

struct CutOff : Orchard {
    CutOff() {
        Save save = open(path, rules);
        trade(save, 50);
        must(save.export_to(file));
    }

    /// Two deeds reach every file and `ahead`, and two more only the write-ahead log and `whole`.
    void crash(std::string_view damaged) {
        const fs::path left = scratch / "left";
        Save save = open(path, rules);
        const auto deed = [&](const char* why) {
            must(save.earn("gold", 1, why));
            must(save.flush());
        };
        deed("first deed");
        deed("second deed");
        must(export_save(path, ahead));
        copy_save(path, left);
        deed("third deed");
        deed("fourth deed");
        for (const auto& [name, bytes] : files_of(path)) {
            if (!mentions(bytes, "fourth deed") || !(name.ends_with(".log") || name.ends_with(".wm-tail"))) continue;
            log_name = name;
            log = bytes;
        }
        REQUIRE_FALSE(log.empty());
        if (!damaged.empty()) log.at(log.find(damaged)) ^= 1;
        must(save.close());
        must(export_save(path, whole));
        copy_save(left, path);
        write_bytes(home_of(path) / log_name, log);
    }

    /// Another device goes on from `start`, and gains something shared.
    [[nodiscard]] fs::path played_elsewhere(const fs::path& start) const {
        must(import_save(start, other, Keep::undecided, Store::file));
        must(open(other, rules).set_flag("seen"));
        return other;
    }

    [[nodiscard]] bool keeps_log() const {
        return std::ranges::any_of(
            files_of(path), [&](const auto& one) { return mentions(one.first, "before-") && one.second == log; });
    }

    void check_kept(const RepairReport& report) const {
        CHECK_FALSE(report.complete);
        CHECK(read_bytes(report.set_aside / log_name) == log);
        CHECK(mentions(report.to_string(), detail::utf8_of(report.set_aside.filename())));
        CHECK(must(verify(path)).ok());
    }

    Rules rules = orchard_with("[[flag]]\nid = \"seen\"\nshared = true\n");
    fs::path ahead = scratch / "ahead.waymark";
    fs::path whole = scratch / "whole.waymark";
    std::string log_name;
    std::string log;
};

}  // namespace

TEST_CASE_METHOD(CutOff, "an import that catches up keeps the commits behind an unreadable one") {
    crash("third deed");
    const ImportReport report = must(import_save(played_elsewhere(ahead), path));
    CHECK(report.outcome == ImportOutcome::caught_up);
    check_kept(report.repair);
}

TEST_CASE_METHOD(CutOff, "deciding a fork keeps the commits behind an unreadable one") {
    crash("third deed");
    check_kept(must(import_save(played_elsewhere(file), path, GENERATE(Keep::save, Keep::file, Keep::restore))).repair);
    CHECK(open(path, rules).state().flag("seen"));
}

TEST_CASE_METHOD(CutOff, "bringing trimmed events back keeps the commits behind an unreadable one") {
    must(trim(path, 0));
    crash("third deed");
    const ImportReport report = must(import_save(file, path));
    CHECK(report.outcome == ImportOutcome::mended);
    check_kept(report.repair);
}

TEST_CASE_METHOD(CutOff, "joining a conflicted copy keeps the commits behind an unreadable one") {
    crash("third deed");
    must(export_save(played_elsewhere(file), scratch / "save (conflicted copy 2027-01-02)"));
    check_kept(must(repair(path)));
    CHECK(open(path, rules).state().flag("seen"));
}

TEST_CASE_METHOD(CutOff, "trimming a closed save keeps the commits behind an unreadable one") {
    crash("third deed");
    must(trim(path, 0));
    CHECK(keeps_log());
}

TEST_CASE_METHOD(CutOff, "opening one file keeps a tail that is damaged before the file's end, and goes on beyond it") {
    if (store != Store::file) return;
    crash("second deed");
    const Save save = open(path, rules);
    CHECK(save.state().balance("gold") == 2);
    CHECK(read_bytes(save.repair_report().set_aside / log_name) == log);
}

TEST_CASE_METHOD(CutOff, "nothing is set aside where no commit would be lost") {
    SECTION("the import has them") {
        crash("third deed");
        CHECK(must(import_save(whole, path)).outcome == ImportOutcome::caught_up);
    }
    SECTION("the crash left no damage") {
        crash("");
        must(trim(path, 0));
    }
    SECTION("the save is open") {
        Save save = open(path, rules);
        for (int round = 0; round < 3; ++round) {
            trade(save, 20);
            must(save.trim(0));
        }
    }
    for (const auto& [name, bytes] : files_of(path)) CHECK_FALSE(mentions(name, "before-"));
}
