#pragma once

#include <memory>
#include <vector>

#include "store/log/packer.hpp"
#include "store/log/records.hpp"

namespace waymark::detail {

/// A history whose older chunks are on disk, and whose later commits are in memory.
class RecentRecords final : public Records {
public:
    /// Of `older`, it takes the chunks up to event `older_end`. It has no head before the first `add`.
    RecentRecords(std::shared_ptr<const Chunks> older, Seq older_end)
        : older_(std::move(older)), older_end_(older_end) {}
    /// The same history as `records`.
    explicit RecentRecords(const std::shared_ptr<const Records>& records);

    /// Takes a commit's intact records in the order of a file, with the head last. It fails as `damaged`, and changes
    /// nothing, unless they follow on from the packed chunks or from the last commit.
    void add(std::vector<std::string> records);
    /// Lets go of the packed records that `older` now holds.
    void rest_on(std::shared_ptr<const Chunks> older, Seq older_end);

    [[nodiscard]] Seq older_end() const { return older_end_; }
    [[nodiscard]] const Head& head() const override { return head_; }
    [[nodiscard]] std::string run() const override { return run_; }
    void each_chunk(Seq after, const RecordVisitor& visit) const override;
    [[nodiscard]] std::string snapshot_until(Seq seq) const override;
    [[nodiscard]] std::string snapshot_after(Seq seq) const override;

private:
    std::shared_ptr<const Chunks> older_;
    Seq older_end_;
    std::vector<std::string> packed_;
    std::vector<std::string> loose_;
    std::string run_;
    Head head_;
};

/// In the order of a file. A closing snapshot is not among them.
[[nodiscard]] std::vector<std::string> records_of(const Commit& commit);
/// The loose chunks, the run and the head.
[[nodiscard]] std::vector<std::string> end_of(const Records& records);
/// Where the packed chunks end, given the records that follow them.
[[nodiscard]] Position start_of(const std::vector<std::string>& end);

}  // namespace waymark::detail
