#pragma once

#include <span>
#include <vector>

#include "store/replay/survey.hpp"

namespace waymark::replay {

/// Says which things an event may have changed. It must be shown every event in order.
class TouchedThings {
public:
    explicit TouchedThings(const Survey& survey) : survey_(survey) {}
    /// Their numbers, until the next call. No event stands for a gap.
    [[nodiscard]] std::span<const std::size_t> by(const detail::State& state, const detail::Event* event);

private:
    const Survey& survey_;
    std::vector<std::size_t> numbers_;
    GameTime time_ = 0;
    detail::Ordinal place_ = detail::no_ordinal;
};

}  // namespace waymark::replay
