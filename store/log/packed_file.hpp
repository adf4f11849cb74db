#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "store/log/records.hpp"
#include "store/platform/disk.hpp"

namespace waymark::detail {

/// The start of a history file: the packed chunks and their snapshots, which a writer beside it never changes.
/// Finding a chunk or the latest snapshot reads little of it.
class PackedFile final : public Chunks {
public:
    /// Null unless the file's records end with event `end.seq` somewhere, and have that hash there.
    [[nodiscard]] static std::shared_ptr<const PackedFile> up_to(std::shared_ptr<const File> file, Position end);
    PackedFile(std::shared_ptr<const File> file, CopyMark end) : file_(std::move(file)), end_(end) {}

    [[nodiscard]] CopyMark end() const { return end_; }
    void each_chunk(Seq after, const RecordVisitor& visit) const override;
    [[nodiscard]] std::string snapshot_until(Seq seq) const override;
    [[nodiscard]] std::string snapshot_after(Seq seq) const override;

private:
    struct Place {
        Seq seq;
        std::uint64_t offset;
    };

    [[nodiscard]] Frame frame_at(std::uint64_t offset) const;
    [[nodiscard]] std::string record_at(std::uint64_t offset) const {
        return file_->read(offset, frame_at(offset).size);
    }
    /// The first call walks all the frames, and checks their order.
    [[nodiscard]] const std::vector<Place>& snapshots() const;

    std::shared_ptr<const File> file_;
    CopyMark end_;
    mutable std::mutex mutex_;
    mutable std::optional<std::vector<Place>> snapshots_;
};

}  // namespace waymark::detail
