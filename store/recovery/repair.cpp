#include <algorithm>
#include <tuple>

#include "projections/text/node.hpp"
#include "store/log/export_file.hpp"
#include "store/log/new_history.hpp"
#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/salvage.hpp"

namespace waymark {
namespace detail {
namespace {

/// The head of the save, if it opens.
std::optional<Head> present_of(const Backend& save) {
    const auto head = guarded([&] {
        const StoredHistory history(save.read());
        (void)or_throw(history.state_at(history.last_seq()));
        return history.head();
    });
    return head ? std::optional(*head) : std::nullopt;
}

/// The furthest that any record says a branch went. Where its hash is not known, that is 0.
Head furthest_of(const Salvage& salvage, const std::vector<Branch>& branches, const Branch& branch) {
    Head furthest{.last = {branch.end().seq, 0}, .time = branch.pieces.empty() ? 0 : branch.pieces.back().start_time};
    const auto reach = [](const Head& of) { return std::tie(of.last.seq, of.time, of.revision); };
    for (const Head& head : salvage.heads()) {
        // With several branches, only a head at its very end is known to be this one's.
        const bool fits = branches.size() == 1 || head.last == branch.end() ||
                          std::ranges::any_of(salvage.runs_and_snapshots(), [&](const Piece& run) {
                              return run.before == branch.end() && run.after == head.last;
                          });
        if (fits && reach(head) >= reach(furthest)) furthest = head;
    }
    return furthest;
}

/// Exports each branch but the first, unless it adds no play to `kept`.
std::vector<Fork> keep_forks(const Backend& save, const Salvage& salvage, const std::vector<Branch>& branches,
                             const StoredHistory& kept) {
    std::vector<Fork> forks;
    for (const Branch& branch : std::span{branches}.subspan(1)) {
        Fork fork{branch.end().seq};
        const auto part =
            branch.usable_part(salvage.runs_and_snapshots(), furthest_of(salvage, branches, branch), true);
        if (part && !has_all_play_of(kept, StoredHistory(part))) {
            fork = {part->head().last.seq, fork_file(save, part->head())};
            export_history(StoredHistory(part), fork.file, save.disk());
        } else if (part && part->head().sealed == fork.seq) {
            continue;
        }
        forks.push_back(std::move(fork));
    }
    // Of another history, a head may be all that is left.
    for (const Head& head : salvage.heads()) {
        const auto is_known = [&](const Branch& branch) { return branch.passes(head.last); };
        if (head.last.seq != head.sealed || head.sealed > kept.sealed_seq() || kept.may_pass(head.last)) continue;
        if (forks.empty() && std::ranges::none_of(branches, is_known)) forks.push_back({head.sealed});
    }
    return forks;
}

[[noreturn]] void refuse_repair(const Backend& save, const std::string& cause) {
    throw_error(ErrorCode::damaged, "the save " + in_quotes(save.subject().shown) + " cannot be repaired: " + cause +
                                        ". Nothing was changed. Import an exported copy, if there is one");
}

}  // namespace

Lock lock_for_replacing(const Backend& save) {
    Lock lock = save.lock();
    const Path folder = save.store() == Store::file ? save.root().parent_path() : save.root();
    (void)guarded([&] { save.disk().sync_folder(folder); });  // Read-only media may refuse.
    return lock;
}

RepairReport rebuild_save(const Backend& save, AtGap at_gap, const Records* spare) {
    const auto [before, gaps] = examine_apart(save);
    RepairReport untouched{.summary = before.summary, .digest = before.digest, .complete = gaps.empty(), .gaps = gaps};
    const bool gaps_matter =
        spare != nullptr ? !gaps.empty() || spare->head().missing > 0 : !gaps.empty() && at_gap == AtGap::shorten;
    if (before.ok() && !gaps_matter) return untouched;

    Remains remains = save.remains();
    Salvage salvage;
    for (auto& file : remains.files) salvage.search(std::move(file));
    const std::optional<Head> present = present_of(save);
    const std::vector<Branch> branches = salvage.branches(present ? present : remains.vouched);
    const Head furthest = furthest_of(salvage, branches, branches.front());
    if (spare != nullptr) {
        auto file = std::make_unique<MemoryFile>();
        write_record_file(*spare, *file);
        salvage.search(std::move(file));
    }
    const Branch own = spare != nullptr ? salvage.branches(present).front() : branches.front();
    const Head like = spare != nullptr && own.end().seq >= spare->head().sealed && spare->head().time > furthest.time
                          ? spare->head()
                          : furthest;
    const auto part = own.usable_part(salvage.runs_and_snapshots(), like, at_gap == AtGap::keep_present);
    if (!part) {
        refuse_repair(save, "the start of its history is gone from both copies, so none of its " +
                                (furthest.last.seq == 0 ? "" : std::to_string(furthest.last.seq) + " ") +
                                "events can be used");
    }
    const StoredHistory kept(part);
    if (present && at_gap == AtGap::keep_present && kept.sealed_seq() < present->sealed) {
        refuse_repair(save, "it opens at event " + std::to_string(present->last.seq) + ", and would end at event " +
                                std::to_string(kept.last_seq()) + " unless it is shortened");
    }
    const bool gains_nothing = present && kept.head().missing == present->missing && kept.head().last == present->last;
    if (before.ok() && gains_nothing) return untouched;

    RepairReport report{.problems = before.problems, .forks = keep_forks(save, salvage, branches, kept)};
    if (!gaps.empty())
        report.problems.push_back(utf8_of(save.root().filename()) + ": " + gaps_text(gaps) + " were gone");
    report.set_aside = save.replace(commits_of(kept, save.storage()), Replaced::set_aside);

    auto after = examine_apart(save);
    if (!after.report.ok())
        throw_error(ErrorCode::io, "the repaired save does not read back: " + after.report.problems.front());
    const SaveSummary& now = report.summary = after.report.summary;
    report.digest = after.report.digest;
    report.gaps = std::move(after.gaps);
    report.lost_events = furthest.last.seq - std::min(furthest.last.seq, now.seq);
    report.lost_time = std::max<GameTime>(0, furthest.time - now.play_time);
    const bool reached = now.history_hash == hash_text(furthest.last.hash) ||
                         (furthest.last.hash == 0 && now.seq == furthest.last.seq) || now.seq > furthest.last.seq;
    report.complete = reached && remains.end_known && report.gaps.empty() && report.forks.empty();
    return report;
}

RepairReport repair_save(const Backend& save, AtGap at_gap) {
    if (!save.subject().is_export) save.require_save();
    const Lock lock = lock_for_replacing(save);
    return rebuild_save(save, at_gap, nullptr);
}

}  // namespace detail

Result<RepairReport> repair(const std::filesystem::path& save, AtGap at_gap) {
    return detail::guarded([&] { return detail::repair_save(*detail::backend_at(save), at_gap); });
}

}  // namespace waymark
