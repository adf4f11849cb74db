#pragma once

#include "projections/journey/search/roads.hpp"
#include "projections/journey/softlocks/tether.hpp"

namespace waymark::detail::journey {

/// Pooled states: each stands for every real state inside one tether with the same belongings and progress.
class Pools {
public:
    Pools(const Model& model, const Bounds& bounds, Roads& roads)
        : model_(model), bounds_(bounds), roads_(roads), tethers_(model, bounds) {}

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const Tethers& tethers() const { return tethers_; }

    /// The pooled state that stands for a loose one, if there is one.
    [[nodiscard]] std::optional<Cells> pool_for(const Cells& cells, const std::vector<std::int32_t>& zone);
    /// Moves all belongings to `hub`, and returns the tether there, if there is one.
    const Tether* gather(Cells& cells, std::int32_t hub);

    /// The pooled states that together cover `pool`, and in which a count is "any number" just where more can be
    /// made at will. The first is the poorest. False if `visit` said to stop.
    bool each_form(const Cells& pool, const Tether& tether, const std::function<bool(Cells&)>& visit);

    /// A real state at `position` that can surely be had from `pool`, in which `test` holds and `move` can be made.
    [[nodiscard]] std::optional<Cells> prepare(const Cells& pool, const Tether& tether, Position position,
                                               const Move& move) const;
    /// `pool` at `position`, with only the passes out of storage.
    [[nodiscard]] Cells at(const Cells& pool, const Tether& tether, Position position) const;
    /// Whether the hold of `cells`, at `position`, can surely be brought there.
    [[nodiscard]] bool can_bring(const Cells& cells, const Tether& tether, Position position) const;

private:
    [[nodiscard]] std::vector<std::int32_t> hubs_with(const Cells& cells, std::int32_t hub);
    bool fetch(Cells& cells, std::int32_t hub, std::int32_t item, std::int32_t count) const;
    bool equip(Cells& cells, std::int32_t hub, const Test& test) const;
    [[nodiscard]] bool can_repeat(const Cells& pool, const Tether& tether, const Move& move) const;

    const Model& model_;
    const Bounds& bounds_;
    Roads& roads_;
    Tethers tethers_;
};

}  // namespace waymark::detail::journey
