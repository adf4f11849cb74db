#pragma once

#include <string>
#include <vector>

#include "store/session/moving.hpp"

/// The bin of a folder of slots. Everything throws `Failure`.
namespace waymark::detail {

struct BinEntry {
    /// The slot's name, a slash and a number. No slot is named so.
    std::string id;
    std::string name;
    /// Where the save lies, alone in a folder.
    Path save;
    /// 0 for what Waymark moved there of its own accord.
    std::int64_t deleted_at = 0;
};

/// Those that hold a save, the last deleted first.
[[nodiscard]] std::vector<BinEntry> bin_entries(const Path& folder);
/// By its id, or the last deleted of that name.
[[nodiscard]] BinEntry find_in_bin(const Path& folder, std::string_view id_or_name);
void move_to_bin(HeldSave& slot);
void take_from_bin(const BinEntry& entry, const Path& slot);
void remove_from_bin(const BinEntry& entry);
void empty_bin(const Path& folder);

}  // namespace waymark::detail
