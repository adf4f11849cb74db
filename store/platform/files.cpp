#include "store/platform/files.hpp"

#include <algorithm>

#include "projections/text/node.hpp"
#include "store/platform/memory_disk.hpp"

namespace waymark::detail {
namespace {

void remove_entry(Disk& disk, const Path& folder, const FolderEntry& entry) {
    const Path path = folder / utf8_path(entry.name);
    if (entry.type == EntryType::folder) {
        for (const FolderEntry& inner : disk.list(path)) remove_entry(disk, path, inner);
    }
    disk.remove(path);
}

}  // namespace

void make_folders(Disk& disk, const Path& folder) {
    if (!has_parent(folder)) return;
    make_folders(disk, folder.parent_path());
    if (disk.type_of(folder) == EntryType::absent) disk.make_folder(folder);
    if (disk.type_of(folder) != EntryType::folder) {
        throw_error(ErrorCode::already_exists, in_quotes(utf8_of(folder)) + " is in the way, and is not a folder");
    }
    // Also if it was there: whoever made it may have died before this step.
    disk.sync_folder(folder.parent_path());
}

void remove_tree(Disk& disk, const Path& path) {
    for (const FolderEntry& entry : disk.list(path.parent_path())) {
        if (entry.name == utf8_of(path.filename())) remove_entry(disk, path.parent_path(), entry);
    }
}

std::unique_ptr<File> replace_file(Disk& disk, const Path& file, const Path& draft,
                                   const std::function<void(File&)>& fill) {
    std::unique_ptr<File> out;
    try {
        disk.remove(draft);
        out = disk.open(draft, Access::write);
        fill(*out);
        out->sync();
        disk.rename(draft, file);
    } catch (...) {
        (void)guarded([&] { disk.remove(draft); });
        throw;
    }
    disk.sync_folder(file.parent_path());
    return out;
}

std::unique_ptr<File> create_like(Disk& disk, const Path& file, const Path& model) {
    auto created = disk.open(file, Access::write);
    disk.copy_permissions(model, file);
    return created;
}

Path move_into(Disk& disk, const Path& entry, const Path& folder, const Path& name) {
    if (disk.type_of(folder) != EntryType::folder) make_folders(disk, folder);
    Path target = folder / name;
    while (disk.type_of(target) != EntryType::absent) target += "+";
    disk.rename(entry, target);
    disk.sync_folder(folder);
    disk.sync_folder(entry.parent_path());
    return target;
}

Path first_free(Disk& disk, const Path& start) {
    for (int number = 1;; ++number) {
        Path path = Path(start) += std::to_string(number);
        if (disk.type_of(path) == EntryType::absent) return path;
    }
}

void require_reachable(Disk& disk, const Path& path) {
    for (Path part = path; has_parent(part) && disk.type_of(part) == EntryType::absent; part = part.parent_path()) {
        if (!is_link(part)) continue;
        throw_error(ErrorCode::io, in_quotes(utf8_of(part)) +
                                       " is a link to something that is not there. Connect the drive that it leads "
                                       "to, or remove the link");
    }
}

void copy_file(const File& from, File& to) {
    constexpr std::size_t step = std::size_t{1} << 20U;
    const std::uint64_t size = from.size();
    to.resize(0);
    for (std::uint64_t at = 0; at < size; at += step) {
        to.write(at, read_around_faults(from, at, std::min<std::uint64_t>(step, size - at)));
    }
    to.sync();
}

std::string read_end(const File& file, std::size_t size) {
    const std::uint64_t whole = file.size();
    return file.read(whole - std::min<std::uint64_t>(whole, size), size);
}

PaddedFile::PaddedFile(std::unique_ptr<File> file, std::uint64_t size)
    : file_(std::move(file)), end_(size), padded_(size) {
    if (file_->size() > size) file_->resize(size);
    if (size == 0) file_->write(0, std::string(8, '\0'));
}

void PaddedFile::write(std::uint64_t offset, std::string_view bytes) {
    ++unsynced_writes_;
    file_->write(offset, bytes);
    end_ = std::max<std::uint64_t>(end_, offset + bytes.size());
}

void PaddedFile::sync() {
    // The padding is as long as the log, within these bounds, so a short session writes little of it.
    constexpr std::uint64_t least_padding = std::uint64_t{16} << 10U;
    constexpr std::uint64_t most_padding = std::uint64_t{1} << 20U;
    if (end_ > padded_ && unsynced_writes_ == 1) {
        padded_ = end_ + std::clamp(end_, least_padding, most_padding);
        // A disk with room for the commit alone still takes it.
        (void)guarded([&] { file_->write(end_, std::string(padded_ - end_, '\0')); });
    }
    file_->sync();
    unsynced_writes_ = 0;
}

std::unique_ptr<File> open_if_there(Disk& disk, const Path& file) {
    auto opened = guarded([&] { return disk.open(file, Access::read); });
    if (!opened && opened.error().code == ErrorCode::not_found) return nullptr;
    return or_throw(std::move(opened));
}

std::string read_around_faults(const File& file, std::uint64_t offset, std::size_t size) {
    constexpr std::size_t sector = 4096;
    auto bytes = guarded([&] { return file.read(offset, size); });
    if (bytes || bytes.error().code != ErrorCode::damaged) return or_throw(std::move(bytes));
    if (size <= sector) return std::string(size, '\0');
    return read_around_faults(file, offset, size / 2) + read_around_faults(file, offset + size / 2, size - size / 2);
}

Path anchored(const Path& path) {
    if (path.empty() || path.native().find(Path::value_type{}) != Path::string_type::npos) {
        throw_error(ErrorCode::invalid_input, in_quotes(utf8_of(path)) + " is not a path");
    }
    const Path whole = is_in_memory(path) ? path.lexically_normal() : absolute_path(path);
    if (whole.empty()) throw_error(ErrorCode::io, "cannot find the working folder");
    return whole.has_filename() ? whole : whole.parent_path();
}

Status check_apart(const Path& source, const Path& output) {
    const auto identity = [](const Path& path) {
        const auto found = guarded([&] { return default_disk().identity(path); });
        return found ? *found : std::nullopt;
    };
    const auto source_id = identity(source);
    for (Path path = is_in_memory(output) ? output : real_path(output); source_id && has_parent(path);
         path = path.parent_path()) {
        if (identity(path) == source_id) {
            return Error{ErrorCode::invalid_input, "writing " + in_quotes(utf8_of(output)) + " would change " +
                                                       in_quotes(utf8_of(source)) + ", which it is made from"};
        }
    }
    return {};
}

}  // namespace waymark::detail
