#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "store/recovery/branch.hpp"

namespace waymark::detail {

/// The histories in a heap of damaged or merged files. Records are found by their frames wherever they lie, so one bad
/// byte costs one record, and are linked by their hashes from the last event back. It throws `Failure`.
class Salvage {
public:
    /// A table, a second copy, or any other file that holds records as they are.
    void search(std::unique_ptr<File> file);
    void note(const Head& head) { heads_.push_back(head); }
    [[nodiscard]] bool empty() const { return pieces_.empty() && others_.empty() && heads_.empty(); }

    /// Where the sealed events of that history end, unless its open run is lost.
    [[nodiscard]] std::optional<Position> sealed_end(const Head& head) const;
    /// The save's own branch, and then one for each other end. Its own goes furthest of those that pass the first of
    /// `anchors` that any does, or else of all.
    [[nodiscard]] std::vector<Branch> branches(const std::vector<Position>& anchors);

    void sort();

    // The rest are for use after `branches` or `sort`.
    /// The history that ends exactly at `head`, or null.
    [[nodiscard]] std::shared_ptr<const Records> history_at(const Head& head) const;
    /// The furthest that any record says a branch went. Where its hash is not known, that is 0.
    [[nodiscard]] Head furthest_of(const Branch& branch, bool is_only_branch) const;
    /// Whether some head is at that event or a later one.
    [[nodiscard]] bool has_head_from(Seq seq) const;
    /// Whether some file ends with what is left of a head at that event.
    [[nodiscard]] bool has_torn_head_at(Seq seq) const;
    [[nodiscard]] const std::vector<Piece>& runs_and_snapshots() const { return others_; }
    [[nodiscard]] const std::vector<Head>& heads() const { return heads_; }

private:
    enum class Gaps { stop, cross_within_file, cross };

    void note(const File& file, std::uint64_t offset, std::string_view record);
    [[nodiscard]] std::optional<Piece> leading_to(Position position) const;
    [[nodiscard]] const Piece* before_gap(const std::vector<Piece>& later, Gaps gaps) const;
    [[nodiscard]] std::optional<Piece> ending_at(Position position) const;
    [[nodiscard]] std::optional<Piece> marked_before(Seq seq, std::span<const SyncMark> marks) const;
    void add_marks_at(Position position, std::vector<SyncMark>& marks, Gaps& gaps) const;
    [[nodiscard]] Branch walk_back(const Piece& last, Gaps gaps) const;
    [[nodiscard]] const Piece& own_end(const std::vector<Position>& anchors) const;

    std::vector<std::unique_ptr<File>> files_;
    /// Chunks and snapshots, by their last event.
    std::vector<Piece> pieces_;
    std::vector<Piece> others_;
    std::vector<Head> heads_;
    std::vector<Seq> torn_heads_;
};

/// A trimmed history with those of its trimmed events that `other` has. Null if that has none.
[[nodiscard]] std::shared_ptr<const Records> refilled(const StoredHistory& trimmed, const StoredHistory& other);

}  // namespace waymark::detail
