#pragma once

#include "store/recovery/salvage.hpp"

namespace waymark::detail {

/// The histories among all that claims to be one save, and which of them is played. Everything throws `Failure`.
class Sides {
public:
    /// `salvage` has the records of all. The first of `branches` is the save's own.
    Sides(const Salvage& salvage, std::vector<Branch> branches, AtGap at_gap);

    /// What can be used of the save's own branch. Null if nothing can.
    [[nodiscard]] const std::shared_ptr<const Records>& own() const { return own_; }
    /// Whether some side ends exactly there.
    [[nodiscard]] bool has_end(const Head& head) const;
    /// Adds the history that ends at `head`, if it has an open run: two may differ in nothing else.
    void add_end(const Head& head, bool before_own);
    /// The first side, unless another is ahead of it, or shares no play with it and has more. Null if none is usable.
    [[nodiscard]] std::shared_ptr<const Records> choose() const;
    /// Those that have no play of their own, but were paid a reward at an opening that `winner` was not.
    [[nodiscard]] std::vector<std::shared_ptr<const Records>> better_paid_than(const StoredHistory& winner) const;
    /// Calls `keep` with each history that has play which no other has, and lists them.
    [[nodiscard]] std::vector<Fork> losers(const StoredHistory& winner,
                                           const std::function<Path(const StoredHistory&)>& keep) const;

private:
    const Salvage& salvage_;
    std::vector<Branch> branches_;
    std::shared_ptr<const Records> own_;
    /// In order of preference.
    std::vector<std::shared_ptr<const Records>> usable_;
    /// Other branches whose end is of no use.
    std::vector<Fork> broken_;
};

}  // namespace waymark::detail
