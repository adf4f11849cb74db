#include "store/backends/rocks/rebuild.hpp"

#include "store/backends/rocks/database.hpp"
#include "store/backends/rocks/second_copy.hpp"
#include "store/backends/rocks/witness.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// The draft's events go to the disk whenever this many have come.
constexpr std::size_t events_in_memory = 65536;
constexpr std::size_t text_in_memory = std::size_t{2} << 20U;

/// Writes a log and a second copy in the staging folder, and returns their witness.
Witness stage(const Folder& folder, const NewHistory& draft) {
    Disk& disk = folder.disk();
    remove_tree(disk, folder.staging());
    disk.make_folder(folder.staging());
    Database database(folder.storage(), folder.staging() / "log", Database::Mode::create);
    SecondCopy copy(disk, folder.staging() / "copy", {});
    Packer packer(folder.storage(), {});
    EventBatch run;
    const auto write = [&](bool closing) {
        const Commit commit = packer.finish(run, closing, draft.written_at);
        database.write(commit);
        copy.follow(commit, database);
    };

    std::size_t held_text = 0;
    const auto take = [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        std::size_t count = std::min<Seq>(events.size() - 1, draft.until - first) + 1;
        while (count < events.size() && events[count - 1].ends != Boundary::action) ++count;
        const std::size_t sealed = first > draft.sealed ? 0 : std::min<Seq>(count, draft.sealed - first + 1);
        packer.add(events.first(sealed), texts);
        run.append(events.subspan(sealed, count - sealed), texts);
        held_text += texts.bytes();
        if (first + sealed > database.head().sealed + events_in_memory || held_text > text_in_memory) {
            write(false);
            held_text = 0;
        }
        return first + count <= draft.until;
    };
    // A failure to write is not the source's, so it must not pass through its `scan`.
    Status taken;
    or_throw(draft.events.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        bool going = false;
        taken = guarded([&] { going = take(events, texts, first); });
        return going;
    }));
    or_throw(taken);
    write(true);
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

/// Writes the draft as a generation that does not count yet, and returns the witness that will make it count.
Witness prepare(const Folder& folder, const NewHistory& draft) {
    Disk& disk = folder.disk();
    try {
        Witness witness = stage(folder, draft);
        witness.generation = next_generation(folder);
        disk.rename(folder.staging() / "copy", folder.copy(witness.generation));
        disk.rename(folder.staging() / "log", folder.log(witness.generation));
        disk.sync_folder(folder.staging());
        disk.remove(folder.staging());
        disk.sync_folder(folder.root());
        return witness;
    } catch (...) {
        (void)guarded([&] { remove_tree(disk, folder.staging()); });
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

FolderLock create_save(const Folder& folder, const NewHistory& draft, FolderLock lock) {
    const bool folder_is_new = folder.disk().type_of(folder.root()) == EntryType::absent;
    if (folder.holds() == Folder::Holds::other) folder.require_room();
    make_folders(folder.disk(), folder.root());
    if (!lock) lock = folder.lock();
    folder.require_room();
    try {
        // Without this mark, a creation cut short would look like a save that has lost its witness.
        settle_witness(folder, {});
        const Witness witness = prepare(folder, draft);
        settle_witness(folder, witness);
        (void)guarded([&] { folder.tidy(witness.generation); });
    } catch (...) {
        (void)guarded([&] { abandon(folder, folder_is_new); });
        throw;
    }
    return lock;
}

FolderLock lock_for_replacing(const Folder& folder) {
    FolderLock lock = folder.lock();
    (void)guarded([&] { folder.disk().sync_folder(folder.root()); });  // Read-only media may refuse.
    return lock;
}

std::uint32_t replace_history(const Folder& folder, const NewHistory& draft, Replaced old_files) {
    const auto old = guarded([&] { return read_witness(folder); });
    const Witness witness = prepare(folder, draft);
    if (old_files == Replaced::set_aside) keep_witness(folder, witness.generation);
    settle_witness(folder, witness);
    // The new history counts now. What this leaves undone, the next clean close does.
    (void)guarded([&] {
        if (old && old_files == Replaced::removed) remove_generation(folder, old->generation);
        folder.tidy(witness.generation);
    });
    return witness.generation;
}

Status write_prefix(const Archive& source, Seq until, const std::filesystem::path& folder) {
    if (until == 0) return Error{ErrorCode::invalid_input, "a save needs at least its first event"};
    return guarded([&] { create_save(Folder(folder), {source, source.sealed_seq(), wall_clock(), until}); });
}

}  // namespace waymark::detail
