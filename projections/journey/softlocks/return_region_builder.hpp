#pragma once

#include "projections/journey/softlocks/return_region.hpp"

namespace waymark::detail::journey {

/// Finds one return region by forward and backward reachability. Of the items that are not key items it assumes the
/// best case going out, and the worst, an inventory full of useless ones, coming back.
class ReturnRegions::Builder {
public:
    Builder(const ReturnRegions& owner, const Values& pool, std::vector<KeyItemSet> keysets);

    ReturnRegion run(const std::vector<std::int32_t>& hubs);

private:
    /// A move between two positions, by their indices, that may be possible.
    struct Link {
        std::uint32_t from;
        std::uint32_t to;
        MoveId move;
        bool inward;   ///< It is possible in the worst case.
        bool outward;  ///< It is possible with room for one item, and the items that its end needs.
        bool pure;     ///< It changes nothing but the position.
    };

    void link_go_moves(std::uint32_t keyset);
    void link_installs(std::uint32_t keyset);
    [[nodiscard]] Marks find_returning(const std::vector<std::uint32_t>& starts) const;
    void find_peaks(const std::vector<std::uint32_t>& starts, const Marks& returns);
    void list_positions();
    [[nodiscard]] Position position(std::size_t index) const;

    const ReturnRegions& owner_;
    const Model& model_;
    Values worst_;
    Values best_;
    ReturnRegion region_;
    std::vector<std::int32_t> loads_;  ///< By key item set.
    std::vector<Link> links_;          ///< Sorted by `from`.
    std::vector<Link> installs_;       ///< Of the current key item set, with key item sets for ends.
    std::vector<std::uint32_t> first_link_;
};

}  // namespace waymark::detail::journey
