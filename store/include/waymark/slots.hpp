#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <waymark/rules.hpp>
#include <waymark/safekeeping.hpp>
#include <waymark/save.hpp>

namespace waymark {

struct SlotInfo {
    std::string name;
    SaveSummary summary{};
    /// Why there is no summary. Such a slot is still taken, and `repair` may bring it back.
    std::optional<Error> problem{};
    /// The file that holds what `Slots::set_picture` was given. Empty if there is none.
    std::filesystem::path picture{};
};

struct DeletedSlot : SlotInfo {
    /// Such as "main/2". It tells apart those of one name.
    std::string id{};
    /// Milliseconds since 1970. 0 if it was the save's file that was deleted, by another program.
    std::int64_t deleted_at = 0;
};

/// The numbers are permanent.
enum class Deletion {
    to_bin,
    forever,  ///< With all that could bring the game back: what it had set aside, rescue files and conflicted copies.
};

inline constexpr std::size_t most_picture_bytes = std::size_t{1} << 20U;

/// The saves in one folder, by name. A name is up to 200 bytes of UTF-8 in any script, without slashes, backslashes
/// or control characters, and does not start with a dot. So it cannot leave the folder. Nor is it like those of
/// the files beside a save: its second copy, a rescue file or a conflicted copy.
class Slots {
public:
    /// The folder need not exist yet.
    explicit Slots(std::filesystem::path folder) : folder_(std::move(folder)) {}
    /// Those in the platform's usual data folder: `~/.local/share/waymark/<game_id>` on Linux.
    [[nodiscard]] static Result<Slots> of_game(std::string_view game_id);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Where a slot is or would be, for `Save::open` and the other functions that take a save.
    [[nodiscard]] Result<std::filesystem::path> path(std::string_view name) const;

    /// Where the player's profile is or would be. It is no slot, and is not listed.
    [[nodiscard]] std::filesystem::path profile_path() const;

    /// As `Save::open`, with that profile unless `options` name another.
    [[nodiscard]] Result<Save> open(std::string_view name, const Rules& rules, OpenOptions options = {}) const {
        const auto save = path(name);
        if (options.profile.empty()) options.profile = profile_path();
        return save ? Save::open(*save, rules, options) : save.error();
    }
    /// For the game's settings, and to show what the player has achieved. It may stay open while slots are played.
    [[nodiscard]] Result<Save> open_profile(const Rules& rules) const;

    /// The last played first. It reads little of each save, and replays nothing.
    [[nodiscard]] Result<std::vector<SlotInfo>> list() const;
    /// Starts a new game. These two fail with `already_exists` rather than replace a save.
    [[nodiscard]] Status create(std::string_view name, const Rules& rules, Store store = Store::standard) const;
    /// With `Store::standard`, the copy is of the same kind.
    [[nodiscard]] Status copy(std::string_view from, std::string_view to, Store store = Store::standard) const;

    // These three fail with `in_use` while the slot is open, and with `already_exists` rather than replace a save.
    [[nodiscard]] Status rename(std::string_view from, std::string_view to) const;
    /// With `Deletion::forever`, `name` may also be the id of a slot in the bin.
    [[nodiscard]] Status remove(std::string_view name, Deletion deletion = Deletion::to_bin) const;
    /// Takes a slot out of the bin: by its id, or the last deleted of a name. It gets its old name unless given one.
    [[nodiscard]] Status restore(std::string_view id_or_name, std::string_view as = {}) const;

    /// What is in the bin, the last deleted first.
    [[nodiscard]] Result<std::vector<DeletedSlot>> deleted() const;
    /// Nothing else ever leaves the bin.
    [[nodiscard]] Status empty_bin() const;

    /// Keeps an image of any format beside a slot, which may be open. It is no part of the history or of an export.
    /// No bytes remove it.
    [[nodiscard]] Status set_picture(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path folder_;
};

}  // namespace waymark
