// Writing a whole history at once, as a new file and second copy.
#include "store/backends/file/one_file.hpp"
#include "store/backends/file/tail.hpp"
#include "store/log/compare.hpp"
#include "store/log/record_file.hpp"
#include "store/log/record_file_writer.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// A file that is replaced keeps its permissions, and one that was lost has those of its second copy.
Path model_of(const OneFile& save) { return save.exists(save.root()) ? save.root() : save.copy(); }

/// Null if another writer is making the same save.
Lock lock_draft(const OneFile& save) {
    const auto draft = create_like(save.disk(), save.draft(), model_of(save));
    const auto lock = guarded([&] { return save.try_lock(save.draft()); });
    return !lock && lock.error().code == ErrorCode::not_found ? nullptr : or_throw(lock);
}

/// Writes both drafts, and then gives the first the save's name. `before_renaming` comes between.
void install(const OneFile& save, const Commits& history, const std::function<void()>& before_renaming) {
    Disk& disk = save.disk();
    const Path folder = save.root().parent_path();
    try {
        disk.sync_folder(folder);  // The second draft must never be found without the first.
        create_like(disk, save.next_copy(), save.draft());
        RecordFileWriter file(disk, save.draft(), {});
        RecordFileWriter copy(disk, save.next_copy(), {});
        history([&](const Commit& commit) {
            file.extend(commit);
            copy.extend(commit);
        });
        file.sync();
        copy.sync();
        disk.sync_folder(folder);
        before_renaming();
        disk.rename(save.draft(), save.root());
    } catch (...) {
        (void)guarded([&] { save.tidy(); });
        throw;
    }
    disk.sync_folder(folder);
    // The new history counts now. What this leaves undone, the next writer does.
    (void)guarded([&] { save.tidy(); });
}

/// Whether the tail has commits that no reading reaches, and that the draft lacks.
bool draft_drops_commits(const OneFile& save) {
    const std::shared_ptr<const File> tail = open_if_there(save.disk(), save.tail());
    return tail && hides_events(tail, read_tail(*tail).value_or(Tail{}).bytes, [&] {
               return StoredHistory(read_record_file(save.disk().open(save.draft(), Access::read)).records);
           });
}

}  // namespace

Lock OneFile::create(const Commits& history) const {
    require_own_name();
    if (holds() == Holds::save) (void)lock();
    require_room();
    bin_leftovers();
    make_folders(disk(), root().parent_path());
    Lock held = require_lock(lock_draft(*this));
    if (holds() != Holds::nothing) tidy();
    require_room();
    install(*this, history, [] {});
    return held;
}

Path OneFile::replace(const Commits& history, Replaced old_files) const {
    tidy();
    const Lock held = require_lock(lock_draft(*this));
    Path kept;
    install(*this, history, [&] {
        if (old_files == Replaced::set_aside || draft_drops_commits(*this)) kept = keep_files();
    });
    return kept;
}

}  // namespace waymark::detail
