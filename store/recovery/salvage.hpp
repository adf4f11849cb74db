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

    /// The branch that goes furthest of those that reach `vouched`, or else of all. The save's own comes first, and
    /// then one for each other end.
    [[nodiscard]] std::vector<Branch> branches(const std::optional<Head>& vouched);
    /// These are for use after `branches`: the runs and snapshots, and every head.
    [[nodiscard]] const std::vector<Piece>& runs_and_snapshots() const { return others_; }
    [[nodiscard]] const std::vector<Head>& heads() const { return heads_; }

private:
    enum class Gaps { stop, cross_within_file, cross };

    void note(const File& file, std::uint64_t offset, std::string_view record);
    [[nodiscard]] std::optional<Piece> leading_to(Position position) const;
    [[nodiscard]] const Piece* before_gap(const std::vector<Piece>& later, Gaps gaps) const;
    [[nodiscard]] Branch walk_back(const Piece& last, Gaps gaps) const;
    [[nodiscard]] const Piece& own_end(const std::optional<Head>& vouched) const;

    std::vector<std::unique_ptr<File>> files_;
    /// Chunks and snapshots, by their last event.
    std::vector<Piece> pieces_;
    std::vector<Piece> others_;
    std::vector<Head> heads_;
};

}  // namespace waymark::detail
