#include "tools/replay/curves.hpp"

#include <algorithm>
#include <array>

namespace waymark::replay {

using namespace detail;

Curves::Curves(const State& start, const State& end, std::size_t count, Budget& budget)
    : budget_(budget), curves_(count) {
    if (budget.allowance() != 0 && count != 0) {
        // A stretch ends on either scale, and gives up to three points; mostly two, as balances mostly rise.
        const std::uint64_t stretches = std::max<std::uint64_t>(1, budget.allowance() / count / 4);
        events_per_stretch_ = (end.seq - start.seq) / stretches + 2;
        time_per_stretch_ = (end.time - start.time) / static_cast<GameTime>(stretches) + 1;
    }
    for (std::size_t ordinal = 0; ordinal < std::min(count, start.currencies.size()); ++ordinal) {
        add(curves_[ordinal], {start.seq, start.time, start.currencies[ordinal].balance});
        close_stretch(curves_[ordinal]);
    }
}

void Curves::notice(const State& state, const Event& event) {
    if (event.type > EventType::balance_set || event.subject >= curves_.size()) return;
    add(curves_[event.subject], {state.seq, state.time, state.currencies[event.subject].balance});
}

void Curves::add(Curve& curve, const Point& point) {
    if (point.seq / events_per_stretch_ != curve.last.seq / events_per_stretch_ ||
        point.time / time_per_stretch_ != curve.last.time / time_per_stretch_) {
        close_stretch(curve);
    }
    if (curve.low.seq == 0) curve.low = curve.high = point;
    if (point.balance < curve.low.balance) curve.low = point;
    if (point.balance > curve.high.balance) curve.high = point;
    if (point.balance > curve.peak.balance) curve.peak = point;
    curve.last = point;
}

void Curves::close_stretch(Curve& curve) {
    if (curve.low.seq != 0 && !budget_.overrun()) {
        std::array points{curve.low, curve.high, curve.last};
        std::ranges::sort(points, {}, &Point::seq);
        for (const Point& point : points) {
            if (point.seq == curve.written.seq) continue;
            budget_.spend(append_element(curve.json, std::to_string(point.seq - curve.written.seq) + "," +
                                                         std::to_string(point.time - curve.written.time) + ",\"" +
                                                         point.balance.to_string() + '"'));
            curve.written = point;
        }
    }
    curve.low.seq = 0;
}

void Curves::finish() {
    for (Curve& curve : curves_) close_stretch(curve);
}

std::string Curves::to_json() const {
    std::string list;
    for (const Curve& curve : curves_) append_element(list, "[" + curve.json + "]");
    return "[" + list + "]";
}

std::vector<Seq> Curves::peaks() const {
    constexpr std::size_t most = 32;
    std::vector<Seq> peaks;
    for (std::size_t i = 0; i < std::min(most, curves_.size()); ++i) peaks.push_back(curves_[i].peak.seq);
    std::ranges::sort(peaks);
    return peaks;
}

}  // namespace waymark::replay
