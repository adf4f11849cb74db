#include "store/recovery/settle.hpp"

#include <algorithm>

#include "projections/text/node.hpp"
#include "store/log/export_file.hpp"
#include "store/log/names.hpp"
#include "store/log/new_history.hpp"
#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/claimants.hpp"
#include "store/recovery/joining.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/sides.hpp"

namespace waymark {
namespace detail {
namespace {

Path kept_file(const Backend& save, const Head& head, std::string_view kind) {
    return save.set_aside() / (std::string(kind) + "-" + file_name_for(head));
}

/// The head of the save, if it opens.
std::optional<Head> present_of(const Backend& save) {
    const auto head = guarded([&] {
        const StoredHistory history(save.read());
        (void)or_throw(history.state_at(history.last_seq()));
        return history.head();
    });
    return head ? std::optional(*head) : std::nullopt;
}

/// Where the hash of `end` is not known, it is 0.
bool reaches(const StoredHistory& history, const Head& end) {
    const Head& head = history.head();
    if (end.last.hash == 0) return head.last.seq >= end.last.seq;
    if (end.last.seq == end.sealed) return history.may_pass(end.last);
    return head.last.seq != end.last.seq ? head.last.seq > end.last.seq : head.last == end.last || head.time > end.time;
}

/// A conflicted copy is often named after its device.
std::string name_of_side(const Fork& fork, const std::vector<Claimant>& claimants) {
    for (const Claimant& claimant : claimants) {
        if (std::ranges::any_of(claimant.remains.ends, [&](const Head& end) { return end.last.seq == fork.seq; }))
            return utf8_of(claimant.path.filename());
    }
    return utf8_of(fork.file.filename());
}

/// Decides on a save's history, and changes nothing before `carry_out`.
class Settlement {
public:
    Settlement(const Backend& save, const Settling& how, const Examination& found, std::vector<Claimant>& claimants)
        : save_(save), how_(how), found_(found), exists_(is_there(save)) {
        if (exists_) {
            remains_ = save.remains();
            present_ = present_of(save);
        }
        for (auto& file : remains_.files) salvage_.search(std::move(file));
        if (present_) salvage_.note(*present_);
        is_blank_ = salvage_.empty();
        find_sides(claimants);
        winner_ = sides_->choose();
        own_ = own_part();
        refuse_what_is_not_allowed();
    }

    static bool is_there(const Backend& save) {
        const Backend::Holds held = save.holds();
        return held == Backend::Holds::save || held == Backend::Holds::leftovers || save.subject().is_export;
    }

    [[nodiscard]] const Head& end() const { return winner_->head(); }
    /// Whether the history to be played goes beyond the save's own files.
    [[nodiscard]] bool comes_from_outside() const {
        return end().last != furthest_.last && (furthest_.last.hash != 0 || end().last.seq != furthest_.last.seq) &&
               std::ranges::count(remains_.ends, end().last, &Head::last) == 0;
    }

    RepairReport carry_out(const std::vector<Claimant>& claimants) {
        const StoredHistory winner(winner_);
        RepairReport report{.problems = found_.report.problems};
        bool changes =
            !found_.report.ok() || !present_ || end().last != present_->last || end().missing != present_->missing;
        // Another side's file may lie in the save's folder, so a new save is made first.
        if (!exists_) save_.create(commits_of(winner, save_.storage()));
        report.forks = sides_->losers(winner, [&](const StoredHistory& loser) { return keep_history(save_, loser); });
        report.passed_over = keep_older_file(winner);
        if (changes && !found_.gaps.empty())
            report.problems.push_back(utf8_of(save_.root().filename()) + ": " + gaps_text(found_.gaps) + " were gone");
        JoinedHistory joined(winner);
        for (const Fork& fork : report.forks) {
            if (!fork.file.empty())
                joined.join(*open_history(fork.file, save_.storage()), name_of_side(fork, claimants),
                            Preferred::winner);
        }
        for (const auto& side : sides_->better_paid_than(winner))
            joined.join(StoredHistory(side), utf8_of(save_.root().filename()), std::nullopt);
        if (!report.forks.empty() && is_profile(winner)) report.forks.clear();
        Path cut_off;
        if (changes && exists_) {
            report.set_aside = save_.replace(commits_of(joined.history(), save_.storage()), Replaced::set_aside);
        } else if (joined.has_gained()) {
            cut_off = save_.replace(commits_of(joined.history(), save_.storage()), Replaced::removed);
            changes = true;
        }

        Examination after = changes ? examine_apart(save_) : found_;
        if (!after.report.ok())
            throw_error(ErrorCode::io, "the repaired save does not read back: " + after.report.problems.front());
        report.summary = after.report.summary;
        report.digest = after.report.digest;
        report.gaps = std::move(after.gaps);
        std::tie(report.lost_events, report.lost_time) = lost();
        report.complete = has_its_end() && report.gaps.empty() && report.forks.empty();
        report_cut_off(save_.root(), cut_off, report);
        return report;
    }

private:
    void find_sides(std::vector<Claimant>& claimants) {
        std::optional<Head> vouched = present_;
        if (!vouched && !remains_.ends.empty()) vouched = remains_.ends.front();
        std::vector<Position> anchors;
        if (const auto end = vouched ? salvage_.sealed_end(*vouched) : std::nullopt) anchors.push_back(*end);
        std::vector<Branch> branches = salvage_.branches(anchors);
        furthest_ = salvage_.furthest_of(branches.front(), branches.size() == 1);

        std::vector<Head> other_ends = remains_.ends;
        const File* spare = nullptr;
        if (how_.spare != nullptr) {
            auto file = std::make_unique<MemoryFile>();
            write_record_file(*how_.spare, *file);
            spare = file.get();
            salvage_.search(std::move(file));
        }
        for (Claimant& claimant : claimants) {
            for (auto& file : claimant.remains.files) salvage_.search(std::move(file));
            other_ends.insert(other_ends.end(), claimant.remains.ends.begin(), claimant.remains.ends.end());
        }
        if (spare != nullptr || !claimants.empty()) {
            // These may carry the save's own branch on, but a fork among them never takes its place, however long.
            anchors = {branches.front().end()};
            if (const auto end = salvage_.sealed_end(furthest_)) anchors.insert(anchors.begin(), *end);
            branches = salvage_.branches(anchors);
            const auto is_spare = [&](const Branch& branch) { return branch.pieces.back().file == spare; };
            branches.erase(std::remove_if(branches.begin() + 1, branches.end(), is_spare), branches.end());
        }
        sides_.emplace(salvage_, std::move(branches), how_.at_gap);
        if (how_.at_gap == AtGap::shorten) return;
        sides_->add_end(furthest_, true);
        if (vouched) sides_->add_end(*vouched, true);
        for (const Head& end : other_ends) sides_->add_end(end, false);
    }

    /// What can be used of the save's own branch, carried on by the winner if that has all of it. Null if nothing can.
    [[nodiscard]] std::shared_ptr<const Records> own_part() const {
        const auto& own = sides_->own();
        return own && has_all_play_of(StoredHistory(winner_), StoredHistory(own)) ? winner_ : own;
    }

    [[nodiscard]] bool reaches_furthest() const {
        return sides_->has_end(furthest_) || (own_ && reaches(StoredHistory(own_), furthest_));
    }

    /// The events and the time that the save's own branch has lost from its end.
    [[nodiscard]] std::pair<Seq, GameTime> lost() const {
        if (reaches_furthest()) return {};
        const Head own = own_ ? own_->head() : Head{};
        return {furthest_.last.seq - std::min(furthest_.last.seq, own.last.seq),
                std::max<GameTime>(0, furthest_.time - own.time)};
    }

    /// Whether it is certain that nothing came after the save's own branch.
    [[nodiscard]] bool has_its_end() const {
        const Seq last = own_ ? own_->head().last.seq : furthest_.last.seq;
        const bool is_vouched = !exists_ || !remains_.ends.empty();
        return reaches_furthest() && (salvage_.has_torn_head_at(last) || (is_vouched && salvage_.has_head_from(last)));
    }

    void refuse_what_is_not_allowed() const {
        if (!winner_) {
            refuse("cannot be repaired: the start of its history is gone from both copies, so none of its " +
                   (furthest_.last.seq == 0 ? "" : std::to_string(furthest_.last.seq) + " ") + "events can be used");
        }
        const Head own = own_ ? own_->head() : Head{};
        const Seq usable = std::max(own.sealed, sides_->own() ? sides_->own()->head().sealed : 0);
        if (present_ && how_.at_gap == AtGap::keep_present && usable < present_->sealed) {
            refuse("cannot be repaired: it opens at event " + std::to_string(present_->last.seq) +
                   ", and would end at event " + std::to_string(own.last.seq) + " unless it is shortened");
        }
        if (how_.loss == Loss::any || is_blank_) return;
        const auto refuse_loss = [&](const std::string& loss) {
            refuse("is damaged" + (found_.report.ok() ? "" : " (" + found_.report.problems.front() + ")") + ". " + loss,
                   ", and a repair keeps what is left");
        };
        // A stray's word that play went further is no reason to refuse a save that opens.
        const bool is_own_word = std::ranges::count(remains_.ends, furthest_.last, &Head::last) > 0;
        if (present_ ? is_own_word && !reaches_furthest() : !has_its_end()) {
            const auto [events, time] = lost();
            refuse_loss(events > 0 || time > 0 ? loss_text(own.last.seq, events, time)
                                               : "The end of its play may be gone");
        }
        const bool has_new_gap = own.missing > (present_ ? present_->missing : furthest_.missing);
        if (has_new_gap && (how_.loss == Loss::none || !present_)) refuse_loss("Some of its old events are gone");
    }

    [[noreturn]] void refuse(const std::string& cause, const std::string& remedy = {}) const {
        throw_error(ErrorCode::damaged, "the save " + in_quotes(save_.subject().shown) + " " + cause +
                                            ". Nothing was changed. Importing an exported copy may mend it" + remedy);
    }

    /// The history at the save's name, if the files beside it went further.
    [[nodiscard]] Path keep_older_file(const StoredHistory& winner) const {
        if (!remains_.named_was_closed || remains_.named->last == furthest_.last) return {};
        const auto records = salvage_.history_at(*remains_.named);
        if (!records) return {};
        const StoredHistory older(records);
        const bool is_older = has_all_play_of(winner, older) && !has_all_play_of(older, winner);
        return is_older ? keep_history(save_, older, "older") : Path();
    }

    const Backend& save_;
    const Settling& how_;
    const Examination& found_;
    bool exists_;
    Remains remains_;
    std::optional<Head> present_;
    Salvage salvage_;
    /// Whether the save's own files hold no record.
    bool is_blank_ = true;
    /// The furthest that they say its branch went.
    Head furthest_;
    std::optional<Sides> sides_;
    std::shared_ptr<const Records> winner_;
    std::shared_ptr<const Records> own_;
};

}  // namespace

Lock lock_for_replacing(const Backend& save) {
    Lock lock = save.lock();
    const Path folder = save.store() == Store::file ? save.root().parent_path() : save.root();
    (void)guarded([&] { save.disk().sync_folder(folder); });  // Read-only media may refuse.
    return lock;
}

void report_cut_off(const Path& save, const Path& kept, RepairReport& report) {
    if (kept.empty()) return;
    report.problems.push_back(utf8_of(save.filename()) + ": one of its last commits is unreadable");
    report.complete = false;
    report.set_aside = kept;
}

Path keep_history(const Backend& save, const StoredHistory& history, std::string_view kind) {
    Path file = kept_file(save, history.head(), kind);
    // The same history may be there with fewer of its old events lost.
    const std::shared_ptr<const File> earlier = open_if_there(save.disk(), file);
    if (earlier && fills_gap(*earlier, history)) file = first_free(save.disk(), file += ".");
    export_history(history, file, save.disk(), save.root());
    return file;
}

bool is_kept(const Backend& save, const StoredHistory& history) {
    const Path file = kept_file(save, history.head(), "fork");
    return save.disk().type_of(file) == EntryType::file &&
           has_all_events_of(*open_history(file, save.storage()), history);
}

RepairReport settle(const Backend& save, const Settling& how) {
    std::vector<Claimant> claimants = how.gathers ? gather(save) : std::vector<Claimant>{};
    const std::vector<Lock> locks = lock_all(save, claimants);
    const bool exists = Settlement::is_there(save);
    if (!exists && claimants.empty()) save.require_save();
    const Examination found = exists ? examine_apart(save) : Examination{};
    const auto& [before, gaps] = found;
    const bool gaps_matter = how.spare != nullptr
                                 ? !gaps.empty() || (how.spare->head().missing > 0 && how.spare->head().trimmed == 0)
                                 : !gaps.empty() && how.at_gap == AtGap::shorten;
    if (before.ok() && !gaps_matter && claimants.empty())
        return {.summary = before.summary, .digest = before.digest, .complete = gaps.empty(), .gaps = gaps};

    std::optional<Settlement> settlement(std::in_place, save, how, found, claimants);
    RepairReport report = settlement->carry_out(claimants);
    const Position end = settlement->end().last;
    const bool comes_from_outside = settlement->comes_from_outside();
    settlement.reset();  // Windows moves no folder that has an open file in it.
    for (const Claimant& claimant : claimants) {
        report.problems.push_back(utf8_of(claimant.path.filename()) + ": it claimed to be this save");
        const Path& moved = report.gathered.emplace_back(put_away(save, claimant.path));
        if (comes_from_outside && report.taken.empty() &&
            std::ranges::count(claimant.remains.ends, end, &Head::last) > 0)
            report.taken = moved;
    }
    return report;
}

RepairReport repair_save(const Backend& save, const Settling& how) {
    const Lock lock = Settlement::is_there(save) ? lock_for_replacing(save) : nullptr;
    return settle(save, how);
}

}  // namespace detail

Result<RepairReport> repair(const std::filesystem::path& save, AtGap at_gap) {
    return detail::guarded([&] { return detail::repair_save(*detail::backend_at(save), {.at_gap = at_gap}); });
}

}  // namespace waymark
