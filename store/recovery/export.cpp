#include <random>

#include "projections/text/node.hpp"
#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {
namespace {

/// With its links followed, as far as it exists.
Path resolved(const Path& path) {
    std::error_code failure;
    const Path real = std::filesystem::weakly_canonical(anchored(path), failure);
    return anchored(failure ? path : real);
}

void check_target(const Path& target, const std::string& shown) {
    const EntryType type = system_disk().type_of(target);
    if (type != EntryType::absent && type != EntryType::file) {
        throw_error(ErrorCode::already_exists, in_quotes(shown) + " is in the way, and is not a file");
    }
}

}  // namespace

void export_history(const StoredHistory& history, const Path& file, Disk& disk) {
    make_folders(disk, file.parent_path());
    // Two exports to one name must not share a draft.
    const Path draft = file.parent_path() / (".waymark-" + std::to_string(std::random_device()()) + ".part");
    replace_file(disk, file, draft, [&](File& out) {
        try {
            write_record_file(history.records(), out);
        } catch (const Failure& failure) {
            if (failure.error.code == ErrorCode::io) throw;
            throw Failure(history.subject().explain(failure.error));
        }
    });
}

}  // namespace detail

Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file) {
    using namespace detail;
    return guarded([&] {
        const auto history = open_history(save);
        const Path target = resolved(file);
        check_target(target, file.string());
        or_throw(check_apart(save, file));
        export_history(*history, target, system_disk());
        return summary_of(history->head());
    });
}

}  // namespace waymark
