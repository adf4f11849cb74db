#include "store/replay/income_runs.hpp"

#include <algorithm>
#include <set>

#include "migrate/walk.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

constexpr Seq longest_run = 8192;

bool is_income(const Event& event) {
    return event.type == EventType::earned || has_trait(event.type, EventInfo::steady) ||
           (is_merged(event.type) && event.type != EventType::rate_limited);
}

/// A lens that folds nothing, and its visitor.
class RunFinder final : public Visitor {
public:
    RunFinder(std::uint64_t excess, const std::vector<Seq>& kept) : excess_(excess), kept_(kept) {}

    State state;
    [[nodiscard]] bool fold(const Event&, const TextTable&) { return ++state.seq > 0; }
    void skip_to(const State& moment) { state.seq = moment.seq; }

    void before_action(std::span<const Event> rest, const TextTable& texts, Boundary ended) {
        if (ended != Boundary::action) return;
        const auto events = to_end_of_action(rest);
        const Seq first = state.seq + 1;
        const Seq last = state.seq + events.size();
        const auto kept = std::ranges::lower_bound(kept_, first);
        const bool mergeable = std::ranges::all_of(events, is_income) && (kept == kept_.end() || *kept > last);
        if (mergeable) {
            run_ = {rows_.empty() ? first : run_.first, last};
            for (const Event& event : events) rows_.emplace(event.type, event.subject, texts[event.why]);
        }
        if (!mergeable || last - run_.first >= longest_run || saving() >= excess_) end_run();
    }
    bool after(const Event&, const TextTable&) const { return excess_ > 0; }
    void after_gap(const Skipped&) { end_run(); }

    [[nodiscard]] std::vector<IncomeRun> finish() {
        end_run();
        return std::move(runs_);
    }

private:
    [[nodiscard]] std::uint64_t saving() const { return rows_.empty() ? 0 : run_.last + 1 - run_.first - rows_.size(); }

    void end_run() {
        if (saving() > 0) runs_.push_back({run_.first, run_.last, saving()});
        excess_ -= std::min(excess_, saving());
        rows_.clear();
    }

    std::uint64_t excess_;
    const std::vector<Seq>& kept_;
    std::vector<IncomeRun> runs_;
    IncomeRun run_;
    std::set<std::tuple<EventType, Ordinal, std::string>> rows_;
};

}  // namespace

Result<std::vector<IncomeRun>> runs_to_merge(const EventSource& history, const Survey& survey, std::uint64_t most_rows,
                                             const std::vector<Seq>& kept) {
    if (survey.events() <= most_rows) return std::vector<IncomeRun>{};
    RunFinder finder(survey.events() - most_rows, kept);
    finder.state.seq = survey.first.seq - 1;
    if (const Status read = walk(history, finder, finder, survey.end.seq); !read) return read.error();
    return finder.finish();
}

void IncomeTotals::add(const DecodedEvent& decoded, Row row) {
    Total& total = totals_[{decoded.event.type, decoded.event.subject, row.why}];
    total.row = std::move(row);
    const bool is_stat = decoded.event.type == EventType::tracked;
    const Combine combine = is_stat ? decoded.state.stat_infos[decoded.event.subject].combine : Combine::sum;
    total.amount = combined(combine, total.amount, decoded.past.amount);
    ++total.events;
}

std::vector<Row> IncomeTotals::take_rows() {
    std::vector<Row> rows;
    for (auto& [key, total] : totals_) {
        Row& row = rows.emplace_back(std::move(total.row));
        row.merged = true;
        if (total.events == 1) continue;
        if (!row.details.amounts.empty()) row.details.amounts.front() = *total.amount;
        row.details.text += " (" + row.details.spell(total.events) + " events merged)";
    }
    totals_.clear();
    std::ranges::sort(rows, {}, &Row::seq);
    return rows;
}

}  // namespace waymark::replay
