#include "store/backends/rocks/own_files.hpp"

#include "store/log/backend.hpp"

namespace waymark::detail {

OwnFiles::OwnFiles(Disk& disk, Path root, const Path& log)
    : disk_(disk), root_(std::move(root)), root_id_(disk.identity(root_)) {
    for (const FolderEntry& entry : disk.list(log)) names_.insert(entry.name);
}

void OwnFiles::check() {
    const std::lock_guard lock(mutex_);
    if (!lost_.empty()) throw_displaced(lost_);
    if (disk_.identity(root_) != root_id_) lose(root_);
    if (!write_ahead_.empty() && disk_.identity(write_ahead_) != write_ahead_id_) lose(write_ahead_);
}

void OwnFiles::claim(const Path& file) {
    const std::lock_guard lock(mutex_);
    check();
    if (!names_.contains(utf8_of(file.filename())) && disk_.identity(file)) lose(file);
    names_.insert(utf8_of(file.filename()));
}

void OwnFiles::write_ahead_to(const Path& file) {
    const std::lock_guard lock(mutex_);
    write_ahead_id_ = disk_.identity(file);
    write_ahead_ = file;
}

bool OwnFiles::release(const Path& file) {
    const std::lock_guard lock(mutex_);
    check();
    if (file.filename() == write_ahead_.filename()) write_ahead_.clear();
    return names_.contains(utf8_of(file.filename()));
}

void OwnFiles::lose(const Path& part) {
    const std::lock_guard lock(mutex_);
    lost_ = part;
    throw_displaced(part);
}

}  // namespace waymark::detail
