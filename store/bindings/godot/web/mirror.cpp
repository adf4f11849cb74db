#include "store/bindings/godot/web/mirror.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "store/platform/files.hpp"

namespace waymark::godot {
namespace {

using detail::Path;

/// Stored blocks have this size, so it can never change.
constexpr std::uint64_t block_bytes = 4096;

/// Of a file that only the page is trusted with.
constexpr std::int64_t own_date = 1;
/// Of one that the game wrote, until the page is known to have it: Godot's copy may be the only one.
constexpr std::int64_t adopted_date = 2;

std::optional<struct stat> regular_file_at(const Path& path) {
    struct stat found{};
    return ::stat(path.c_str(), &found) == 0 && S_ISREG(found.st_mode) ? std::optional(found) : std::nullopt;
}

std::uint64_t blocks_in(std::uint64_t bytes) { return (bytes + block_bytes - 1) / block_bytes; }

void append_field(std::string& to, std::string_view field) {
    const auto size = static_cast<std::uint32_t>(field.size());
    to.append(reinterpret_cast<const char*>(&size), sizeof size).append(field);
}

std::string_view take_field(std::string_view& from) {
    std::uint32_t size = 0;
    std::memcpy(&size, from.data(), sizeof size);
    const std::string_view field = from.substr(sizeof size, size);
    from.remove_prefix(sizeof size + size);
    return field;
}

}  // namespace

std::string Mirror::name_of(const Path& path) const {
    const std::string full = path.lexically_normal().native();
    const std::string start = (root_ / "").native();
    return full.starts_with(start) ? full.substr(start.size()) : "";
}

void Mirror::stamp(File& file) const {
    const Path path = root_ / file.name;
    const std::array<timespec, 2> times{{{file.date, 0}, {file.date, 0}}};
    ::utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
    file.inode = disk_.identity(path).value_or(detail::FileId{}).number;
}

void Mirror::each_own_file(const Path& folder, const std::function<void(const Path&)>& visit) const {
    for (const detail::FolderEntry& entry : disk_.list(folder)) {
        const Path path = folder / entry.name;
        if (entry.type == detail::EntryType::folder) each_own_file(path, visit);
        if (const auto found = regular_file_at(path); found && found->st_mtime == own_date) visit(path);
    }
}

void Mirror::restore(std::string_view blocks) {
    detail::make_folders(disk_, root_);
    while (!files_.empty()) remove(root_ / files_.begin()->first);
    each_own_file(root_, [&](const Path& stale) { disk_.remove(stale); });
    stored_.clear();
    while (!blocks.empty()) {
        const std::string_view key = take_field(blocks);
        const std::string_view bytes = take_field(blocks);
        std::uint64_t number = 0;
        std::from_chars(key.data(), key.data() + key.size(), number);
        const std::string name(key.substr(key.find(':') + 1));
        const Path path = root_ / name;
        if (!stored_.contains(name)) {
            remove(path);
            detail::make_folders(disk_, path.parent_path());
        }
        disk_.open(path, detail::Access::write)->write(number * block_bytes, bytes);
        stored_[name] = std::max(stored_[name], number + 1);
    }
    for (const auto& [name, count] : stored_) keep(root_ / name, true)->is_all_changed = false;
}

bool Mirror::look_at(File& file) {
    const auto found = regular_file_at(root_ / file.name);
    if (found && (found->st_ino != file.inode || found->st_mtime != file.date)) {
        file.is_all_changed = true;
        file.date = found->st_mtime == own_date ? own_date : adopted_date;
        stamp(file);
    }
    return found.has_value();
}

std::shared_ptr<Mirror::File> Mirror::keep(const Path& path, bool is_new) {
    if (is_new) forget(path);
    const std::string name = name_of(path);
    std::shared_ptr<File>& file = files_[name];
    if (!file) file = std::make_shared<File>(File{.name = name, .date = own_date, .is_all_changed = true});
    if (is_new) stamp(*file);
    look_at(*file);
    return file;
}

void Mirror::change(File& file, std::uint64_t start, std::uint64_t end, const std::function<void()>& change) {
    const bool is_there = !file.name.empty() && look_at(file);
    change();
    if (!is_there) return;
    for (std::uint64_t block = start / block_bytes; block < blocks_in(end); ++block) file.changed_blocks.insert(block);
    stamp(file);
}

void Mirror::forget(const Path& path) {
    if (const auto known = files_.extract(name_of(path))) known.mapped()->name.clear();
}

void Mirror::remove(const Path& path) {
    const auto found = regular_file_at(path);
    disk_.remove(path);
    is_godots_turn_ = is_godots_turn_ || (found && found->st_mtime != own_date);
    forget(path);
}

void Mirror::rename(const Path& from, const Path& to) {
    const auto moved = regular_file_at(from);
    const auto replaced = regular_file_at(to);
    disk_.rename(from, to);
    is_godots_turn_ =
        is_godots_turn_ || !moved || moved->st_mtime != own_date || (replaced && replaced->st_mtime != own_date);
    forget(to);
    const std::string old_name = name_of(from);
    for (const auto& [name, file] : std::map(files_)) {
        if (name != old_name && !name.starts_with(old_name + "/")) continue;
        files_.erase(name);
        file->name = name_of(to.native() + name.substr(old_name.size()));
        file->is_all_changed = true;
        if (!file->name.empty()) files_[file->name] = file;
    }
    if (moved && covers(to)) keep(to);
}

bool Mirror::has_changes() {
    const auto is_gone = [&](const auto& known) {
        if (look_at(*known.second)) return false;
        known.second->name.clear();
        return true;
    };
    if (std::erase_if(files_, is_gone) > 0) {
        // The game may have moved it, date and all.
        if (disk_.type_of(root_) == detail::EntryType::folder) each_own_file(root_, [&](const Path& to) { keep(to); });
        is_godots_turn_ = true;
    }
    const auto is_changed = [](const auto& known) {
        return known.second->is_all_changed || !known.second->changed_blocks.empty();
    };
    return std::ranges::any_of(files_, is_changed) ||
           std::ranges::any_of(stored_, [&](const auto& stored) { return !files_.contains(stored.first); });
}

std::string Mirror::take_changes() {
    std::string changes;
    const auto add = [&](const std::string& name, std::uint64_t block, std::string_view bytes) {
        append_field(changes, std::to_string(block) + ":" + name);
        append_field(changes, bytes);
    };
    std::map<std::string, std::uint64_t> counts;
    for (const auto& [name, file] : files_) {
        const auto opened = disk_.open(root_ / name, detail::Access::read);
        const std::uint64_t count = counts[name] = blocks_in(opened->size());
        for (std::uint64_t block = 0; file->is_all_changed && block < count; ++block)
            file->changed_blocks.insert(block);
        for (const std::uint64_t block : file->changed_blocks) {
            if (block < count) add(name, block, opened->read(block * block_bytes, block_bytes));
        }
    }
    for (const auto& [name, count] : stored_) {
        for (std::uint64_t block = counts.contains(name) ? counts[name] : 0; block < count; ++block)
            add(name, block, {});
    }
    for (const auto& [name, file] : files_) {
        file->is_all_changed = false;
        file->changed_blocks.clear();
    }
    stored_ = std::move(counts);
    return changes;
}

}  // namespace waymark::godot
