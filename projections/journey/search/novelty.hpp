#pragma once

#include <algorithm>
#include <unordered_map>

#include "projections/journey/model/predicate.hpp"

namespace waymark::detail::journey {

/// Width-1 novelty, as in best-first width search, but as a growing penalty rather than a tie-break. A state is novel
/// if it is the first of its estimate to have some value. This keeps the search out of inventory permutations.
class Novelty {
public:
    /// What to add to the state's estimate.
    std::int64_t penalty(const Values& values, std::int64_t estimate) {
        constexpr std::int32_t highest_told_apart = 7;
        Level& level = levels_[estimate];
        level.seen.resize(values.size());
        const auto place = static_cast<std::size_t>(values[place_var]);
        level.places.resize(std::max(level.places.size(), place + 1));
        unsigned novel = level.places[place] ? 0 : 1;
        level.places[place] = true;
        for (Variable var = load_var; var < values.size(); ++var) {
            const unsigned value = 1U << static_cast<unsigned>(std::min(values[var], highest_told_apart));
            novel |= value & ~unsigned{level.seen[var]};
            level.seen[var] = static_cast<std::uint8_t>(level.seen[var] | value);
        }
        return novel != 0 ? 0 : 1 + ++level.stale / 4;
    }

    [[nodiscard]] std::size_t levels() const { return levels_.size(); }

private:
    struct Level {
        std::vector<std::uint8_t> seen;  ///< By variable: a bit for each value seen.
        std::vector<bool> places;
        std::int64_t stale = 0;
    };

    std::unordered_map<std::int64_t, Level> levels_;
};

}  // namespace waymark::detail::journey
