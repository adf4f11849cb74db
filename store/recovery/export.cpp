#include <algorithm>

#include "projections/text/node.hpp"
#include "store/backends/file/one_file.hpp"
#include "store/log/code.hpp"
#include "store/log/export_file.hpp"
#include "store/log/new_history.hpp"
#include "store/log/record_file.hpp"
#include "store/log/trim.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/settle.hpp"

namespace waymark {
namespace detail {
namespace {

StoredHistory history_at(const OneFile& target) {
    return holds_code(target) ? *open_history(target.root(), target.storage()) : StoredHistory(target.read());
}

/// Why `target` must not be replaced unasked, given that it has events which `history` lacks. Empty if they are no
/// play.
std::string objection_to_replacing(const OneFile& target, const StoredHistory& history) {
    const auto objection = guarded([&]() -> std::string {
        const StoredHistory other = history_at(target);
        if (has_all_play_of(history, other)) {
            return history.head().trimmed == 0 && fills_gap(other, history)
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
    // Only the export, for its limit, may lack them.
    const auto has_all = guarded([&] { return has_all_events_in(history, target.remains()); });
    if (has_all && *has_all) return "";
    return "it is damaged, and holds events that the save lacks. Repair it and import it first";
}

/// `written` is what the export holds of `history`.
bool loses_events(const OneFile& target, const StoredHistory& history, const StoredHistory& written) {
    // A trimmed file of the same history was never meant to be kept, unless it could mend a gap that damage made.
    const auto is_outdone = guarded([&] {
        const StoredHistory other = history_at(target);
        const bool may_mend = history.head().trimmed == 0 && fills_gap(other, history);
        return other.head().trimmed > 0 && !may_mend ? std::optional(has_all_play_of(history, other)) : std::nullopt;
    });
    if (is_outdone && *is_outdone) return !**is_outdone;
    const auto has_all = guarded([&] { return has_all_events_in(written, target.remains()); });
    return !has_all || !*has_all;
}

/// What an export holds.
struct Content {
    StoredHistory history;
    /// Empty unless it is written as text.
    std::string code{};
};

Content content_for(const StoredHistory& history, const ExportOptions& options) {
    if (!options.text && !options.limit) return {history};
    return history.subject().explaining([&]() -> Content {
        const StoredHistory bare(history.shared_records());
        if (!options.text) {
            const auto smaller = trimmed_to(bare, *options.limit);
            return {smaller ? StoredHistory(smaller) : bare};
        }
        std::string code = encode_code(bare);
        if (options.limit > 0 && code.size() > *options.limit) {
            throw_error(ErrorCode::too_large, "its code has " + std::to_string(code.size()) +
                                                  " characters, and the limit is " + std::to_string(*options.limit));
        }
        return {StoredHistory(decode_code(code, nullptr)), std::move(code)};
    });
}

}  // namespace

std::string exported_bytes(const StoredHistory& history, const ExportOptions& options) {
    Content content = content_for(history, options);
    if (options.text) return std::move(content.code);
    return history.subject().explaining([&] { return file_bytes_of(content.history.records()); });
}

Exported export_checked(const StoredHistory& history, const Backend& save, const Path& file,
                        const ExportOptions& options) {
    const OneFile target(file, save.storage());
    const EntryType type = target.disk().type_of(target.root());
    if (type != EntryType::absent && type != EntryType::file) {
        throw_error(ErrorCode::already_exists, in_quotes(utf8_of(file)) + " is in the way, and is not a file");
    }
    or_throw(check_apart(save.root(), file));
    if (const std::string name = utf8_of(target.root().filename()); !owner_of(name).empty()) {
        throw_error(ErrorCode::invalid_input, in_quotes(name) + " is named like a part of a one-file save");
    }
    const auto [written, code] = content_for(history, options);
    Exported done{summary_of(history.head()), target.bin_leftovers()};
    done.summary.trimmed = written.head().trimmed;
    // The copy beside a one-file save would take the export for a sync client's doing.
    const bool has_copy = target.holds() == Backend::Holds::save && !target.subject().is_export;
    if (has_copy && options.text)
        throw_error(ErrorCode::already_exists, in_quotes(utf8_of(file)) + " is a save, which a code cannot replace");
    const Lock lock = has_copy ? lock_for_replacing(target) : nullptr;
    const bool loses = loses_events(target, history, written);
    const auto kept = loses ? guarded([&] { return is_kept(save, history_at(target)); }) : false;
    const bool is_set_aside = kept && *kept;
    const bool keeps = loses && (has_copy || !is_set_aside);
    if (keeps) {
        const std::string objection =
            options.overwrite == Overwrite::always || is_set_aside ? "" : objection_to_replacing(target, history);
        if (!objection.empty()) {
            throw_error(ErrorCode::diverged, in_quotes(target.subject().shown) + " was not replaced, because " +
                                                 objection + ", or ask to overwrite it");
        }
        if (!has_copy) done.kept = target.keep_files() / target.root().filename();
    }
    if (has_copy) {
        const Path folder =
            target.replace(commits_of(written, target.storage()), keeps ? Replaced::set_aside : Replaced::removed);
        if (!folder.empty()) done.kept = folder / target.root().filename();
    } else if (options.text) {
        export_text(code + "\n", target.root(), target.disk());
    } else {
        export_history(written, target.root(), target.disk());
    }
    return done;
}

}  // namespace detail

Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file,
                                Overwrite overwrite) {
    return export_save(save, file, ExportOptions{.overwrite = overwrite});
}

Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file,
                                const ExportOptions& options) {
    using namespace detail;
    return guarded([&] { return export_checked(*open_history(save), *backend_at(save), file, options).summary; });
}

Result<std::string> export_bytes(const std::filesystem::path& save, std::optional<std::uint64_t> limit) {
    return detail::guarded([&] { return detail::exported_bytes(*detail::open_history(save), {.limit = limit}); });
}

Result<std::string> export_code(const std::filesystem::path& save) {
    return detail::guarded([&] { return detail::exported_bytes(*detail::open_history(save), {.text = true}); });
}

}  // namespace waymark
