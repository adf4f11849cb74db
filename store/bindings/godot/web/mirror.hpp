#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "store/platform/disk.hpp"

namespace waymark::godot {

/// Knows which parts of Waymark's files under user:// the page has yet to store.
///
/// The files lie in Godot's own file system, which is in memory, so that a game can read, move and delete them. The
/// page keeps each as blocks, named "NUMBER:PATH". Godot keeps user:// too, by copying every file whose date has
/// changed. So these files have a fixed date: Godot copies each at most once, and `restore` knows that copy for a stale
/// one.
///
/// Blocks cross to and from the page as a run of names and contents, each after its length in four bytes. An empty
/// block is one that is gone. Everything throws `Failure`.
class Mirror {
public:
    struct File {
        /// Below the root. Empty once it has been removed.
        std::string name;
        std::uint64_t inode = 0;
        /// In seconds since 1970.
        std::int64_t date = 0;
        bool is_all_changed = false;
        std::set<std::uint64_t> changed_blocks{};
    };

    Mirror(detail::Disk& disk, detail::Path root) : disk_(disk), root_(std::move(root)) {}

    [[nodiscard]] bool covers(const detail::Path& path) const { return !name_of(path).empty(); }

    /// Makes the files what these blocks say, and forgets all changes.
    void restore(std::string_view blocks);

    /// Stores this file from now on. `is_new` says that Waymark has just made it.
    std::shared_ptr<File> keep(const detail::Path& path, bool is_new = false);
    /// Runs `change`, which alters the bytes from `start` up to `end`.
    void change(File& file, std::uint64_t start, std::uint64_t end, const std::function<void()>& change);
    void rename(const detail::Path& from, const detail::Path& to);
    void remove(const detail::Path& path);

    /// Also finds what the game itself has done to the files.
    [[nodiscard]] bool has_changes();
    [[nodiscard]] std::string take_changes();
    /// Whether Godot has to store user:// again, as it would otherwise bring back a file that is gone.
    [[nodiscard]] bool take_godots_turn() { return std::exchange(is_godots_turn_, false); }

private:
    [[nodiscard]] std::string name_of(const detail::Path& path) const;
    void stamp(File& file) const;
    /// Whether it is still there.
    bool look_at(File& file);
    void forget(const detail::Path& path);
    void each_own_file(const detail::Path& folder, const std::function<void(const detail::Path&)>& visit) const;

    detail::Disk& disk_;
    detail::Path root_;
    std::map<std::string, std::shared_ptr<File>> files_;
    /// How many blocks the page has under each name.
    std::map<std::string, std::uint64_t> stored_;
    bool is_godots_turn_ = false;
};

}  // namespace waymark::godot
