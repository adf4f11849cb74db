#pragma once

#include <span>
#include <vector>

#include "store/replay/standings.hpp"

namespace waymark::replay {

/// The overview of the balances and stats that page/curves.js draws from afar. It cuts the history into stretches,
/// short in both events and game time, and keeps the lowest, highest and last of each.
class Curves {
public:
    Curves(const Survey& survey, const Standings& standings, const Tracks& tracks);

    /// Call with the page's events, once `tracks` has them.
    void notice(const Instant& now, std::span<const std::size_t> touched);
    /// Returns `curves` of the page's index.
    [[nodiscard]] detail::Node finish(Parts& parts);

private:
    struct Point {
        Instant when{};
        std::optional<Amount> amount{};
    };
    struct Curve {
        Track track = 0;
        /// Of the open stretch, if `last` is later than `written`.
        Point low{}, high{}, last{};
        Seq written = 0;
        Column seq{}, time{}, mantissa{}, exponent{};

        void close_stretch();
    };

    void add(Curve& curve, const Instant& now) const;

    const Tracks& tracks_;
    /// By thing.
    std::map<std::size_t, Curve> curves_;
    Seq events_per_stretch_;
    GameTime time_per_stretch_;
    bool has_begun_ = false;
};

}  // namespace waymark::replay
