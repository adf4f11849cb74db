#pragma once

#include <array>

#include "projections/journey/softlocks/invariants.hpp"

namespace waymark::detail::journey {

/// Where the player can surely walk, and where they might, in any state that the game can reach.
class PlaceConnectivity {
public:
    PlaceConnectivity(const Model& model, const Invariants& invariants, Budget& budget);

    /// The places that `known` lets the player walk to from `place`.
    [[nodiscard]] Marks walks_from(std::int32_t place, const FactSet& known) const;
    /// Those from which they can also walk back.
    [[nodiscard]] Marks round_trips(std::int32_t place, const FactSet& known) const;

    /// Places of one stage have the same places ahead of them.
    [[nodiscard]] std::size_t stage(std::int32_t place) const { return stages_[place]; }
    /// The places that a winning run might still come to.
    [[nodiscard]] const Marks& ahead(std::int32_t place) const { return ahead_[stages_[place]]; }
    /// False if the player is never there, or can never win from there.
    [[nodiscard]] bool is_live(std::int32_t place) const { return ahead(place)[place] != 0; }

    /// The storage places that the player can always visit from `place`, and come back from with any hold that they
    /// could have had there. So whatever lies in such a depot is as good as in hand, and takes no room. Sorted.
    /// Without a capacity there is no need for one, and the only depot is `nowhere`.
    [[nodiscard]] const std::vector<std::int32_t>& depots(std::int32_t place) const { return depots_[place]; }
    [[nodiscard]] bool has_depot(std::int32_t place, std::int32_t depot) const;

private:
    enum Direction { forward, backward };
    /// Between places and regions, which are numbered after them. Stepping into a region is no move.
    struct Arc {
        std::size_t end;
        MoveId move;
    };

    /// Without `known`, every way is open.
    [[nodiscard]] Marks spread(std::int32_t place, Direction direction, const FactSet* known) const;
    void find_stages();
    [[nodiscard]] bool may_bring_win(const Marks& places) const;
    /// Returns whether the way back from some depot needs a kit.
    bool find_depots(std::int32_t place);
    [[nodiscard]] bool conflicts_with_equipment(std::int32_t place) const;

    const Model& model_;
    const Invariants& invariants_;
    Budget& budget_;
    std::array<std::vector<std::vector<Arc>>, 2> arcs_;
    std::vector<std::size_t> stages_;
    std::vector<Marks> ahead_;  ///< By stage.
    std::vector<std::vector<std::int32_t>> depots_;
};

}  // namespace waymark::detail::journey
