#include "store/replay/curves.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "events/amount_parts.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

constexpr int stretches = 2000;
/// A family of stats can have more members than a legend has room for.
constexpr Ordinal most_stats = 100;

}  // namespace

Curves::Curves(const Survey& survey, const Standings& standings, const Tracks& tracks)
    : tracks_(tracks),
      events_per_stretch_((survey.end.seq - survey.first.seq) / stretches + 1),
      time_per_stretch_((survey.end.time - survey.first.time) / stretches + 1) {
    for (std::size_t number = 0; number < survey.things.size(); ++number) {
        const Thing& thing = survey.things[number];
        if (thing.kind == Kind::currency || (thing.kind == Kind::stat && thing.ordinal < most_stats))
            curves_[number].track = standings.amounts_of(number);
    }
}

void Curves::notice(const Instant& now, std::span<const std::size_t> touched) {
    if (!std::exchange(has_begun_, true)) {
        for (auto& [thing, curve] : curves_) add(curve, now);
    }
    for (const std::size_t thing : touched) {
        if (const auto found = curves_.find(thing); found != curves_.end()) add(found->second, now);
    }
}

void Curves::add(Curve& curve, const Instant& now) const {
    const Point point{now, tracks_.values()[curve.track].amount};
    if (point.amount == curve.last.amount) return;
    if (now.seq / events_per_stretch_ != curve.last.when.seq / events_per_stretch_ ||
        now.time / time_per_stretch_ != curve.last.when.time / time_per_stretch_) {
        curve.close_stretch();
    }
    if (curve.last.when.seq == curve.written) curve.low = curve.high = point;
    if (point.amount < curve.low.amount) curve.low = point;
    if (point.amount > curve.high.amount) curve.high = point;
    curve.last = point;
}

void Curves::Curve::close_stretch() {
    constexpr int dropped_digits = AmountParts::digits - 3;
    constexpr auto divisor = static_cast<std::int64_t>(powers_of_ten[dropped_digits]);
    std::array points{low, high, last};
    std::ranges::sort(points, {}, [](const Point& point) { return point.when.seq; });
    for (const auto& [when, amount] : points) {
        if (when.seq <= written) continue;
        written = when.seq;
        seq.add_step(static_cast<std::int64_t>(when.seq));
        time.add_step(when.time);
        mantissa.add(amount ? std::to_string(AmountParts::coefficient(*amount) / divisor) : "null");
        exponent.add(amount && !amount->is_zero() ? AmountParts::exponent(*amount) + dropped_digits : 0);
    }
}

Node Curves::finish(Parts& parts) {
    Node list = Node::array();
    for (auto& [thing, curve] : curves_) {
        curve.close_stretch();
        const std::size_t part = parts.add(Node::object({{"seq", curve.seq.to_node()},
                                                         {"time", curve.time.to_node()},
                                                         {"mantissa", curve.mantissa.to_node()},
                                                         {"exponent", curve.exponent.to_node()}}));
        list.push(Node::object({{"thing", thing}, {"part", part}}));
    }
    return list;
}

}  // namespace waymark::replay
