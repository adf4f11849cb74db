#include <array>

#include "projections/text/node.hpp"
#include "store/backends/rocks/reading.hpp"
#include "store/backends/rocks/rebuild.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {
namespace {

NewHistory draft_of(const StoredHistory& history) { return {history, history.sealed_seq(), history.head().written_at}; }

Comparison with_no_save(const StoredHistory& file) { return {Relation::file_ahead, 0, 0, summary_of(file.head()), {}}; }

std::string progress_text(const SaveSummary& side) {
    return "event " + std::to_string(side.seq) + " with " + std::to_string(side.chapters_completed) + " of " +
           std::to_string(side.chapters_total) + " chapters";
}

[[noreturn]] void refuse_fork(const StoredHistory& file, const Folder& folder, const Comparison& found) {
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
Path keep_loser(const StoredHistory& loser, const Folder& folder) {
    const Position end = loser.head().last;
    Path file = folder.set_aside() / ("fork-" + std::to_string(end.seq) + "-" + hash_text(end.hash) + ".waymark");
    export_history(loser, file, folder.disk());
    return file;
}

ImportReport import_onto(const StoredHistory& file, const Folder& folder, Keep keep) {
    const auto save = folder.subject().explaining(
        [&] { return std::make_unique<StoredHistory>(read_log(folder).database, folder.subject()); });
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
    replace_history(folder, draft_of(file), Replaced::removed);
    return report;
}

}  // namespace

ImportReport import_history(const StoredHistory& file, const Folder& folder, Keep keep) {
    (void)file.subject().explaining([&] { return check_history(file); });
    if (folder.holds() != Folder::Holds::save) {
        create_save(folder, draft_of(file));
        return {ImportOutcome::created, with_no_save(file)};
    }
    const FolderLock lock = lock_for_replacing(folder);
    auto report = guarded([&] { return import_onto(file, folder, keep); });
    if (report || report.error().code != ErrorCode::damaged || keep != Keep::file) return or_throw(std::move(report));
    const std::uint32_t generation = replace_history(folder, draft_of(file), Replaced::set_aside);
    return {ImportOutcome::kept_file, with_no_save(file), folder.before(generation)};
}

}  // namespace detail

std::string_view name_of(ImportOutcome outcome) {
    static constexpr std::array<std::string_view, 5> names{"created", "caught_up", "unchanged", "kept_save",
                                                           "kept_file"};
    return names.at(static_cast<std::size_t>(outcome));
}

Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save, Keep keep) {
    using namespace detail;
    return guarded([&] { return import_history(*open_history(file), Folder(save), keep); });
}

}  // namespace waymark
