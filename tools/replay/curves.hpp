#pragma once

#include <string>
#include <vector>

#include "projections/state/state.hpp"
#include "tools/replay/budget.hpp"

namespace waymark::replay {

/// The balances over time: `curves` in page/data.js. To fit its budget it cuts the history into stretches, short in
/// both events and game time, and keeps the lowest, highest and last balance of each.
class Curves {
public:
    /// Draws the first `count` currencies between two states.
    Curves(const detail::State& start, const detail::State& end, std::size_t count, Budget& budget);

    void notice(const detail::State& state, const detail::Event& event);
    /// Call once, after the last event.
    void finish();

    [[nodiscard]] std::string to_json() const;
    [[nodiscard]] bool thinned() const { return events_per_stretch_ > 1; }
    /// Where the first few currencies were highest, in order.
    [[nodiscard]] std::vector<Seq> peaks() const;

private:
    struct Point {
        Seq seq = 0;
        GameTime time = 0;
        Amount balance{};
    };
    struct Curve {
        /// Of the open stretch, if `low.seq` is not 0.
        Point low, high, last;
        Point peak;
        Point written;
        std::string json;
    };

    void add(Curve& curve, const Point& point);
    void close_stretch(Curve& curve);

    Budget& budget_;
    std::vector<Curve> curves_;
    Seq events_per_stretch_ = 1;
    GameTime time_per_stretch_ = 1;
};

}  // namespace waymark::replay
