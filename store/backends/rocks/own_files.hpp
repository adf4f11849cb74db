#pragma once

#include <mutex>
#include <set>
#include <string>

#include "store/platform/disk.hpp"

namespace waymark::detail {

/// Keeps RocksDB, which finds its files by name, off those that another program has put under these names.
/// Any thread may call it.
class OwnFiles {
public:
    /// What the log holds now is its own.
    OwnFiles(Disk& disk, Path root, const Path& log);

    /// Fails as `displaced` if the save's folder or the write-ahead log is not the one it was. That is final.
    void check();
    /// The same, and for a file that is about to be written, if another program's has its name.
    void claim(const Path& file);
    /// Notes the file that commits now go to.
    void write_ahead_to(const Path& file);
    /// For a file that RocksDB is about to delete: whether it may.
    [[nodiscard]] bool release(const Path& file);
    [[noreturn]] void lose(const Path& part);

private:
    Disk& disk_;
    Path root_;
    std::optional<FileId> root_id_;
    std::recursive_mutex mutex_;
    std::set<std::string> names_;
    Path write_ahead_;
    std::optional<FileId> write_ahead_id_;
    Path lost_;
};

}  // namespace waymark::detail
