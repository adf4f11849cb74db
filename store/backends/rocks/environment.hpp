#pragma once

#include <rocksdb/rocksdb_namespace.h>

#include <atomic>
#include <memory>

#include "store/backends/rocks/own_files.hpp"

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

/// How one database reaches the disk. Its write-ahead logs are padded files.
class Environment {
public:
    /// With `own`, it changes no other files than those.
    Environment(Disk& disk, std::shared_ptr<OwnFiles> own);
    ~Environment();

    [[nodiscard]] ROCKSDB_NAMESPACE::Env& env() const { return *env_; }
    /// Whether the system has refused to open a table that is there.
    [[nodiscard]] bool was_refused() const { return refused_; }

private:
    class Files;

    Disk& disk_;
    std::shared_ptr<OwnFiles> own_;
    std::atomic<bool> refused_ = false;
    std::unique_ptr<ROCKSDB_NAMESPACE::Env> env_;
};

}  // namespace waymark::detail
