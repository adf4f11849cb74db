#include "store/session/bin.hpp"

#include <algorithm>
#include <charconv>

#include "projections/text/node.hpp"
#include "store/log/names.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

/// Holds the time of the deletion, in decimal. No slot's name starts with a dot.
constexpr std::string_view date_name = ".deleted";

std::int64_t date_in(const Path& entry) {
    const auto file = open_if_there(default_disk(), entry / date_name);
    const std::string digits = file ? file->read(0, 18) : "";
    std::int64_t date = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), date);
    return date;
}

/// With the bin itself, if that leaves it empty.
void remove_bin_folder(const Path& entry) {
    Disk& disk = default_disk();
    remove_tree(disk, entry);
    if (disk.list(entry.parent_path()).empty()) disk.remove(entry.parent_path());
}

}  // namespace

std::vector<BinEntry> bin_entries(const Path& folder) {
    const Path bin = anchored(folder) / bin_name;
    std::vector<BinEntry> entries;
    if (default_disk().type_of(bin) != EntryType::folder) return entries;
    for (const FolderEntry& entry : default_disk().list(bin)) {
        const std::size_t dash = entry.name.rfind('-');
        if (entry.type != EntryType::folder || dash == std::string::npos || dash == 0) continue;
        const std::string name = entry.name.substr(0, dash);
        const Path save = bin / utf8_path(entry.name) / utf8_path(name);
        const auto is_save = guarded([&] { return is_taken(*backend_at(save)); });
        if (!is_save || *is_save)
            entries.push_back({name + "/" + entry.name.substr(dash + 1), name, save, date_in(save.parent_path())});
    }
    std::ranges::stable_sort(entries, std::greater(), &BinEntry::deleted_at);
    return entries;
}

BinEntry find_in_bin(const Path& folder, std::string_view id_or_name) {
    for (BinEntry& entry : bin_entries(folder)) {
        if (entry.id == id_or_name || entry.name == id_or_name) return std::move(entry);
    }
    throw_error(ErrorCode::not_found, "the bin of " + in_quotes(utf8_of(folder)) + " has no " + in_quotes(id_or_name));
}

void move_to_bin(HeldSave& slot) {
    const Backend& save = slot.backend();
    // Later than every other, even within one millisecond or after the clock was set back.
    const auto others = bin_entries(save.root().parent_path());
    const std::int64_t date = std::max(wall_clock(), others.empty() ? 0 : others.front().deleted_at + 1);
    const Path entry = save.bin_entry();
    slot.move_to(entry / save.root().filename());
    // A disk that is too full for the date must still let a slot be deleted.
    (void)guarded([&] { save.disk().open(entry / date_name, Access::write)->write(0, std::to_string(date)); });
}

void take_from_bin(const BinEntry& entry, const Path& slot) {
    HeldSave(entry.save).move_to(slot);
    const Path folder = entry.save.parent_path();
    default_disk().remove(folder / date_name);
    if (default_disk().list(folder).empty()) remove_bin_folder(folder);
}

void remove_from_bin(const BinEntry& entry) {
    HeldSave(entry.save).remove_forever();
    remove_bin_folder(entry.save.parent_path());
}

void empty_bin(const Path& folder) {
    for (const BinEntry& entry : bin_entries(folder)) remove_from_bin(entry);
    const Path bin = anchored(folder) / bin_name;
    if (default_disk().type_of(bin) == EntryType::folder) remove_tree(default_disk(), bin);
}

}  // namespace waymark::detail
