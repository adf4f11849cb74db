#pragma once

#include <memory>
#include <vector>

#include "store/log/stored_history.hpp"
#include "store/platform/disk.hpp"

namespace waymark::detail {

/// An intact chunk, run or snapshot, and where it lies.
struct Piece : Extent {
    RecordKind kind;
    const File* file;
    std::uint64_t offset;
    std::size_t size;
    /// A snapshot that trimming left.
    bool has_note = false;

    [[nodiscard]] std::string record() const { return file->read(offset, size); }
};

/// Pieces of one history in order, each starting where the last ends or after a gap. A piece's `after` may be earlier
/// than its record's, where merging has left chunks that overlap. Everything throws `Failure`.
class Branch {
public:
    std::vector<Piece> pieces;

    [[nodiscard]] Position end() const { return pieces.empty() ? Position{} : pieces.back().after; }
    /// Nothing if that event is in a gap or past the end.
    [[nodiscard]] std::optional<HistoryHash> hash_at(Seq seq) const;
    [[nodiscard]] bool passes(Position position) const { return hash_at(position.seq) == position.hash; }

    /// The longest start of it that gives a state, as a history. Null if there is none. It takes the snapshots and the
    /// open run that fit from `others`. `like` is its head, as far as that is known.
    [[nodiscard]] std::shared_ptr<const Records> usable_part(const std::vector<Piece>& others, const Head& like,
                                                             bool with_gaps) const;
};

}  // namespace waymark::detail
