#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tools/bench/workload.hpp"

namespace waymark::bench {

/// Another way to keep the same events, open for as long as it lives.
class Peer {
public:
    Peer() = default;
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer() = default;

    /// Returns once the rows, the first of which is number `first`, are on disk. `state` includes them.
    virtual void commit(std::uint64_t first, std::span<const Row> rows, const detail::State& state) = 0;
    /// Folds all that was committed. A peer that keeps only the present has nothing to replay.
    virtual void replay(RowFolder& /*fold*/) {}
};

/// "sqlite-blobs", "sqlite", "lmdb", "rocksdb", "file" or "json", in a folder that is created if need be.
[[nodiscard]] std::unique_ptr<Peer> open_peer(const std::string& name, const std::filesystem::path& folder);

}  // namespace waymark::bench
