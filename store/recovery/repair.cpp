#include <algorithm>

#include "projections/text/node.hpp"
#include "store/backends/rocks/rebuild.hpp"
#include "store/backends/rocks/witness.hpp"
#include "store/backends/rocks/write_ahead.hpp"
#include "store/log/record_file.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/salvage.hpp"

namespace waymark {
namespace detail {
namespace {

/// Null if it is gone. A file that we may not read is no reason to give up what it holds.
std::unique_ptr<File> open_if_there(Disk& disk, const Path& path) {
    auto file = guarded([&] { return disk.open(path, Access::read); });
    if (!file && file.error().code == ErrorCode::not_found) return nullptr;
    return or_throw(std::move(file));
}

/// Returns whether the second copy still has its end.
bool search_generation(const Folder& folder, std::uint32_t generation, Salvage& salvage) {
    Disk& disk = folder.disk();
    const Path log = folder.log(generation);
    for (const FolderEntry& entry :
         disk.type_of(log) == EntryType::folder ? disk.list(log) : decltype(disk.list(log)){}) {
        auto file = open_if_there(disk, log / entry.name);
        if (file && write_ahead::is_log(entry.name)) {
            salvage.search_write_ahead_log(*file);
        } else if (file) {
            salvage.search(std::move(file));
        }
    }
    auto copy = open_if_there(disk, folder.copy(generation));
    if (!copy) return false;
    const auto head = guarded([&] { return final_head(*copy); });
    salvage.search(std::move(copy));
    return head && head->has_value();
}

/// Returns whether anything outside the database says where the history ended. Generations are never mixed, as they
/// may be the two sides of a fork. Without a witness the newest counts: a commit to an older one sets it aside.
bool gather(const Folder& folder, Salvage& salvage) {
    const auto witness = guarded([&] { return read_witness(folder); });
    std::vector<std::uint32_t> generations = folder.generations();
    if (witness && std::ranges::count(generations, witness->generation) > 0) generations = {witness->generation};
    for (;; generations.pop_back()) {
        salvage = {};
        const bool copy_has_end = !generations.empty() && search_generation(folder, generations.back(), salvage);
        salvage.assemble(witness ? std::optional(witness->head) : std::nullopt);
        if (salvage.sealed_seq() > 0 || generations.size() <= 1) return witness || copy_has_end;
    }
}

std::string seconds_text(GameTime time) {
    return std::to_string(time / 1000) + "." + std::to_string(1000 + time % 1000).substr(1) + " s";
}

}  // namespace

RepairReport repair_folder(const Folder& folder) {
    if (folder.disk().type_of(folder.root()) == EntryType::file) {
        throw_error(ErrorCode::invalid_input, in_quotes(folder.subject().shown) +
                                                  " is a file. Only a save folder has a second copy to repair from");
    }
    folder.require_save();
    const FolderLock lock = lock_for_replacing(folder);
    const auto examined = [&] { return folder.subject().explaining([&] { return examine(folder); }); };
    const VerifyReport before = examined();
    if (before.ok()) return {{}, before.summary, before.digest};

    Salvage salvage;
    const bool end_known = gather(folder, salvage);
    const Head& furthest = salvage.furthest();
    if (salvage.sealed_seq() == 0) {
        const std::string count = furthest.last.seq == 0 ? "" : " " + std::to_string(furthest.last.seq);
        throw_error(ErrorCode::damaged,
                    "the save " + in_quotes(folder.subject().shown) +
                        " cannot be repaired: the start of its history is gone from both copies, so "
                        "none of its" +
                        count +
                        " events can be used. Nothing was changed. Import an "
                        "exported copy, if there is one");
    }
    const std::uint32_t generation =
        replace_history(folder, {salvage, salvage.sealed_seq(), furthest.written_at}, Replaced::set_aside);

    const VerifyReport after = examined();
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
            .set_aside = folder.before(generation)};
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
    return detail::guarded([&] { return detail::repair_folder(detail::Folder(save)); });
}

}  // namespace waymark
