#pragma once

#include <map>
#include <optional>
#include <vector>

#include "store/replay/income_runs.hpp"
#include "store/replay/standings.hpp"

namespace waymark::replay {

/// Makes the page's events into rows, and notes the milestones among them.
class RowWriter {
public:
    /// `tracks` must be as they are before the page's first event.
    RowWriter(const Survey& survey, std::vector<IncomeRun> runs, Standings& standings, Tracks& tracks, Parts& parts);

    /// Call before the standings see the event.
    void expect(const detail::DecodedEvent& decoded);
    /// Call once the tracks have it.
    void add(const detail::DecodedEvent& decoded, Mark mark, detail::Fate fate);
    /// Adds one row for a gap, once the tracks have the state after it.
    void add(const detail::Skipped& skipped, GameTime time);
    /// Adds `blocks`, `rows` and `lanes` to the page's index.
    void finish(detail::Node& index);

private:
    struct Lane {
        Column seq, time;
    };
    /// A reset, a rewind or a migration, whose row is to say what the events after it did.
    struct Cause {
        std::size_t row;
        detail::EventType type;
    };

    [[nodiscard]] Row row_of(const detail::DecodedEvent& decoded, Mark mark, detail::Fate fate) const;
    void add_to_action(Row row);
    void add_to_run(const detail::DecodedEvent& decoded, Row row);
    void add_effects(const detail::State& state);

    const Survey& survey_;
    /// The latest first.
    std::vector<IncomeRun> runs_;
    Standings& standings_;
    Tracks& tracks_;
    Parts& parts_;
    BlockWriter blocks_;
    IncomeTotals income_;
    std::vector<Row> action_;
    std::optional<Cause> cause_;
    bool in_group_ = false;
    std::map<Mark, Lane> lanes_;
};

}  // namespace waymark::replay
