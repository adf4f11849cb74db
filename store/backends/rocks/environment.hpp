#pragma once

#include <rocksdb/rocksdb_namespace.h>

#include <atomic>
#include <memory>

#include "store/platform/disk.hpp"

namespace ROCKSDB_NAMESPACE {
class Env;
}

namespace waymark::detail {

/// A `Disk` other than the system's implements this too, to show RocksDB the same files.
class RocksDisk {
public:
    virtual ~RocksDisk() = default;
    [[nodiscard]] virtual ROCKSDB_NAMESPACE::Env& env() = 0;
};

/// How one database reaches the disk. Its write-ahead logs have zeros written ahead of their end. A sync then only
/// overwrites, which takes half as long as one that also has to record the file's new size and blocks.
class Environment {
public:
    explicit Environment(Disk& disk);
    ~Environment();

    [[nodiscard]] ROCKSDB_NAMESPACE::Env& env() const { return *env_; }
    /// Whether the system has refused to open a table that is there.
    [[nodiscard]] bool was_refused() const { return refused_; }

private:
    class Files;

    Disk& disk_;
    std::atomic<bool> refused_ = false;
    std::unique_ptr<ROCKSDB_NAMESPACE::Env> env_;
};

}  // namespace waymark::detail
