#include <algorithm>

#include "projections/text/node.hpp"
#include "store/backends/file/one_file.hpp"
#include "store/log/export_file.hpp"
#include "store/log/new_history.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/settle.hpp"

namespace waymark {
namespace detail {
namespace {

/// Why `target` must not be replaced unasked, given that it has events which `history` lacks. Empty if they are no
/// play.
std::string objection_to_replacing(const OneFile& target, const StoredHistory& history) {
    const auto objection = guarded([&]() -> std::string {
        const StoredHistory other(target.read());
        if (has_all_play_of(history, other)) {
            return fills_gap(other, history)
                       ? "it has old events that the save has lost. Import it, which mends the save"
                       : "";
        }
        const Comparison found = compare_histories(other, history);
        return std::string("it has ") + (found.relation == Relation::forked ? "another history" : "a longer history") +
               ", up to event " + std::to_string(found.file.seq) + "; the save has only the first " +
               std::to_string(found.common_seq) + " of those events. Import it first";
    });
    if (objection) return *objection;
    if (objection.error().code != ErrorCode::damaged && objection.error().code != ErrorCode::invalid_input)
        throw Failure(target.subject().explain(objection.error()));
    return "it is damaged, and holds events that the save lacks. Repair it and import it first";
}

bool loses_events(const OneFile& target, const StoredHistory& history) {
    const auto has_all = guarded([&] { return has_all_events_in(history, target.remains()); });
    return !has_all || !*has_all;
}

}  // namespace

Exported export_checked(const StoredHistory& history, const Backend& save, const Path& file, Overwrite overwrite) {
    const OneFile target(file, save.storage());
    const EntryType type = target.disk().type_of(target.root());
    if (type != EntryType::absent && type != EntryType::file) {
        throw_error(ErrorCode::already_exists, in_quotes(utf8_of(file)) + " is in the way, and is not a file");
    }
    or_throw(check_apart(save.root(), file));
    if (const std::string name = utf8_of(target.root().filename()); !owner_of(name).empty()) {
        throw_error(ErrorCode::invalid_input, in_quotes(name) + " is named like a part of a one-file save");
    }
    Exported done{summary_of(history.head()), target.bin_leftovers()};
    // The copy beside a one-file save would take the export for a sync client's doing.
    const bool has_copy = target.holds() == Backend::Holds::save && !target.subject().is_export;
    const Lock lock = has_copy ? lock_for_replacing(target) : nullptr;
    const bool loses = loses_events(target, history);
    const auto kept = loses ? guarded([&] { return is_kept(save, StoredHistory(target.read())); }) : false;
    const bool is_set_aside = kept && *kept;
    if (loses && (has_copy || !is_set_aside)) {
        const std::string objection =
            overwrite == Overwrite::always || is_set_aside ? "" : objection_to_replacing(target, history);
        if (!objection.empty()) {
            throw_error(ErrorCode::diverged, in_quotes(target.subject().shown) + " was not replaced, because " +
                                                 objection + ", or ask to overwrite it");
        }
        done.kept = target.keep_files() / target.root().filename();
    }
    if (has_copy) {
        target.replace(commits_of(history, target.storage()), Replaced::removed);
    } else {
        export_history(history, target.root(), target.disk());
    }
    return done;
}

}  // namespace detail

Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file,
                                Overwrite overwrite) {
    using namespace detail;
    return guarded([&] { return export_checked(*open_history(save), *backend_at(save), file, overwrite).summary; });
}

}  // namespace waymark
