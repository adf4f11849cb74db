#pragma once

#include <functional>
#include <span>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// The values of `tier_cell`.
inline constexpr std::int32_t loose = 0;   ///< One real state, or those of one zone.
inline constexpr std::int32_t pooled = 1;  ///< All the ways to split some items between hold and storage.
inline constexpr std::int32_t coarse = 2;  ///< The same, without what cannot affect the target.

/// Receives a step of the atlas. `before` is a real state that takes it. A `sure` step can be taken, after harmless
/// preparations, from every state that its source stands for. Returns whether to go on.
using Emit = std::function<bool(MoveId move, const Cells& before, Cells& after, bool sure)>;

/// Keeps counts finite. A cell at its bound stands for that many or more, which no test can tell apart, and a pile
/// one above its bound for any number at all.
class Bounds {
public:
    /// A larger `scale` gives more precise answers from more states.
    Bounds(const Model& model, std::int32_t scale);

    [[nodiscard]] std::int32_t of(Cell cell) const { return bounds_[cell]; }
    [[nodiscard]] bool is_vague(const Cells& cells, Cell cell) const { return cells[cell] >= bounds_[cell]; }
    [[nodiscard]] bool is_any(const Cells& cells, Cell cell) const { return cells[cell] > bounds_[cell]; }
    void set_any(Cells& cells, Cell cell) const { cells[cell] = bounds_[cell] + 1; }

    /// Cuts real counts down to their bounds.
    void cut(Cells& cells) const;
    /// Makes a move whose `takes` have been given real counts by `each_case`.
    void make(Cells& cells, const Move& move) const;
    /// The most that `cells` could stand for.
    void raise(Cells& cells) const;

    /// Calls `visit` with real counts for the vague cells among `takes`, covering every outcome of taking them.
    /// Its second argument says whether each count is the least that the cell stands for.
    bool each_case(Cells& cells, std::span<const Lot> takes, const std::function<bool(Cells&, bool)>& visit,
                   bool least = true) const;

private:
    const Model& model_;
    std::vector<std::int32_t> bounds_;
    std::vector<Cell> bounded_;
};

}  // namespace waymark::detail::journey
