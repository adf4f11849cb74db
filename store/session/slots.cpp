#include <algorithm>
#include <set>
#include <utility>
#include <waymark/save.hpp>
#include <waymark/slots.hpp>

#include "events/utf8.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"
#include "store/log/names.hpp"
#include "store/log/new_history.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/joining.hpp"
#include "store/recovery/recovery.hpp"
#include "store/session/bin.hpp"
#include "store/session/opening.hpp"
#include "store/session/profile.hpp"
#include "store/session/replacing.hpp"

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

/// It lies among what the save has set aside, and so goes wherever the save does.
Path picture_of(const Backend& slot) { return slot.set_aside() / "picture"; }

void write_picture(const Backend& slot, std::string_view bytes) {
    const Path picture = picture_of(slot);
    if (bytes.empty()) return slot.disk().remove(picture);
    make_folders(slot.disk(), picture.parent_path());
    replace_file(slot.disk(), picture, Path(picture) += ".new", [&](File& file) { file.write(0, bytes); });
}

/// Nothing unless a game has been begun there.
std::optional<SlotInfo> info_of_slot(const Path& path, const std::string& name) {
    SlotInfo info{name};
    const auto is_slot = guarded([&] {
        const auto slot = backend_at(path);
        if (slot->disk().type_of(picture_of(*slot)) == EntryType::file) info.picture = picture_of(*slot);
        if (!is_taken(*slot)) return false;
        info.summary = summary_of(*slot);
        return true;
    });
    if (!is_slot) info.problem = is_slot.error();
    return !is_slot || *is_slot ? std::optional(std::move(info)) : std::nullopt;
}

/// A crash may have left a slot with something that its profile lacks.
void give_last(const Path& slot, const Path& profile) {
    (void)guarded([&] {
        const auto state = present_state(*open_history(slot));
        if (state && has_shared_things(*state->rules) && state->sharing.profile == usual_profile_name)
            ProfileLink(profile, slot, {}, false).give_and_flush(*state, true);
    });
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

std::filesystem::path Slots::profile_path() const { return folder_ / usual_profile_name; }

Result<Save> Slots::open_profile(const Rules& rules) const {
    return open_for_game({profile_path(), rules, {.is_profile = true}, {}});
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
            if (!is_slot_name(name)) continue;
            if (auto info = info_of_slot(folder_ / utf8_path(name), name)) slots.push_back(std::move(*info));
        }
        std::ranges::stable_sort(slots, std::greater(), [](const SlotInfo& info) { return info.summary.last_played; });
        return slots;
    });
}

Status Slots::create(std::string_view name, const Rules& rules, Store store) const {
    return guarded([&] {
        const Path save = or_throw(path(name));
        backend_at(save, {store})->require_free();
        const OpenOptions options{.store = store, .profile = profile_path()};
        or_throw(or_throw(open_save(save, &inside(rules), options, {}, migrate_options(options, {}), Purpose::tool))
                     .close());
    });
}

Status Slots::copy(std::string_view from, std::string_view to, Store store) const {
    return guarded([&] {
        const Path source = or_throw(path(from));
        const auto target = place_for_copy(source, or_throw(path(to)), store);
        target->create(commits_of(*open_history(source), target->storage()));
        if (const auto picture = open_if_there(target->disk(), picture_of(*backend_at(source))))
            write_picture(*target, picture->read(0, most_picture_bytes));
    });
}

Status Slots::rename(std::string_view from, std::string_view to) const {
    return guarded([&] {
        const Path target = or_throw(path(to));
        Path source = or_throw(path(from));
        if (from == to) return backend_at(source)->require_save();
        // Where names ignore case, "main" takes the place of "Main", so it first makes way.
        const auto own = default_disk().identity(anchored(source));
        if (own && own == default_disk().identity(anchored(target))) {
            const Path between = Path(target) += " (renaming)";
            HeldSave(std::exchange(source, between)).move_to(between);
        }
        HeldSave(source).move_to(target);
    });
}

Status Slots::remove(std::string_view name, Deletion deletion) const {
    return guarded([&] {
        if (deletion == Deletion::forever && name.find('/') != std::string_view::npos)
            return remove_from_bin(find_in_bin(folder_, name));
        HeldSave slot(or_throw(path(name)));
        give_last(slot.backend().root(), profile_path());
        deletion == Deletion::forever ? slot.remove_forever() : move_to_bin(slot);
    });
}

Status Slots::restore(std::string_view id_or_name, std::string_view as) const {
    return guarded([&] {
        const BinEntry entry = find_in_bin(folder_, id_or_name);
        const Path slot = or_throw(path(as.empty() ? entry.name : as));
        if (as.empty() && is_taken(*backend_at(slot))) {
            throw_error(ErrorCode::already_exists, "there is a slot named " + in_quotes(entry.name) +
                                                       " again. Restore the deleted one under another name");
        }
        take_from_bin(entry, slot);
    });
}

Result<std::vector<DeletedSlot>> Slots::deleted() const {
    return guarded([&] {
        std::vector<DeletedSlot> slots;
        for (const BinEntry& entry : bin_entries(folder_)) {
            if (auto info = info_of_slot(entry.save, entry.name))
                slots.push_back({std::move(*info), entry.id, entry.deleted_at});
        }
        return slots;
    });
}

Status Slots::empty_bin() const {
    return guarded([&] { detail::empty_bin(folder_); });
}

Status Slots::set_picture(std::string_view name, std::string_view bytes) const {
    if (bytes.size() > most_picture_bytes) {
        return Error{ErrorCode::invalid_input, "a slot's picture may have " + std::to_string(most_picture_bytes) +
                                                   " bytes, and this one has more. Scale it down"};
    }
    return guarded([&] {
        const auto slot = backend_at(or_throw(path(name)));
        slot->require_save();
        write_picture(*slot, bytes);
    });
}

}  // namespace waymark
