#pragma once

#include <algorithm>
#include <unordered_map>

#include "projections/journey/model/test.hpp"

namespace waymark::detail::journey {

/// Keeps a greedy search from drowning in the rearrangements of a hold. Among states with the same estimate, one
/// that shows nothing but what others have shown is put off, and the more so the more there have been.
class Novelty {
public:
    /// What to add to the state's estimate.
    std::int64_t handicap(const Cells& cells, std::int64_t estimate) {
        constexpr std::int32_t highest_told_apart = 7;
        Level& level = levels_[estimate];
        level.values.resize(cells.size());
        const auto place = static_cast<std::size_t>(cells[place_cell]);
        level.places.resize(std::max(level.places.size(), place + 1));
        unsigned news = level.places[place] ? 0 : 1;
        level.places[place] = true;
        for (Cell cell = load_cell; cell < cells.size(); ++cell) {
            const unsigned value = 1U << static_cast<unsigned>(std::min(cells[cell], highest_told_apart));
            news |= value & ~unsigned{level.values[cell]};
            level.values[cell] = static_cast<std::uint8_t>(level.values[cell] | value);
        }
        return news != 0 ? 0 : 1 + ++level.stale / 4;
    }

    [[nodiscard]] std::size_t levels() const { return levels_.size(); }

private:
    struct Level {
        std::vector<std::uint8_t> values;  ///< By cell: a bit for each value seen.
        std::vector<bool> places;
        std::int64_t stale = 0;
    };

    std::unordered_map<std::int64_t, Level> levels_;
};

}  // namespace waymark::detail::journey
