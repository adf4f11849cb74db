#include "store/replay/page.hpp"

#include <algorithm>

#include "store/debugger/gaps.hpp"
#include "store/replay/checklists.hpp"
#include "store/replay/curves.hpp"
#include "store/replay/ledgers.hpp"
#include "store/replay/rows.hpp"
#include "store/replay/touched.hpp"
#include "store/replay/verdicts.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

/// What the page says about the history as a whole, and so must be found before any event is written.
struct Findings {
    PastChecklists checklists;
    /// By thing.
    std::vector<Node> accounts;
    std::vector<IncomeRun> runs{};
    /// Whether there are too many rows even so.
    bool too_long = false;
};

Result<Findings> investigate(const Archive& archive, const Survey& survey, const Checks& checks,
                             std::uint64_t most_rows) {
    auto checklists = PastChecklists::find(archive, survey, checks);
    if (!checklists) return checklists.error();
    Findings findings{std::move(*checklists), std::vector<Node>(survey.things.size(), Node::object())};

    // The events that the page leads to are never merged.
    std::vector<Seq> moments = std::move(findings.checklists.moments);
    for (std::size_t number = 0; number < survey.things.size(); ++number) {
        const Thing& thing = survey.things[number];
        checks.add_ways(number, findings.accounts[number]);
        if (thing.kind == Kind::currency)
            findings.accounts[number].add("lists",
                                          lists_of(survey.flows.account_of(thing.ordinal, survey.end), moments));
    }
    moments.push_back(survey.first.seq);
    for (const Completion& completion : survey.completions) moments.push_back(completion.met);
    for (const Timeline::Rewind& rewind : survey.timeline.rewinds()) moments.push_back(rewind.target);
    std::ranges::sort(moments);
    auto runs = runs_to_merge(archive, survey, most_rows, moments);
    if (!runs) return runs.error();
    findings.runs = std::move(*runs);
    std::uint64_t rows = survey.events();
    for (const IncomeRun& run : findings.runs) rows -= run.saving;
    findings.too_long = rows > most_rows;
    return findings;
}

std::vector<std::string> thinning_of(const Survey& survey, const Findings& findings, const Standings& standings) {
    const std::vector<IncomeRun>& runs = findings.runs;
    std::vector<std::string> notes;
    for (const Skipped& skipped : survey.timeline.gaps()) {
        if (skipped.last <= survey.end.seq) notes.push_back(gap_text(skipped));
    }
    if (!runs.empty()) {
        notes.push_back("Up to event " + std::to_string(runs.back().last) +
                        ", runs of income are merged into a row for each currency and reason. Every other event is "
                        "here. For a stretch in full, run waymark replay with --from and --to.");
    }
    if (findings.too_long) {
        notes.emplace_back(
            "Too little of this history is runs of income for merging to keep the page small. If it is slow, make one "
            "of a stretch with --from and --to.");
    }
    if (standings.values().cut_at() != 0) {
        notes.push_back("The game's own values are cut after " + std::to_string(standings.values().cut_at()) +
                        " bytes; waymark state --at shows them whole.");
    }
    return notes;
}

Node stretches_to_node(const std::vector<Survey::Stretch>& all) {
    Column list;
    for (const auto& [first, last] : all)
        list.add(to_json(Node::object({{"first", first.to_node()}, {"last", last.to_node()}})));
    return list.to_node();
}

Node index_of(const Survey& survey, const std::vector<std::string>& thinning) {
    return Node::object({{"game", survey.end.rules->game_id},
                         {"first", survey.first.to_node()},
                         {"last", Instant{survey.end.seq, survey.end.time}.to_node()},
                         {"thinning", Node::array(thinning)},
                         {"abandoned", stretches_to_node(survey.abandoned)},
                         {"gaps", stretches_to_node(survey.gaps)}});
}

Result<ReplayPage> write_page(const Archive& archive, const Survey& survey, const Checks& checks, Findings findings) {
    Parts parts;
    Tracks tracks;
    TouchedThings touched(survey);
    Standings standings(survey, checks, tracks);
    Verdicts verdicts(survey, checks, standings, tracks);
    Curves curves(survey, standings, tracks);
    Marker marker;
    std::optional<RowWriter> rows;
    const auto open_rows = [&](Seq seq) {
        if (!rows && seq >= survey.first.seq) rows.emplace(survey, findings.runs, standings, tracks, parts);
    };
    const auto update_tracks = [&](const State& state, const Event* event) {
        const auto things = touched.by(state, event);
        standings.notice(state, event, things);
        verdicts.notice(state, event, things);
        if (rows) curves.notice({state.seq, state.time}, things);
    };
    const auto visit = [&](const DecodedEvent& decoded) {
        open_rows(decoded.past.seq);
        if (rows) rows->expect(decoded);
        update_tracks(decoded.state, &decoded.event);
        if (decoded.event.type == EventType::checkpoint_set)
            standings.notice_checkpoint(decoded.state, decoded.past.id);
        const Fate fate = survey.timeline.fate(decoded.past.seq, decoded.event);
        const Mark mark = marker.mark(decoded, fate);
        if (rows) rows->add(decoded, mark, fate);
    };
    const auto resume = [&](const Skipped& skipped, const State& state) {
        open_rows(state.seq);
        update_tracks(state, nullptr);
        standings.notice_checkpoint(state, {});
        marker.resume(state);
        if (rows) rows->add(skipped, state.time);
    };
    if (const Status read = read_history(archive, survey.end, visit, resume); !read) return read.error();

    std::vector<Node> descriptions = verdicts.finish();
    for (std::size_t check = 0; check < descriptions.size(); ++check)
        std::ranges::move(findings.checklists.by_check[check].children,
                          std::back_inserter(descriptions[check].children));
    ReplayPage page{std::string(page_template()), survey.events(), thinning_of(survey, findings, standings)};
    Node index = index_of(survey, page.thinning);
    rows->finish(index);
    standings.finish(index);
    index.add("curves", curves.finish(parts));
    index.add("accounts", parts.add_list(findings.accounts));
    index.add("checks", parts.add_list(descriptions));
    parts.add(index);
    page.html.replace(page.html.find(data_marker), data_marker.size(), parts.html());
    return page;
}

}  // namespace

Result<ReplayPage> make_page(const Archive& archive, Seq first, const State& end, std::uint64_t most_rows) {
    if (first > end.seq) return Error{ErrorCode::invalid_input, "there are no events between those two moments"};
    const auto survey = Survey::make(archive, first, end);
    if (!survey) return survey.error();
    const Checks checks(*survey);
    auto findings = investigate(archive, *survey, checks, most_rows);
    if (!findings) return findings.error();
    return write_page(archive, *survey, checks, std::move(*findings));
}

}  // namespace waymark::replay
