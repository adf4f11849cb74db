#pragma once

#include <memory>

#include "events/codec/head.hpp"
#include "store/backends/rocks/folder.hpp"

/// RocksDB opens happily after losing its newest writes, so a small file outside it says how far the history went.
/// The file has a settled record, which only an atomic replacement changes. During play a live record follows it,
/// overwritten after each commit and never synced: it may lag or tear, but it never claims too much.
namespace waymark::detail {

/// The newest good record. Throws `Failure`.
[[nodiscard]] Witness read_witness(const Folder& folder);

class WitnessWriter {
public:
    /// Replaces the file. It is on disk when this returns.
    WitnessWriter(const Folder& folder, const Witness& settled);
    void update(const Witness& live) { file_->write(live_at_, encode_witness(live)); }

private:
    std::unique_ptr<File> file_;
    std::uint64_t live_at_ = 0;
};

inline void settle_witness(const Folder& folder, const Witness& witness) {
    const WitnessWriter writer(folder, witness);
}

/// Fails as `damaged` if `log` lacks what `vouched`, a head kept by `keeper`, shows was once written.
void check_vouched(const Head& log, const Head& vouched, std::string_view keeper);

}  // namespace waymark::detail
