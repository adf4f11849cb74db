#pragma once

#include <memory>

#include "store/log/storage.hpp"

namespace waymark::detail {

/// An environment for RocksDB whose write-ahead logs have zeros written ahead of their end. A sync then only
/// overwrites, which takes half as long as one that also has to record the file's new size and blocks.
[[nodiscard]] std::unique_ptr<ROCKSDB_NAMESPACE::Env> env_with_padded_logs(const Storage& storage);

}  // namespace waymark::detail
