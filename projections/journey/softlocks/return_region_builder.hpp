#pragma once

#include "projections/journey/softlocks/return_region.hpp"

namespace waymark::detail::journey {

/// Works out one return region. Of the items that are no key items it takes the best view for where the player may get,
/// and the worst, a hold full of things that are no use, for where they surely can.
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
        bool outward;  ///< It is possible with a free hand, and whatever kit its end needs.
        bool pure;     ///< It changes nothing but the position.
    };

    void link_ways(std::uint32_t keyset);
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
    std::vector<Link> installs_;       ///< Of the key item set in hand, with key item sets for ends.
    std::vector<std::uint32_t> first_link_;
};

}  // namespace waymark::detail::journey
