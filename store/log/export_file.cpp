#include "store/log/export_file.hpp"

#include <random>

#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

constexpr std::string_view part_prefix = ".waymark-";
constexpr std::string_view part_suffix = ".part";

/// An export that is under way holds the lock of its draft. One that is about to take it fails, and loses nothing.
void remove_dead_drafts(Disk& disk, const Path& folder) {
    for (const FolderEntry& entry : disk.list(folder)) {
        const std::string_view name = entry.name;
        if (entry.type != EntryType::file || !name.starts_with(part_prefix) || !name.ends_with(part_suffix)) continue;
        const Path draft = folder / utf8_path(name);
        if (const Lock lock = disk.try_lock(draft)) disk.remove(draft);
    }
}

void write_export(const Path& file, Disk& disk, const Path& model, const std::function<void(File&)>& fill) {
    const Path folder = file.parent_path();
    make_folders(disk, folder);
    (void)guarded([&] { remove_dead_drafts(disk, folder); });
    // Two exports to one name must not share a draft.
    Path draft = folder / part_prefix;
    draft += std::to_string(std::random_device()()) + std::string(part_suffix);
    Lock lock;
    replace_file(disk, file, draft, [&](File& out) {
        disk.copy_permissions(model.empty() ? file : model, draft);
        lock = disk.try_lock(draft);
        fill(out);
    });
}

}  // namespace

void export_text(std::string_view text, const Path& file, Disk& disk) {
    write_export(file, disk, {}, [&](File& out) { out.write(0, text); });
}

void export_history(const StoredHistory& history, const Path& file, Disk& disk, const Path& model) {
    write_export(file, disk, model, [&](File& out) {
        const Status written = guarded([&] { write_record_file(history.records(), out); });
        if (written) return;
        throw Failure(written.error().code == ErrorCode::io ? written.error()
                                                            : history.subject().explain(written.error()));
    });
}

}  // namespace waymark::detail
