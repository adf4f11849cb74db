#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <random>

#include "store/log/storage.hpp"
#include "store/platform/files.hpp"

#if WAYMARK_WITH_ROCKSDB
#include "store/backends/rocks/environment.hpp"
#endif

namespace waymark::test {

#if WAYMARK_WITH_ROCKSDB
/// A disk on which RocksDB keeps its files too.
class SharedDisk : public detail::Disk, public detail::RocksDisk {
public:
    SharedDisk();
    ROCKSDB_NAMESPACE::Env& env() override { return *env_; }

private:
    std::shared_ptr<ROCKSDB_NAMESPACE::Env> env_;
};
#else
using SharedDisk = detail::Disk;
#endif

/// A disk in memory that fails on schedule and loses what was not synced.
class FragileDisk final : public SharedDisk {
public:
    explicit FragileDisk(std::uint64_t seed);
    FragileDisk(const FragileDisk&) = delete;
    FragileDisk& operator=(const FragileDisk&) = delete;
    ~FragileDisk() override;

    /// `sizes`, on this disk.
    [[nodiscard]] detail::Storage storage(detail::Storage sizes);

    /// After `good` more changes, the next `bad` ones fail. A write that fails may have written a part.
    void fail_after(std::uint64_t good, std::uint64_t bad = UINT32_MAX);
    /// Whether any change has failed since `fail_after`.
    [[nodiscard]] bool has_failed() const;
    /// Of files and folders.
    [[nodiscard]] std::uint64_t syncs() const { return syncs_; }
    void stop_failing() { fail_after(0, 0); }
    /// Each file keeps none, all or scattered pieces of what was written since its last sync. Each folder keeps the
    /// first few of the changes since its own.
    void cut_power();

    detail::EntryType type_of(const detail::Path& path) override;
    std::optional<detail::FileId> identity(const detail::Path& path) override;
    std::vector<detail::FolderEntry> list(const detail::Path& folder) override;
    std::unique_ptr<detail::File> open(const detail::Path& file, detail::Access access) override;
    void make_folder(const detail::Path& folder) override;
    void rename(const detail::Path& from, const detail::Path& to) override;
    void remove(const detail::Path& path) override;
    void sync_folder(const detail::Path& folder) override;
    detail::Lock try_lock(const detail::Path& path) override;

private:
    struct Node;
    class OpenFile;
    using NodePtr = std::shared_ptr<Node>;

    [[nodiscard]] NodePtr find(const detail::Path& path) const;
    [[nodiscard]] NodePtr need(const detail::Path& path, bool folder) const;
    [[nodiscard]] bool next_change_fails();
    void change();
    [[nodiscard]] NodePtr survivor(const Node& node);
    [[nodiscard]] std::string torn(const std::string& synced, const std::string& written);

    mutable std::mutex mutex_;
    std::mt19937_64 random_;
    NodePtr root_;
    std::uint64_t good_ = 0;
    std::uint64_t bad_ = 0;
    bool has_failed_ = false;
    std::atomic<std::uint64_t> syncs_ = 0;
};

}  // namespace waymark::test
