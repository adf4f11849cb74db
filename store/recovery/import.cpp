#include <array>

#include "projections/text/node.hpp"
#include "store/log/export_file.hpp"
#include "store/log/new_history.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {
namespace {

Comparison with_no_save(const StoredHistory& file) { return {Relation::file_ahead, 0, 0, summary_of(file.head()), {}}; }

std::string progress_text(const SaveSummary& side) {
    return "event " + std::to_string(side.seq) + " with " + std::to_string(side.chapters_completed) + " of " +
           std::to_string(side.chapters_total) + " chapters";
}

[[noreturn]] void refuse_fork(const StoredHistory& file, const Backend& save, const Comparison& found) {
    const std::string both = in_quotes(file.subject().shown) + " and " + in_quotes(save.subject().shown);
    if (found.file.game_id != found.save.game_id) {
        throw_error(ErrorCode::other_game, both + " are saves of different games: " + in_quotes(found.file.game_id) +
                                               " and " + in_quotes(found.save.game_id));
    }
    throw_error(ErrorCode::diverged, both + " parted after event " + std::to_string(found.common_seq) +
                                         ": the file is at " + progress_text(found.file) + ", the save at " +
                                         progress_text(found.save) + ". Choose which to keep");
}

Path keep_loser(const StoredHistory& loser, const Backend& save) {
    Path file = fork_file(save, loser.head());
    export_history(loser, file, save.disk());
    return file;
}

StoredHistory history_of(const Backend& save) {
    return save.subject().explaining([&] { return StoredHistory(save.read(), save.subject()); });
}

/// The save is sound, but for gaps.
ImportReport import_onto(const StoredHistory& file, const Backend& save, Keep keep) {
    const StoredHistory saved = history_of(save);
    const Comparison found = compare_histories(file, saved);
    if (found.relation == Relation::same || (found.relation == Relation::file_behind && keep != Keep::restore)) {
        return {ImportOutcome::unchanged, found};
    }
    ImportReport report{ImportOutcome::caught_up, found};
    if (found.relation != Relation::file_ahead) {
        if (keep == Keep::save) return {ImportOutcome::kept_save, found, keep_loser(file, save)};
        if (keep == Keep::undecided) refuse_fork(file, save, found);
        report = {keep == Keep::file ? ImportOutcome::kept_file : ImportOutcome::restored, found,
                  keep_loser(saved, save)};
    }
    save.replace(commits_of(file, save.storage()), Replaced::removed);
    return report;
}

ImportReport mend_and_import(const StoredHistory& file, const Backend& save, Keep keep) {
    const Head before = history_of(save).head();
    RepairReport repair = rebuild_save(save, AtGap::keep_present, &file.records());
    ImportReport report = import_onto(file, save, keep);
    if (!repair.set_aside.empty() && report.outcome == ImportOutcome::unchanged) {
        const bool went_on = repair.summary.history_hash != hash_text(before.last.hash);
        report.outcome = went_on ? ImportOutcome::caught_up : ImportOutcome::mended;
        if (went_on)
            report.comparison = {Relation::file_ahead, before.last.seq, before.time, report.comparison.file,
                                 summary_of(before)};
    }
    report.repair = std::move(repair);
    return report;
}

}  // namespace

Path fork_file(const Backend& save, const Head& loser) { return save.set_aside() / ("fork-" + file_name_for(loser)); }

ImportReport import_history(const StoredHistory& file, const Backend& save, Keep keep) {
    (void)file.subject().explaining([&] { return check_history(file); });
    if (save.holds() != Backend::Holds::save) {
        save.create(commits_of(file, save.storage()));
        return {ImportOutcome::created, with_no_save(file)};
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
    static constexpr std::array<std::string_view, 7> names{"created",   "caught_up", "unchanged", "kept_save",
                                                           "kept_file", "restored",  "mended"};
    return names.at(static_cast<std::size_t>(outcome));
}

Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save, Keep keep,
                                 Store store) {
    using namespace detail;
    return guarded([&] { return import_history(*open_history(file), *backend_at(save, {store}), keep); });
}

}  // namespace waymark
