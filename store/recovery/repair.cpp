#include <algorithm>

#include "projections/text/node.hpp"
#include "store/log/new_history.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/salvage.hpp"

namespace waymark {
namespace detail {
namespace {

/// Returns whether it is known where the history ended.
bool gather(const Backend& save, Salvage& salvage) {
    bool end_known = false;
    for (Remains& remains : save.remains()) {
        salvage = {};
        for (auto& file : remains.files) salvage.search(std::move(file));
        salvage.assemble(remains.vouched);
        end_known = remains.end_known;
        if (salvage.sealed_seq() > 0) break;
    }
    return end_known;
}

std::string seconds_text(GameTime time) {
    return std::to_string(time / 1000) + "." + std::to_string(1000 + time % 1000).substr(1) + " s";
}

}  // namespace

Lock lock_for_replacing(const Backend& save) {
    Lock lock = save.lock();
    (void)guarded([&] { save.disk().sync_folder(save.root()); });  // Read-only media may refuse.
    return lock;
}

RepairReport repair_save(const Backend& save) {
    if (save.subject().is_file) {
        throw_error(ErrorCode::invalid_input, in_quotes(save.subject().shown) +
                                                  " is a file. Only a save folder has a second copy to repair from");
    }
    save.require_save();
    const Lock lock = lock_for_replacing(save);
    const VerifyReport before = examine(save);
    if (before.ok()) return {{}, before.summary, before.digest};

    Salvage salvage;
    const bool end_known = gather(save, salvage);
    const Head& furthest = salvage.furthest();
    if (salvage.sealed_seq() == 0) {
        const std::string count = furthest.last.seq == 0 ? "" : " " + std::to_string(furthest.last.seq);
        throw_error(ErrorCode::damaged,
                    "the save " + in_quotes(save.subject().shown) +
                        " cannot be repaired: the start of its history is gone from both copies, so "
                        "none of its" +
                        count +
                        " events can be used. Nothing was changed. Import an "
                        "exported copy, if there is one");
    }
    const Path old_files = save.replace(
        commits_of({salvage, salvage.sealed_seq(), furthest.written_at}, save.storage()), Replaced::set_aside);

    const VerifyReport after = examine(save);
    if (!after.ok()) throw_error(ErrorCode::io, "the repaired save does not read back: " + after.problems.front());
    const SaveSummary& now = after.summary;
    // A chunk past the last head that survived has no hash to compare.
    const bool reached = now.history_hash == hash_text(furthest.last.hash) ||
                         (furthest.last.hash == 0 && now.seq == furthest.last.seq) || now.seq > furthest.last.seq;
    return {.problems = before.problems,
            .summary = now,
            .digest = after.digest,
            .complete = reached && end_known,
            .lost_events = furthest.last.seq - std::min(furthest.last.seq, now.seq),
            .lost_time = std::max<GameTime>(0, furthest.time - now.play_time),
            .set_aside = old_files};
}

}  // namespace detail

std::string RepairReport::to_string() const {
    if (!repaired()) return "The save is sound, and was left as it is.";
    const std::string kept = std::to_string(summary.seq);
    if (complete) return "The save was repaired. All " + kept + " events are back.";
    const std::string start = "The save was repaired up to event " + kept + ". ";
    const std::string time = " (the last " + detail::seconds_text(lost_time) + " of play)";
    if (lost_events > 0) {
        return start + "Events " + std::to_string(summary.seq + 1) + " to " +
               std::to_string(summary.seq + lost_events) + " are gone" + time + ".";
    }
    if (lost_time > 0) return start + "The last of its income is gone" + time + ".";
    return start + "Whatever came after that is gone, and nothing is left to say how much it was.";
}

Result<RepairReport> repair(const std::filesystem::path& save) {
    return detail::guarded([&] { return detail::repair_save(*detail::backend_at(save)); });
}

}  // namespace waymark
