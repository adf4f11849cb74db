#include <algorithm>
#include <set>
#include <waymark/save.hpp>
#include <waymark/slots.hpp>

#include "events/utf8.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"
#include "store/log/names.hpp"
#include "store/log/new_history.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/claimants.hpp"
#include "store/session/opening.hpp"

namespace waymark {
namespace {

using namespace detail;

constexpr std::size_t name_bytes = 200;

bool is_unsafe(char byte) {
    return byte == '/' || byte == '\\' || byte == 0x7F || static_cast<std::uint8_t>(byte) < 0x20;
}

bool is_slot_name(std::string_view name) {
    return !name.empty() && name.size() <= name_bytes && name.front() != '.' && is_utf8(name) &&
           std::ranges::none_of(name, is_unsafe);
}

/// A game's id can be any text. Different ids get different folders.
std::string folder_name(std::string_view game_id) {
    std::string name;
    const bool is_foreign = !fault_of_name(game_id).empty();
    for (const char byte : game_id) {
        const bool is_kept = !is_foreign || (!name.empty() && std::string_view(R"(<>:"|?*. )").find(byte) == name.npos);
        if (!is_kept || is_unsafe(byte) || byte == '%' || (byte == '.' && name.empty())) {
            name += "%" + hash_text(static_cast<std::uint8_t>(byte)).substr(14);
        } else {
            name += byte;
        }
    }
    return name;
}

/// Whether opening it would give a game that has been begun.
bool is_taken(const Backend& slot) {
    const Backend::Holds held = slot.holds();
    return held == Backend::Holds::save || (held != Backend::Holds::other && !gather(slot).empty());
}

}  // namespace

Result<Slots> Slots::of_game(std::string_view game_id) {
    const std::string name = folder_name(game_id);
    if (!is_slot_name(name)) {
        return Error{ErrorCode::invalid_input, "the game id " + in_quotes(game_id) + " cannot name a folder"};
    }
    const Path data = user_data_folder();
    if (data.empty())
        return Error{ErrorCode::not_found,
                     "there is no data folder, because HOME (on Windows, LOCALAPPDATA) is not set"};
    return Slots(data / "waymark" / utf8_path(name));
}

Result<std::filesystem::path> Slots::path(std::string_view name) const {
    if (!is_slot_name(name)) {
        return Error{ErrorCode::invalid_input,
                     in_quotes(name) + " cannot name a slot: a name has 1 to " + std::to_string(name_bytes) +
                         " bytes of UTF-8, no slash, backslash or control character, and no dot at its start"};
    }
    if (const std::string owner = save_named_by(name); owner != name) {
        return Error{ErrorCode::invalid_input, in_quotes(name) +
                                                   " cannot name a slot: it is named like a part, a rescue file or a "
                                                   "conflicted copy of the slot " +
                                                   in_quotes(owner)};
    }
    if (const std::string_view fault = fault_of_name(name); !fault.empty()) {
        return Error{ErrorCode::invalid_input, in_quotes(name) + " cannot name a slot: " + std::string(fault)};
    }
    return guarded([&] {
        const Path folder = anchored(folder_);
        if (default_disk().type_of(folder) == EntryType::folder &&
            std::ranges::count(default_disk().list(folder), FolderEntry{std::string(name), EntryType::other}) > 0) {
            throw_error(ErrorCode::invalid_input, in_quotes(name) + " is a link or a special file, and so no slot");
        }
        return folder_ / utf8_path(name);
    });
}

Result<std::vector<SlotInfo>> Slots::list() const {
    return guarded([&] {
        std::vector<SlotInfo> slots;
        require_reachable(default_disk(), anchored(folder_));
        if (default_disk().type_of(anchored(folder_)) == EntryType::absent) return slots;
        // A save that has lost its file is still known by its tail, a rescue file or a conflicted copy.
        std::set<std::string> names;
        for (const FolderEntry& entry : default_disk().list(folder_)) {
            if (entry.type != EntryType::other) names.insert(save_named_by(entry.name));
        }
        for (const std::string& name : names) {
            const Path slot = folder_ / utf8_path(name);
            const auto is_save = guarded([&] { return is_taken(*backend_at(slot)); });
            if (!is_slot_name(name) || (is_save && !*is_save)) continue;
            const auto summary = summarize(slot);
            slots.push_back(summary ? SlotInfo{name, *summary} : SlotInfo{name, {}, summary.error()});
        }
        std::ranges::stable_sort(slots, std::greater(), [](const SlotInfo& info) { return info.summary.last_played; });
        return slots;
    });
}

Status Slots::create(std::string_view name, const Rules& rules, Store store) const {
    return guarded([&] {
        const Path save = or_throw(path(name));
        backend_at(save, {store})->require_free();
        const OpenOptions options{.store = store};
        or_throw(or_throw(open_save(save, &inside(rules), options, {}, migrate_options(options, {}), Purpose::tool))
                     .close());
    });
}

Status Slots::copy(std::string_view from, std::string_view to, Store store) const {
    return guarded([&] {
        const Path source = or_throw(path(from));
        const auto target = place_for_copy(source, or_throw(path(to)), store);
        target->create(commits_of(*open_history(source), target->storage()));
    });
}

Status Slots::remove(std::string_view name) const {
    return guarded([&] {
        const auto slot = backend_at(or_throw(path(name)));
        const bool has_files = slot->holds() == Backend::Holds::save || slot->holds() == Backend::Holds::leftovers;
        const std::vector<Claimant> claimants = gather(*slot);
        if (!has_files && claimants.empty()) slot->require_save();
        const Lock lock = has_files ? slot->lock() : nullptr;
        // These would bring the slot back. The player has never seen their play, so it is kept.
        const std::vector<Lock> locks = lock_all(*slot, claimants);
        const Path bin = slot->bin_entry();
        for (const Claimant& claimant : claimants)
            move_into(slot->disk(), claimant.path, bin, claimant.path.filename());
        if (has_files) slot->remove();
    });
}

}  // namespace waymark
