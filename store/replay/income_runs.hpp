#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "store/replay/blocks.hpp"
#include "store/replay/survey.hpp"

namespace waymark::replay {

/// Consecutive actions of nothing but income and other calls of every frame, which the page lists as a row for each
/// currency and reason.
struct IncomeRun {
    Seq first = 0;
    Seq last = 0;
    /// How many rows fewer it has than events.
    std::uint64_t saving = 0;
};

/// The oldest runs whose merging brings the page down to `most_rows`, or else all that there are. No run has one of
/// `kept` in it, which are in order.
[[nodiscard]] Result<std::vector<IncomeRun>> runs_to_merge(const detail::EventSource& history, const Survey& survey,
                                                           std::uint64_t most_rows, const std::vector<Seq>& kept);

/// Adds up the events of one run.
class IncomeTotals {
public:
    /// `row` is the one that the event would have had alone.
    void add(const detail::DecodedEvent& decoded, Row row);
    /// The rows, each at the last of its events. It is then empty again.
    [[nodiscard]] std::vector<Row> take_rows();

private:
    struct Total {
        Row row{};
        std::optional<Amount> amount{};
        std::uint64_t events = 0;
    };

    std::map<std::tuple<detail::EventType, detail::Ordinal, std::string>, Total, std::less<>> totals_;
};

}  // namespace waymark::replay
