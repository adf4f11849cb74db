#pragma once

#include <optional>
#include <vector>

#include "projections/state/state.hpp"
#include "store/debugger/report.hpp"

namespace waymark::detail {

/// A line for each condition, saying whether it holds in `state` and by how much; the JSON is an array.
[[nodiscard]] Report checklist(const State& state, const Conditions& conditions);

/// How near a player came to meeting some conditions all at once, looking after each whole action.
///
/// Of two moments the nearer is the one whose weakest requirement has the greater share of its threshold; then the
/// second weakest decides, and so on. Shares are `Amount`s, so 1e50 of 1e400 still beats 1e40.
class ClosestMoment {
public:
    explicit ClosestMoment(const Conditions& conditions);

    /// Call after folding each event. `state` must have room for all that the conditions mention.
    void notice(const State& state, const Event& event);
    /// Instead of `notice`, for a caller that knows which actions can have changed the conditions.
    void look(const State& state);
    /// Forgets what came before.
    void restart();

    /// The end of the first action that came nearest; 0 before any.
    [[nodiscard]] Seq nearest() const { return nearest_; }
    /// The most that each simple condition ever had on its own; the JSON is an array.
    [[nodiscard]] Report records() const;
    /// Just the events at which they had it.
    [[nodiscard]] std::vector<Seq> record_moments() const;

private:
    struct Record {
        Condition leaf;
        Kind kind;
        std::optional<Amount> best{};
        Seq seq = 0;
        GameTime time = 0;
    };

    Conditions conditions_;
    std::vector<Record> records_;
    bool stale_ = true;
    std::vector<Amount> shares_;
    std::vector<Amount> best_shares_;
    Seq nearest_ = 0;
};

}  // namespace waymark::detail
