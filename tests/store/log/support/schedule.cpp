#include "tests/store/log/support/schedule.hpp"

#include <algorithm>

#include "store/recovery/recovery.hpp"
#include "store/recovery/settle.hpp"
#include "tests/store/log/support/fragile_disk.hpp"
#include "tests/store/log/support/player.hpp"

namespace waymark::test {
namespace {

using namespace detail;

class Schedule {
public:
    Schedule(std::uint64_t seed, Store store)
        : random_(seed),
          disk_(seed),
          save_(backend_at("/fragile/save", disk_.storage(tiny_storage(store)))),
          player_(seed) {}

    void run() {
        // Half of the schedules get past their first session unharmed.
        const bool gentle_start = below(2) == 0;
        session(!gentle_start);
        // A few go on for long enough that tables are merged.
        const int more = below(64) == 0 ? 14 : up_to(3) / 3;
        for (int rounds = (gentle_start ? 1 : 0) + more; rounds > 0; --rounds) {
            recover();
            const auto kind = below(6);
            if (kind == 0) {
                import();
            } else if (kind == 2 && !allowed_.empty()) {
                trim();
            } else if (kind == 1 && at_rest_) {
                damage_and_repair();
            } else {
                session(true);
            }
        }
        recover();
        if (allowed_.empty()) return;
        const VerifyReport report = examine(*save_);
        if (!report.ok()) throw_error(ErrorCode::damaged, "verify: " + report.problems.front());
        check_format(report.digest == digest_of(player_.state()), "a replay gives another state");
    }

private:
    std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
    int up_to(int most) { return static_cast<int>(below(most + 1)); }

    /// From some change on the disk refuses: for a while, or for good, which is what a death looks like.
    void plan_trouble(std::uint64_t changes) {
        dying_ = below(3) != 0;
        disk_.fail_after(below(save_->store() == Store::file ? changes / 2 : changes),
                         dying_ ? UINT32_MAX : 1 + below(2) * below(30));
    }

    /// The save may now be as the player is. If it was acknowledged, it may be nothing older.
    bool note(const Status& outcome) {
        check_format(outcome || (disk_.has_failed() && outcome.error().code == ErrorCode::io),
                     outcome ? "" : outcome.error().message.c_str());
        if (outcome) allowed_.clear();
        must_exist_ = must_exist_ || outcome.ok();
        allowed_.push_back(player_);
        return outcome.ok();
    }

    void session(bool troubled) {
        const bool existed = save_->holds() == Backend::Holds::save;
        std::optional<Committer> opened;
        Storage storage = save_->storage();
        if (existed && below(4) == 0) storage.history_limit = below(8000);
        if (existed) opened = or_throw(open_log(save_->root(), storage));
        if (troubled) plan_trouble(existed && !storage.history_limit ? 110 : 170);
        if (existed && below(2) == 0) opened->prepare();
        // Many actions in one append are what a migration is to the log.
        if (below(3) == 0) player_.play(nullptr, up_to(60));
        std::unique_ptr<Journal> journal;
        const Status started = guarded([&] {
            journal =
                existed ? player_.resume(std::move(*opened), false) : player_.open(save_->root(), save_->storage());
        });
        if (existed) {
            or_throw(started);
            allowed_.push_back(player_);
        } else if (!note(started)) {
            return;
        }
        at_rest_ = false;
        for (int commits = 1 + up_to(8); commits > 0; --commits) {
            const bool has_income = below(3) == 0;
            if (has_income && !write_income(*journal)) return;
            if (!has_income || below(3) != 0) player_.play(journal.get(), 1 + up_to(below(4) == 0 ? 40 : 4));
            if (!note(journal->flush()) && dying_) return;
        }
        player_.play(journal.get(), up_to(3));
        at_rest_ = note(journal->close());
        if (at_rest_ || dying_) return;
        disk_.stop_failing();
        at_rest_ = note(journal->close());
    }

    /// Commits that are not synced, so that any of them may be the last. False if the game has died.
    bool write_income(Journal& journal) {
        for (int commits = 1 + up_to(6); commits > 0; --commits) {
            player_.accrue(&journal, 1 + up_to(below(4) == 0 ? 200 : 8));
            const Status written = journal.write_out();
            if (written && !journal.is_synced()) {
                allowed_.push_back(player_);
            } else if (!note(written) && dying_) {
                return false;
            }
        }
        return true;
    }

    void import() {
        player_.reseed(random_());
        if (below(2) == 0) player_ = Player(random_());
        player_.play(nullptr, 20 + up_to(40));
        const StoredHistory file = player_.history();
        plan_trouble(80);
        const auto report = guarded([&] { return import_history(file, *save_, Keep::file); });
        at_rest_ = false;
        if (report && report->outcome == ImportOutcome::unchanged) return;
        note(report ? Status() : report.error());
    }

    /// Whether it is done or not, the save stays at the same moment.
    void trim() {
        const std::uint64_t limit = below(2) * below(8000);
        plan_trouble(80);
        const auto report = guarded([&] { return trim_save(*save_, limit); });
        check_format(report || disk_.has_failed() || report.error().code == ErrorCode::too_large,
                     report ? "" : report.error().message.c_str());
        at_rest_ = false;
    }

    void list_files(const Path& folder, std::vector<Path>& files) {
        for (const FolderEntry& entry : disk_.list(folder)) {
            if (entry.type == EntryType::file) files.push_back(folder / entry.name);
            if (entry.type == EntryType::folder && folder / entry.name != save_->set_aside())
                list_files(folder / entry.name, files);
        }
    }

    void damage_and_repair() {
        std::vector<Path> files;
        list_files(save_->root().parent_path(), files);
        const auto copies = std::ranges::count_if(
            files, [](const Path& file) { return file.filename().string().find("copy") != std::string::npos; });
        check_format(copies == 1, "a clean close left a second history");
        const auto victim = disk_.open(files[below(files.size())], Access::write);
        victim->write(below(victim->size() + 1) / 2, "garbage!");
        victim->sync();

        plan_trouble(80);
        (void)guarded([&] { return repair_save(*save_); });
        restart();
        check_format(repair_save(*save_).complete, "a repair after damage to one file lost something");
        at_rest_ = false;
    }

    void restart() {
        disk_.stop_failing();
        if (below(3) != 0) disk_.cut_power();
    }

    /// The save must open to one of the allowed moments. Play goes on from that one.
    void recover() {
        restart();
        if (save_->holds() == Backend::Holds::nothing) {
            check_format(!must_exist_, "the save is gone");
            allowed_.clear();
            return;
        }
        const auto history = open_history(save_->root(), save_->storage());
        const Seq trimmed = history->head().trimmed;
        const EventBatch events = events_of(*history, trimmed);
        const auto found = std::ranges::find_if(allowed_, [&](const Player& moment) {
            if (moment.sealed_seq() != history->sealed_seq()) return false;
            MemorySource all;
            all.batch = moment.events();
            return extend_hash(0, all.batch.events, all.batch.texts) == history->head().last.hash &&
                   same_events(events_of(all, trimmed), events);
        });
        check_format(found != allowed_.end(), "the save lacks what was flushed, or has what was never recorded");
        player_ = *found;
        check_format(digest_of(or_throw(history->state_at(history->last_seq()))) == digest_of(player_.state()),
                     "the save opens to another state than its events give");
        // Without a power cut, what is there need not be synced yet. So the earlier moments stay allowed.
    }

    std::mt19937_64 random_;
    FragileDisk disk_;
    std::unique_ptr<Backend> save_;
    Player player_;
    std::vector<Player> allowed_;
    bool must_exist_ = false;
    bool at_rest_ = false;
    bool dying_ = false;
};

}  // namespace

Status run_schedule(std::uint64_t seed, Store store) {
    return guarded([&] { Schedule(seed, store).run(); });
}

}  // namespace waymark::test
