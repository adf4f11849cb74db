#pragma once

#include "projections/journey/softlocks/tether.hpp"

namespace waymark::detail::journey {

/// Works out one tether. Of the items that are no passes it takes the best view for where the player may get, and
/// the worst, a hold full of things that are no use, for where they surely can.
class Tethers::Survey {
public:
    Survey(const Tethers& owner, const Cells& pool, std::vector<Outfit> outfits);

    Tether run(const std::vector<std::int32_t>& hubs);

private:
    /// A move between two positions, by their indices, that may be possible.
    struct Link {
        std::uint32_t from;
        std::uint32_t to;
        MoveId move;
        bool homeward;  ///< It is possible in the worst case.
        bool outward;   ///< It is possible with a free hand, and whatever kit its end needs.
        bool quiet;     ///< It changes nothing but the position.
    };

    void link_ways(std::uint32_t outfit);
    void link_fittings(std::uint32_t outfit);
    [[nodiscard]] Marks find_way_home(const std::vector<std::uint32_t>& starts) const;
    void find_peaks(const std::vector<std::uint32_t>& starts, const Marks& returns);
    void list_positions();
    [[nodiscard]] Position position(std::size_t index) const;

    const Tethers& owner_;
    const Model& model_;
    Cells worst_;
    Cells best_;
    Tether tether_;
    std::vector<std::int32_t> loads_;  ///< By outfit.
    std::vector<Link> links_;          ///< Sorted by `from`.
    std::vector<Link> fittings_;       ///< Of the outfit in hand, with outfits for ends.
    std::vector<std::uint32_t> first_link_;
};

}  // namespace waymark::detail::journey
