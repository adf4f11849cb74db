#include "store/session/moving.hpp"

#include <map>

#include "store/log/names.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// In the order in which they are moved. A file at rest is whole without its second copy, so that goes first.
constexpr std::array<std::string_view, 6> moved_suffixes{copy_suffix,      "",           tail_suffix,
                                                         next_copy_suffix, draft_suffix, aside_suffix};

void move_if_there(Disk& disk, const Path& from, const Path& to) {
    if (disk.type_of(from) == EntryType::absent) return;
    disk.rename(from, to);
    disk.sync_folder(to.parent_path());
    if (from.parent_path() != to.parent_path()) disk.sync_folder(from.parent_path());
}

/// What is left under a free name, such as the second copy of a deleted file, goes to the bin.
void clear_place(const Backend& place, const Path& root) {
    place.require_free();
    place.bin_leftovers();
    const Path entry = place.bin_entry();
    for (const std::string_view suffix : moved_suffixes) {
        const Path part = Path(root) += suffix;
        if (place.disk().type_of(part) != EntryType::absent) move_into(place.disk(), part, entry, part.filename());
    }
}

}  // namespace

bool is_taken(const Backend& save) {
    const Backend::Holds held = save.holds();
    return held == Backend::Holds::save || (held != Backend::Holds::other && !gather(save).empty());
}

HeldSave::HeldSave(const Path& path, const Storage& storage)
    : save_(backend_at(path, storage)), claimants_(gather(*save_)) {
    const Backend::Holds held = save_->holds();
    if (held == Backend::Holds::save || held == Backend::Holds::leftovers) {
        lock_ = save_->lock();
    } else if (claimants_.empty()) {
        save_->require_save();
    }
    claimants_locks_ = lock_all(*save_, claimants_);
    // Windows moves no folder that has an open file in it.
    for (Claimant& claimant : claimants_) claimant.remains = {};
}

void HeldSave::move_to(const Path& path) {
    Disk& disk = save_->disk();
    const Path root = anchored(path);
    clear_place(*backend_at(path, save_->storage()), root);
    make_folders(disk, root.parent_path());
    // After a crash, the end of a one-file save is in its tail. A damaged save is moved as it lies.
    if (lock_ && save_->store() == Store::file) (void)guarded([&] { save_->open(lock_)->close(); });
    move_claimants(root);
    if (!lock_) return;
    for (const std::string_view suffix : moved_suffixes)
        move_if_there(disk, Path(save_->root()) += suffix, Path(root) += suffix);
}

// They still claim to be this save, so its next opening gathers them and tells the game.
void HeldSave::move_claimants(const Path& root) {
    const bool keeps_name = root.filename() == save_->root().filename();
    std::map<std::string, std::size_t> numbers;
    for (const Claimant& claimant : claimants_) {
        const std::string name = utf8_of(claimant.path.filename());
        const std::string owner(owner_of(name).empty() ? name : owner_of(name));
        const std::size_t number = numbers.try_emplace(owner, numbers.size() + 1).first->second;
        const std::string mark = " (conflicted copy " + std::to_string(number) + ")" + name.substr(owner.size());
        move_if_there(save_->disk(), claimant.path,
                      keeps_name ? root.parent_path() / claimant.path.filename() : Path(root) += mark);
    }
}

void HeldSave::remove_forever() {
    for (const Claimant& claimant : claimants_) remove_tree(save_->disk(), claimant.path);
    if (lock_) save_->remove();
}

}  // namespace waymark::detail
