#include <array>

#include "projections/text/node.hpp"
#include "store/log/names.hpp"
#include "store/log/new_history.hpp"
#include "store/recovery/joining.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/salvage.hpp"
#include "store/recovery/settle.hpp"

namespace waymark {
namespace detail {
namespace {

Comparison with_no_save(const StoredHistory& file) { return {Relation::file_ahead, 0, 0, summary_of(file.head()), {}}; }

std::string progress_text(const SaveSummary& side) {
    return "event " + std::to_string(side.seq) + " with " + std::to_string(side.chapters_completed) + " of " +
           std::to_string(side.chapters_total) + " chapters";
}

[[noreturn]] void refuse_fork(const StoredHistory& file, const Backend& save, const Comparison& found) {
    const std::string both =
        (file.subject().shown == Subject::given ? file.subject().name() : in_quotes(file.subject().shown)) + " and " +
        in_quotes(save.subject().shown);
    if (found.file.game_id != found.save.game_id) {
        throw_error(ErrorCode::other_game, both + " are saves of different games: " + in_quotes(found.file.game_id) +
                                               " and " + in_quotes(found.save.game_id));
    }
    throw_error(ErrorCode::diverged, both + " parted after event " + std::to_string(found.common_seq) +
                                         ": the file is at " + progress_text(found.file) + ", the save at " +
                                         progress_text(found.save) + ". Choose which to keep");
}

StoredHistory history_of(const Backend& save) {
    return save.subject().explaining([&] { return StoredHistory(save.read(), save.subject()); });
}

void replace_history(const Backend& save, const StoredHistory& history, RepairReport& repair) {
    report_cut_off(save.root(), save.replace(commits_of(history, save.storage()), Replaced::removed), repair);
}

/// Gives the save the history of `winner` and what it gains from `loser`, unless it has that already.
void decide_fork(const Backend& save, const StoredHistory& winner, const StoredHistory& loser, bool winner_is_there,
                 std::optional<Preferred> settings, RepairReport& repair) {
    JoinedHistory joined(winner);
    const Subject& other = loser.subject();
    joined.join(loser, other.shown == Subject::given ? other.name() : utf8_of(utf8_path(other.shown).filename()),
                settings);
    if (!winner_is_there || joined.has_gained()) replace_history(save, joined.history(), repair);
}

/// The save is sound, but for gaps.
ImportReport import_onto(const StoredHistory& file, const Backend& save, Keep keep, RepairReport& repair) {
    const StoredHistory saved = history_of(save);
    const Comparison found = compare_histories(file, saved);
    if (found.relation == Relation::same || (found.relation == Relation::file_behind && keep != Keep::restore)) {
        if (!fills_gap(file, saved)) return {ImportOutcome::unchanged, found};
        if (const auto fuller = refilled(saved, file)) {
            replace_history(save, StoredHistory(fuller), repair);
            return {ImportOutcome::mended, found};
        }
        // Events inside a gap that meet neither of its ends cannot be linked.
        return {ImportOutcome::unchanged, found, keep_history(save, file)};
    }
    ImportReport report{ImportOutcome::caught_up, found};
    if (found.relation != Relation::file_ahead) {
        if (keep == Keep::save) {
            report = {ImportOutcome::kept_save, found, keep_history(save, file)};
            decide_fork(save, saved, file, true, Preferred::winner, repair);
            return report;
        }
        report.outcome = keep == Keep::file ? ImportOutcome::kept_file : ImportOutcome::restored;
        // A joined profile goes on from the file, so that the other device finds it simply ahead.
        if (keep == Keep::undecided) report.outcome = ImportOutcome::joined;
        if (keep == Keep::undecided &&
            (found.file.game_id != found.save.game_id || !is_profile(file) || !is_profile(saved)))
            refuse_fork(file, save, found);
    }
    // A trimmed file takes from the device none of the past that the two share.
    const auto fuller = refilled(file, saved);
    const StoredHistory taken = fuller ? StoredHistory(fuller) : file;
    if (!has_all_events_of(taken, saved)) report.loser = keep_history(save, saved);
    if (report.outcome == ImportOutcome::caught_up && !lacks_reward_of(taken, saved)) {
        replace_history(save, taken, repair);
    } else {
        const Preferred settings = keep == Keep::file ? Preferred::winner : Preferred::loser;
        decide_fork(save, taken, saved, false, keep == Keep::restore ? std::nullopt : std::optional(settings), repair);
    }
    return report;
}

ImportReport mend_and_import(const StoredHistory& file, const Backend& save, Keep keep) {
    const auto before = guarded([&] { return history_of(save).head(); });
    // A conflicted copy that is being imported stays where it is, for a second try.
    const bool is_claimant =
        file.subject().shown != Subject::given &&
        save_named_by(utf8_of(utf8_path(file.subject().shown).filename())) == utf8_of(save.root().filename()) &&
        utf8_path(file.subject().shown).filename() != save.root().filename();
    RepairReport repair = settle(save, {.loss = Loss::old_events, .spare = &file.records(), .gathers = !is_claimant});
    auto imported = guarded([&] { return import_onto(file, save, keep, repair); });
    if (!imported && repair.repaired())
        throw_error(imported.error().code, repair.to_string() + " " + imported.error().message);
    ImportReport report = or_throw(std::move(imported));
    if (!repair.set_aside.empty() && report.outcome == ImportOutcome::unchanged) {
        const bool went_on =
            before && repair.summary.history_hash != hash_text(before->last.hash) && repair.taken.empty();
        report.outcome = went_on ? ImportOutcome::caught_up : ImportOutcome::mended;
        if (went_on)
            report.comparison = {Relation::file_ahead, before->last.seq, before->time, report.comparison.file,
                                 summary_of(*before)};
    }
    report.repair = std::move(repair);
    return report;
}

ImportReport import_without_rules(const StoredHistory& file, const Backend& save, Keep keep) {
    if (!file.subject().is_code) return import_history(file, save, keep);
    throw_error(ErrorCode::invalid_input,
                file.subject().name() + " leaves out the game's rules, so importing it needs them");
}

}  // namespace

ImportReport import_history(const StoredHistory& file, const Backend& save, Keep keep) {
    (void)file.subject().explaining([&] { return check_history(file); });
    if (save.holds() != Backend::Holds::save) {
        const Path binned = save.bin_leftovers();
        save.create(commits_of(file, save.storage()));
        return {ImportOutcome::created, with_no_save(file), binned};
    }
    const Lock lock = lock_for_replacing(save);
    auto report = guarded([&] { return mend_and_import(file, save, keep); });
    const bool may_replace = keep == Keep::file || keep == Keep::restore;
    if (report || report.error().code != ErrorCode::damaged || !may_replace) return or_throw(std::move(report));
    return {keep == Keep::file ? ImportOutcome::kept_file : ImportOutcome::restored, with_no_save(file),
            save.replace(commits_of(file, save.storage()), Replaced::set_aside)};
}

}  // namespace detail

std::string_view name_of(ImportOutcome outcome) {
    static constexpr std::array<std::string_view, 8> names{"created",   "caught_up", "unchanged", "kept_save",
                                                           "kept_file", "restored",  "mended",    "joined"};
    return names.at(static_cast<std::size_t>(outcome));
}

Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save, Keep keep,
                                 Store store) {
    using namespace detail;
    return guarded([&] { return import_without_rules(*open_history(file), *backend_at(save, {store}), keep); });
}

Result<ImportReport> import_bytes(std::string_view bytes, const std::filesystem::path& save, Keep keep, Store store) {
    using namespace detail;
    return guarded([&] { return import_without_rules(*history_in(bytes), *backend_at(save, {store}), keep); });
}

}  // namespace waymark
