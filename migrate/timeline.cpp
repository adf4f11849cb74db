#include "migrate/timeline.hpp"

#include <algorithm>

namespace waymark::detail {

Timeline::Rewind Timeline::rewind_at(const Event& event, Seq seq) {
    const auto whole = [](const Amount& amount) {
        return static_cast<Seq>(std::max<std::int64_t>(amount.to_integer().value_or(0), 0));
    };
    return {seq, seq + whole(event.total), std::min(whole(event.amount), seq - 1)};
}

Result<Timeline> Timeline::of(const EventSource& history, Seq end) {
    Timeline timeline;
    const Status read = history.scan(0, [&](std::span<const Event> events, const TextTable&, Seq first) {
        for (std::size_t index = 0; index < events.size() && first + index <= end; ++index) {
            if (events[index].type == EventType::rewound)
                timeline.rewinds_.push_back(rewind_at(events[index], first + index));
        }
        return first + events.size() <= end;
    });
    if (!read) return read.error();
    for (auto rewind = timeline.rewinds_.rbegin(); rewind != timeline.rewinds_.rend(); ++rewind) {
        if (rewind->first > end) continue;
        timeline.abandoned_.emplace(rewind->last, rewind->target + 1);
        end = rewind->target;
    }
    return timeline;
}

bool Timeline::survives(Seq seq) const {
    const auto stretch = abandoned_.lower_bound(seq);
    return stretch == abandoned_.end() || seq < stretch->second;
}

}  // namespace waymark::detail
