#pragma once

#include "projections/journey/search/travel_cache.hpp"
#include "projections/journey/softlocks/return_region.hpp"

namespace waymark::detail::journey {

/// A quotient by reversible moves. A pooled state stands for all the real states inside one return region that differ
/// only in the place, and in how the items are split between inventory and storage.
class PooledInventory {
public:
    PooledInventory(const Model& model, const CounterAbstraction& counters);

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const CounterAbstraction& counters() const { return counters_; }
    [[nodiscard]] const ReturnRegions& regions() const { return regions_; }
    [[nodiscard]] const Polarity& polarity() const { return polarity_; }
    [[nodiscard]] std::size_t bytes() const { return regions_.bytes() + (travel_ ? travel_->bytes() : 0); }

    /// The pooled state that stands for a concrete one, if there is one.
    [[nodiscard]] std::optional<Values> pool_for(const Values& values, const std::vector<std::int32_t>& component);
    /// Moves all belongings to `hub`, and returns the return region there, if there is one. There is none
    /// while a delicate goal could be completed inside it.
    const ReturnRegion* gather(Values& values, std::int32_t hub);

    /// The pooled states that together cover `pool`, and in which a count is "any number" just where more can be
    /// made at will. The first has the lowest counts. False if `visit` said to stop.
    bool each_form(const Values& pool, const ReturnRegion& region, const std::function<bool(Values&)>& visit);

    /// A real state at `position` that can surely be had from `pool`, in which `predicate` holds and `move` can be
    /// made.
    [[nodiscard]] std::optional<Values> prepare(const Values& pool, const ReturnRegion& region, Position position,
                                                const Move& move) const;
    /// `pool` at `position`, with only the key items out of storage.
    [[nodiscard]] Values at(const Values& pool, const ReturnRegion& region, Position position) const;
    /// Whether the inventory of `values`, at `position`, can surely be brought there.
    [[nodiscard]] bool can_bring(const Values& values, const ReturnRegion& region, Position position) const;

private:
    [[nodiscard]] std::vector<std::int32_t> hubs_with(const Values& values, std::int32_t hub);
    bool fetch(Values& values, std::int32_t hub, std::int32_t item, std::int32_t count) const;
    bool equip(Values& values, std::int32_t hub, const Predicate& predicate) const;
    [[nodiscard]] bool may_complete_delicate_goal(const Values& pool, const ReturnRegion& region) const;
    /// Whether it may be worse to have made a move, whose items can be put away.
    [[nodiscard]] bool may_hurt(const Values& pool, const Move& move) const;
    [[nodiscard]] bool can_repeat(const Values& pool, const ReturnRegion& region, const Move& move) const;

    const Model& model_;
    const CounterAbstraction& counters_;
    Polarity polarity_;
    /// By the routes that never shut. It is made on demand.
    std::optional<TravelCache> travel_;
    ReturnRegions regions_;
};

}  // namespace waymark::detail::journey
