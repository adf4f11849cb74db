#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "store/log/records.hpp"
#include "store/log/storage.hpp"

namespace waymark::detail {

/// The records of an exported file, or of a completed second copy, which is the same thing.
class RecordFile final : public Records {
public:
    /// Walks the frames to find the records, and reads only the head.
    explicit RecordFile(std::unique_ptr<File> file);

    [[nodiscard]] const Head& head() const override { return head_; }
    [[nodiscard]] std::string run() const override { return run_ ? read(*run_) : ""; }
    void each_chunk(Seq after, const RecordVisitor& visit) const override;
    [[nodiscard]] std::string snapshot_until(Seq seq) const override;
    [[nodiscard]] std::string snapshot_after(Seq seq) const override;

private:
    struct Place {
        Seq seq;
        std::uint64_t offset : 36;
        std::uint64_t size : 28;
    };
    static_assert(limits::file_bytes <= std::uint64_t{1} << 36U && limits::record_bytes < std::size_t{1} << 28U);

    void note(RecordKind kind, Place place);
    [[nodiscard]] std::string read(Place place) const { return file_->read(place.offset, place.size); }

    std::unique_ptr<File> file_;
    std::vector<Place> chunks_;
    std::vector<Place> snapshots_;
    std::optional<Place> run_;
    Head head_;
};

/// Fails with `invalid_input` if the file is no export.
[[nodiscard]] std::shared_ptr<const Records> read_export(const Path& file, const Storage& storage);

/// The head that a file ends with, if it does, without reading the rest.
[[nodiscard]] std::optional<Head> final_head(const File& file);

/// Writes a whole history to an empty file.
void write_record_file(const Records& records, File& file);

}  // namespace waymark::detail
