#pragma once

#include "events/batch.hpp"
#include "projections/play/game.hpp"

namespace waymark::detail {

/// A stored history followed by the events that a migration has made but not stored yet.
class PendingHistory final : public EventSource {
public:
    /// An open run of `game` must be the end of `stored`.
    PendingHistory(const EventSource& stored, Game& game)
        : PendingHistory(stored, game.state().seq - game.recorded().size(), game.recorded()) {}
    PendingHistory(const EventSource& stored, Seq stored_count, const EventBatch& pending)
        : stored_(stored), pending_(pending), stored_count_(stored_count) {}

    [[nodiscard]] Status scan(Seq after, const BatchVisitor& visit) const override {
        bool wanted = true;
        if (after < stored_count_) {
            // The stored history may end in a run of income, which is among the pending events too.
            Status scanned = stored_.scan(after, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
                const std::size_t count = std::min<std::size_t>(events.size(), stored_count_ + 1 - first);
                wanted = visit(events.first(count), texts, first);
                return wanted && first + count <= stored_count_;
            });
            if (!scanned) return scanned;
            after = stored_count_;
        }
        if (wanted) visit(std::span{pending_.events}.subspan(after - stored_count_), pending_.texts, after + 1);
        return {};
    }

    [[nodiscard]] Seq missing() const override { return stored_.missing(); }
    [[nodiscard]] Result<Resumption> resume(Seq after) const override { return stored_.resume(after); }

private:
    const EventSource& stored_;
    const EventBatch& pending_;
    Seq stored_count_;
};

}  // namespace waymark::detail
