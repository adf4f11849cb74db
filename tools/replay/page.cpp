#include "tools/replay/page.hpp"

#include <algorithm>

#include "tools/replay/checklists.hpp"
#include "tools/replay/curves.hpp"
#include "tools/replay/ledgers.hpp"
#include "tools/replay/meetings.hpp"
#include "tools/replay/rows.hpp"
#include "tools/replay/touched.hpp"
#include "tools/replay/verdicts.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

/// What the page says about the history as a whole, and so must be found before any event is written.
struct Findings {
    Ledgers ledgers;
    std::vector<std::vector<Attempt>> attempts{};
    std::map<Seq, Node> meetings{};
    std::vector<IncomeRun> runs{};
    /// Whether there are too many rows even so.
    bool too_long = false;
};

/// The events that the page leads to, in order.
std::vector<Seq> moments_of(const Findings& findings, const Survey& survey) {
    std::vector<Seq> moments = findings.ledgers.moments();
    moments.push_back(survey.first.seq);
    for (const Completion& completion : survey.completions) moments.push_back(completion.met);
    for (const Timeline::Rewind& rewind : survey.timeline.rewinds()) moments.push_back(rewind.target);
    for (const std::vector<Attempt>& of_check : findings.attempts) {
        for (const Attempt& attempt : of_check) {
            moments.push_back(attempt.closest);
            for (const Node& best : attempt.best.children) moments.push_back(std::stoull(best["seq"].text));
        }
    }
    std::ranges::sort(moments);
    return moments;
}

Result<Findings> investigate(const Archive& archive, const Survey& survey, const Checks& checks,
                             std::uint64_t most_rows) {
    Findings findings{Ledgers(survey)};
    TouchedThings touched(survey);
    const Status read = read_history(archive, survey.end, [&](const DecodedEvent& decoded) {
        findings.ledgers.notice(decoded, touched.by(decoded));
    });
    if (!read) return read.error();
    auto attempts = find_attempts(archive, survey, checks);
    if (!attempts) return attempts.error();
    findings.attempts = std::move(*attempts);
    auto meetings = find_meetings(archive, survey);
    if (!meetings) return meetings.error();
    findings.meetings = std::move(*meetings);
    auto runs = runs_to_merge(archive, survey, most_rows, moments_of(findings, survey));
    if (!runs) return runs.error();
    findings.runs = std::move(*runs);
    std::uint64_t rows = survey.end.seq + 1 - survey.first.seq;
    for (const IncomeRun& run : findings.runs) rows -= run.saving;
    findings.too_long = rows > most_rows;
    return findings;
}

std::vector<Node> accounts_of(const Survey& survey, const Checks& checks, const Ledgers& ledgers) {
    std::vector<Node> accounts(survey.things.size(), Node::object());
    for (std::size_t number = 0; number < accounts.size(); ++number) {
        const Thing& thing = survey.things[number];
        checks.add_ways(number, accounts[number]);
        if (thing.kind == Kind::currency) ledgers.add_lists(thing.ordinal, accounts[number]);
    }
    return accounts;
}

/// Adds `attempts` and `meetings` to each `Check`.
std::vector<Node> with_past(std::vector<Node> descriptions, const Survey& survey, const Checks& checks,
                            const Findings& findings) {
    std::vector<Node> meetings(descriptions.size(), Node::object());
    for (const Completion& completion : survey.completions) {
        const auto found = findings.meetings.find(completion.seq);
        const auto check = checks.of_goal(survey.number(Kind::goal, completion.goal), completion.seq);
        if (check && found != findings.meetings.end()) {
            meetings[*check].add(std::to_string(completion.seq), past_lines(found->second));
        }
    }
    for (std::size_t check = 0; check < descriptions.size(); ++check) {
        descriptions[check].add("attempts", attempts_to_node(findings.attempts[check]));
        descriptions[check].add("meetings", std::move(meetings[check]));
    }
    return descriptions;
}

std::vector<std::string> thinning_of(const Findings& findings, const Standings& standings) {
    const std::vector<IncomeRun>& runs = findings.runs;
    std::vector<std::string> notes;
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
    if (standings.cut_a_value()) {
        notes.push_back("The game's own values are cut after " + std::to_string(standings.value_bytes()) +
                        " bytes; waymark state --at shows them whole.");
    }
    return notes;
}

Node index_of(const Survey& survey, const std::vector<std::string>& thinning) {
    Column abandoned;
    for (const auto& [first, last] : survey.abandoned) {
        abandoned.add(to_json(Node::object({{"first", first.to_node()}, {"last", last.to_node()}})));
    }
    return Node::object({{"game", survey.end.rules->game_id},
                         {"first", survey.first.to_node()},
                         {"last", Instant{survey.end.seq, survey.end.time}.to_node()},
                         {"thinning", Node::array(thinning)},
                         {"abandoned", abandoned.to_node()}});
}

Result<Page> write_page(const Archive& archive, const Survey& survey, const Checks& checks, const Findings& findings) {
    Parts parts;
    Tracks tracks;
    TouchedThings touched(survey);
    Standings standings(survey, tracks);
    Verdicts verdicts(survey, checks, standings, tracks);
    Curves curves(survey, standings, tracks);
    Marker marker;
    std::optional<RowWriter> rows;
    const Status read = read_history(archive, survey.end, [&](const DecodedEvent& decoded) {
        if (decoded.past.seq == survey.first.seq) rows.emplace(survey, findings.runs, standings, tracks, parts);
        if (rows) rows->expect(decoded);
        const auto things = touched.by(decoded);
        standings.notice(decoded, things, checks);
        verdicts.notice(decoded, things);
        const Mark mark = marker.mark(decoded);
        if (!rows) return;
        curves.notice({decoded.past.seq, decoded.past.time}, things);
        rows->add(decoded, mark);
    });
    if (!read) return read.error();

    Page page{std::string(page_template()), thinning_of(findings, standings)};
    Node index = index_of(survey, page.thinning);
    rows->finish(index);
    standings.finish(index);
    index.add("curves", curves.finish(parts));
    index.add("accounts", parts.add_list(accounts_of(survey, checks, findings.ledgers)));
    index.add("checks", parts.add_list(with_past(verdicts.finish(), survey, checks, findings)));
    parts.add(index);
    page.html.replace(page.html.find(data_marker), data_marker.size(), parts.html());
    return page;
}

}  // namespace

Result<Page> make_page(const Archive& archive, Seq first, const State& end, std::uint64_t most_rows) {
    if (first > end.seq) return Error{ErrorCode::invalid_input, "there are no events between those two moments"};
    const auto survey = Survey::make(archive, first, end);
    if (!survey) return survey.error();
    const Checks checks(*survey);
    const auto findings = investigate(archive, *survey, checks, most_rows);
    if (!findings) return findings.error();
    return write_page(archive, *survey, checks, *findings);
}

}  // namespace waymark::replay
