#include "store/log/archive.hpp"

#include "projections/state/apply.hpp"
#include "store/log/backend.hpp"

namespace waymark::detail {

Result<std::unique_ptr<Archive>> Archive::open(const std::filesystem::path& save) {
    return guarded([&]() -> std::unique_ptr<Archive> { return open_history(save); });
}

Result<State> Archive::state_at(Seq seq) const {
    auto state = snapshot(seq);
    if (!state) return state;
    if (const Status replayed = replay(*state, *this, seq); !replayed) return replayed.error();
    return state;
}

Result<Seq> action_start(const Archive& archive, Seq seq) {
    const auto before = archive.snapshot(seq - 1);
    if (!before) return before.error();
    Seq start = before->seq + 1;
    const Status scanned = archive.scan(before->seq, [&](std::span<const Event> events, const TextTable&, Seq first) {
        for (std::size_t i = 0; i < events.size() && first + i < seq; ++i) {
            if (events[i].ends == Boundary::action) start = first + i + 1;
        }
        return first + events.size() < seq;
    });
    if (!scanned) return scanned.error();
    return start;
}

}  // namespace waymark::detail
