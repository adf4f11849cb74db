#include "store/replay/touched.hpp"

#include <utility>

namespace waymark::replay {

using namespace detail;

std::span<const std::size_t> TouchedThings::by(const State& state, const Event* event) {
    numbers_.clear();
    const Ordinal left = std::exchange(place_, state.place);
    if (event == nullptr || event->type == EventType::rules_adopted) {
        for (std::size_t number = 0; number < survey_.things.size(); ++number) {
            const Thing& thing = survey_.things[number];
            if (thing.ordinal < state.names[thing.kind].size()) numbers_.push_back(number);
        }
    } else if (const auto kind = subject_kind(event->type)) {
        numbers_.push_back(survey_.number(*kind, event->subject));
    }
    if (std::exchange(time_, state.time) != state.time) {
        for (const auto& [thing, rate] : state.rates) numbers_.push_back(survey_.number(thing.first, thing.second));
    }
    for (const Ordinal place : {left, place_}) {
        if (left != place_ && place != no_ordinal) numbers_.push_back(survey_.number(Kind::place, place));
    }
    return numbers_;
}

}  // namespace waymark::replay
