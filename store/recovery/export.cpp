#include "projections/text/node.hpp"
#include "store/backends/file/one_file.hpp"
#include "store/log/export_file.hpp"
#include "store/log/new_history.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {
namespace {

/// A file that is too damaged to compare has nothing that an import could take from it.
void check_nothing_is_lost(const StoredHistory& history, const Backend& save, const OneFile& target) {
    const auto held = guarded([&] {
        const StoredHistory other(target.read());
        const bool is_set_aside = save.disk().type_of(fork_file(save, other.head())) == EntryType::file;
        return is_set_aside || has_all_play_of(history, other) ? std::nullopt
                                                               : std::optional(compare_histories(other, history));
    });
    if (!held && held.error().code != ErrorCode::damaged) throw Failure(target.subject().explain(held.error()));
    if (!held || !*held) return;
    const Comparison& found = **held;
    throw_error(ErrorCode::diverged, in_quotes(target.subject().shown) + " was not replaced, because it has " +
                                         (found.relation == Relation::forked ? "another history" : "a longer history") +
                                         ", up to event " + std::to_string(found.file.seq) +
                                         "; the save has only the first " + std::to_string(found.common_seq) +
                                         " of those events. Import it first, or ask to overwrite it");
}

}  // namespace

SaveSummary export_checked(const StoredHistory& history, const Backend& save, const Path& file, Overwrite overwrite) {
    const OneFile target(file);
    const EntryType type = target.disk().type_of(target.root());
    if (type != EntryType::absent && type != EntryType::file) {
        throw_error(ErrorCode::already_exists, in_quotes(utf8_of(file)) + " is in the way, and is not a file");
    }
    or_throw(check_apart(save.root(), file));
    if (const std::string name = utf8_of(target.root().filename()); !OneFile::owner_of(name).empty()) {
        throw_error(ErrorCode::invalid_input, in_quotes(name) + " is named like a part of a one-file save");
    }
    const bool holds_save = target.holds() == Backend::Holds::save;
    // The copy beside a one-file save would take the export for a sync client's doing.
    const Lock lock = holds_save && !target.subject().is_export ? lock_for_replacing(target) : nullptr;
    if (holds_save && overwrite != Overwrite::always) check_nothing_is_lost(history, save, target);
    if (lock) {
        target.replace(commits_of(history, target.storage()),
                       examine(target).ok() ? Replaced::removed : Replaced::set_aside);
    } else {
        export_history(history, target.root(), target.disk());
    }
    return summary_of(history.head());
}

}  // namespace detail

Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file,
                                Overwrite overwrite) {
    using namespace detail;
    return guarded([&] { return export_checked(*open_history(save), *backend_at(save), file, overwrite); });
}

}  // namespace waymark
