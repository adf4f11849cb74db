#pragma once

#include <array>

#include "projections/journey/softlocks/invariants.hpp"

namespace waymark::detail::journey {

/// Graph reachability between places, under-approximated from the invariants and over-approximated with all routes
/// open.
class PlaceConnectivity {
public:
    PlaceConnectivity(const Model& model, const Invariants& invariants, Budget& budget);

    /// The places that `known` lets the player walk to from `place`.
    [[nodiscard]] Marks walks_from(std::int32_t place, const FactSet& known) const;
    /// Those from which they can also walk back.
    [[nodiscard]] Marks round_trips(std::int32_t place, const FactSet& known) const;

    /// Places of one class have the same places ahead of them.
    [[nodiscard]] std::size_t reach_class(std::int32_t place) const { return classes_[place]; }
    /// The places that a winning run might still come to.
    [[nodiscard]] const Marks& ahead(std::int32_t place) const { return ahead_[classes_[place]]; }
    /// False if the player is never there, or can never win from there.
    [[nodiscard]] bool is_live(std::int32_t place) const { return ahead(place)[place] != 0; }

    /// The storage places that the player can always visit from `place` and return from with any inventory, sorted.
    /// What lies there counts as carried, but takes no room. Without a capacity, the only depot is `nowhere`.
    [[nodiscard]] const std::vector<std::int32_t>& depots(std::int32_t place) const { return depots_[place]; }
    [[nodiscard]] bool has_depot(std::int32_t place, std::int32_t depot) const;

private:
    enum Direction { forward, backward };
    /// Between places and regions, which are numbered after them. Stepping into a region is no move.
    struct Arc {
        std::size_t end;
        MoveId move;
    };

    /// Without `known`, every route is open.
    [[nodiscard]] Marks spread(std::int32_t place, Direction direction, const FactSet* known) const;
    void find_classes();
    [[nodiscard]] bool may_bring_win(const Marks& places) const;
    /// Returns whether the way back from some depot needs equipment.
    bool find_depots(std::int32_t place);
    [[nodiscard]] bool conflicts_with_equipment(std::int32_t place) const;

    const Model& model_;
    const Invariants& invariants_;
    Budget& budget_;
    std::array<std::vector<std::vector<Arc>>, 2> arcs_;
    std::vector<std::size_t> classes_;
    std::vector<Marks> ahead_;  ///< By class.
    std::vector<std::vector<std::int32_t>> depots_;
    /// Putting something away for a while completes no delicate goal.
    bool can_store_ = true;
};

}  // namespace waymark::detail::journey
