// Writing a whole history at once, as a new generation.
#include <algorithm>

#include "store/backends/rocks/database.hpp"
#include "store/backends/rocks/folder.hpp"
#include "store/backends/rocks/strays.hpp"
#include "store/backends/rocks/witness.hpp"
#include "store/log/record_file.hpp"
#include "store/log/record_file_writer.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

void empty_staging(const Folder& folder) {
    for (const FolderEntry& entry : folder.disk().list(folder.staging()))
        remove_tree(folder.disk(), folder.staging() / utf8_path(entry.name));
}

/// Writes a log and a second copy in the staging folder, and returns their witness.
Witness stage(const Folder& folder, const Commits& history) {
    Disk& disk = folder.disk();
    if (std::ranges::count(disk.list(folder.root()), FolderEntry{"staging", EntryType::folder}) == 0) {
        remove_tree(disk, folder.staging());
        disk.make_folder(folder.staging());
    }
    disk.sync_folder(folder.root());
    empty_staging(folder);
    Database database(disk, folder.staging() / "log", Database::Mode::create);
    RecordFileWriter copy(disk, folder.staging() / "copy", {});
    history([&](const Commit& commit) {
        database.write(commit, false);
        copy.follow({&commit, 1}, database);
    });
    copy.complete(database);
    database.settle();
    return {database.head(), 0, true, copy.synced()};
}

std::uint32_t next_generation(const Folder& folder) {
    const auto present = folder.generations();
    std::uint32_t generation = present.empty() ? 1 : present.back() + 1;
    while (folder.disk().type_of(folder.before(generation)) != EntryType::absent) ++generation;
    return generation;
}

/// Writes the history as a generation that does not count yet, and returns the witness that will make it count.
Witness prepare(const Folder& folder, const Commits& history) {
    Disk& disk = folder.disk();
    try {
        Witness witness = stage(folder, history);
        witness.generation = next_generation(folder);
        disk.rename(folder.staging() / "copy", folder.copy(witness.generation));
        disk.rename(folder.staging() / "log", folder.log(witness.generation));
        disk.sync_folder(folder.staging());
        disk.sync_folder(folder.root());
        return witness;
    } catch (...) {
        (void)guarded([&] {
            empty_staging(folder);
            if (folder.generations().size() < 2) disk.remove(folder.staging());
        });
        throw;
    }
}

void remove_generation(const Folder& folder, std::uint32_t generation) {
    remove_tree(folder.disk(), folder.log(generation));
    remove_tree(folder.disk(), folder.copy(generation));
}

/// Takes back a creation that failed. At no step does the folder look like a damaged save.
void abandon(const Folder& folder, bool folder_is_new) {
    if (folder.holds() == Folder::Holds::save) settle_witness(folder, {});
    for (const std::uint32_t generation : folder.generations()) remove_generation(folder, generation);
    remove_tree(folder.disk(), folder.staging());
    folder.disk().sync_folder(folder.root());
    folder.disk().remove(folder.witness());
    if (folder_is_new) folder.disk().remove(folder.root());
}

void keep_witness(const Folder& folder, std::uint32_t generation) {
    Disk& disk = folder.disk();
    constexpr std::size_t more_than_any = std::size_t{1} << 20U;
    const auto bytes = guarded([&] { return disk.open(folder.witness(), Access::read)->read(0, more_than_any); });
    make_folders(disk, folder.before(generation));
    if (!bytes) return;
    const Folder kept(folder.before(generation), folder.storage());
    replace_file(disk, kept.witness(), kept.witness_draft(), [&](File& file) { file.write(0, *bytes); });
}

}  // namespace

Lock Folder::create(const Commits& history) const {
    const bool folder_is_new = disk().type_of(root()) == EntryType::absent;
    if (holds() == Holds::other) require_room();
    make_folders(disk(), root());
    Lock held = lock();
    require_room();
    try {
        // Without this mark, a creation cut short would look like a save that has lost its witness.
        settle_witness(*this, {});
        const Witness witness = prepare(*this, history);
        settle_witness(*this, witness);
        (void)guarded([&] { tidy(witness.generation); });
    } catch (...) {
        (void)guarded([&] { abandon(*this, folder_is_new); });
        throw;
    }
    return held;
}

Path Folder::replace(const Commits& history, Replaced old_files) const {
    const auto old = guarded([&] { return read_witness(*this); });
    const Witness witness = prepare(*this, history);
    const auto written = [&] {
        return StoredHistory(read_record_file(disk().open(copy(witness.generation), Access::read)).records);
    };
    const bool keeps = old_files == Replaced::set_aside || (old && hides_commits(*this, old->generation, written));
    if (keeps) keep_witness(*this, witness.generation);
    settle_witness(*this, witness);
    // The new history counts now. What this leaves undone, the next clean close does.
    (void)guarded([&] {
        if (old && !keeps) remove_generation(*this, old->generation);
        for (const Path& stray : keeps ? strays_beside(*this, witness.generation) : std::vector<Path>{}) {
            move_aside(stray, witness.generation);
        }
        tidy(witness.generation);
    });
    return keeps ? before(witness.generation) : Path();
}

}  // namespace waymark::detail
