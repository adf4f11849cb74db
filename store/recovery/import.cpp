#include <array>

#include "projections/text/node.hpp"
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

[[noreturn]] void refuse_fork(const StoredHistory& file, const Backend& folder, const Comparison& found) {
    const std::string both = in_quotes(file.subject().shown) + " and " + in_quotes(folder.subject().shown);
    if (found.file.game_id != found.save.game_id) {
        throw_error(ErrorCode::other_game, both + " are saves of different games: " + in_quotes(found.file.game_id) +
                                               " and " + in_quotes(found.save.game_id));
    }
    throw_error(ErrorCode::diverged, both + " parted after event " + std::to_string(found.common_seq) +
                                         ": the file is at " + progress_text(found.file) + ", the save at " +
                                         progress_text(found.save) + ". Choose which to keep");
}

/// The name depends only on the history, so deciding the same fork twice keeps one file.
Path keep_loser(const StoredHistory& loser, const Backend& folder) {
    const Position end = loser.head().last;
    Path file = folder.set_aside() / ("fork-" + std::to_string(end.seq) + "-" + hash_text(end.hash) + ".waymark");
    export_history(loser, file, folder.disk());
    return file;
}

ImportReport import_onto(const StoredHistory& file, const Backend& folder, Keep keep) {
    const auto save =
        folder.subject().explaining([&] { return std::make_unique<StoredHistory>(folder.read(), folder.subject()); });
    const Comparison found = compare_histories(file, *save);
    // Comparing reads little, and so misses damage that the file could mend.
    if (found.relation == Relation::same && keep == Keep::file)
        check_format(examine(folder).ok(), "it fails its checks");
    if (found.relation == Relation::same || found.relation == Relation::file_behind) {
        return {ImportOutcome::unchanged, found};
    }
    ImportReport report{ImportOutcome::caught_up, found};
    if (found.relation == Relation::forked) {
        if (keep == Keep::save) return {ImportOutcome::kept_save, found, keep_loser(file, folder)};
        if (keep != Keep::file) refuse_fork(file, folder, found);
        report = {ImportOutcome::kept_file, found, keep_loser(*save, folder)};
    }
    folder.replace(commits_of(all_of(file), folder.storage()), Replaced::removed);
    return report;
}

}  // namespace

ImportReport import_history(const StoredHistory& file, const Backend& folder, Keep keep) {
    (void)file.subject().explaining([&] { return check_history(file); });
    if (folder.holds() != Backend::Holds::save) {
        folder.create(commits_of(all_of(file), folder.storage()));
        return {ImportOutcome::created, with_no_save(file)};
    }
    const Lock lock = lock_for_replacing(folder);
    auto report = guarded([&] { return import_onto(file, folder, keep); });
    if (report || report.error().code != ErrorCode::damaged || keep != Keep::file) return or_throw(std::move(report));
    return {ImportOutcome::kept_file, with_no_save(file),
            folder.replace(commits_of(all_of(file), folder.storage()), Replaced::set_aside)};
}

}  // namespace detail

std::string_view name_of(ImportOutcome outcome) {
    static constexpr std::array<std::string_view, 5> names{"created", "caught_up", "unchanged", "kept_save",
                                                           "kept_file"};
    return names.at(static_cast<std::size_t>(outcome));
}

Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save, Keep keep) {
    using namespace detail;
    return guarded([&] { return import_history(*open_history(file), *backend_at(save), keep); });
}

}  // namespace waymark
