#include "tools/replay/page.hpp"

#include <algorithm>

#include "tools/replay/curves.hpp"
#include "tools/replay/ledgers.hpp"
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
    std::vector<IncomeRun> runs{};
};

/// The events that the page leads to, in order.
std::vector<Seq> moments_of(const Findings& findings, const Survey& survey) {
    std::vector<Seq> moments = findings.ledgers.moments();
    moments.insert(moments.end(), survey.granting.begin(), survey.granting.end());
    moments.push_back(survey.first.seq);
    for (const std::vector<Attempt>& of_check : findings.attempts) {
        for (const Attempt& attempt : of_check) {
            moments.push_back(attempt.closest);
            moments.insert(moments.end(), attempt.best.begin(), attempt.best.end());
        }
    }
    std::ranges::sort(moments);
    return moments;
}

Result<Findings> investigate(const Archive& archive, const Survey& survey, const Checks& checks,
                             std::uint64_t most_rows) {
    Findings findings{Ledgers(survey)};
    Attempts attempts(survey, checks);
    TouchedThings touched(survey);
    const Status read = read_history(archive, survey.end, [&](const DecodedEvent& decoded) {
        const auto things = touched.by(decoded);
        findings.ledgers.notice(decoded, things);
        attempts.notice(decoded, things);
    });
    if (!read) return read.error();
    findings.attempts = attempts.finish();
    auto runs = runs_to_merge(archive, survey, most_rows, moments_of(findings, survey));
    if (!runs) return runs.error();
    findings.runs = std::move(*runs);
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

std::vector<std::string> thinning_of(const std::vector<IncomeRun>& runs, const Standings& standings) {
    std::vector<std::string> notes;
    if (!runs.empty()) {
        notes.push_back("Up to event " + std::to_string(runs.back().last) +
                        ", runs of income are merged into a row for each currency and reason. Every other event is "
                        "here. For a stretch in full, run waymark replay with --from and --to.");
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
    Verdicts verdicts(survey, checks, findings.attempts, standings, tracks);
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

    Page page{std::string(page_template()), thinning_of(findings.runs, standings)};
    Node index = index_of(survey, page.thinning);
    rows->finish(index);
    standings.finish(index);
    index.add("curves", curves.finish(parts));
    index.add("accounts", parts.add_list(accounts_of(survey, checks, findings.ledgers)));
    index.add("checks", parts.add_list(verdicts.finish()));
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
