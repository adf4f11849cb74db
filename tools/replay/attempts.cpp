#include "tools/replay/attempts.hpp"

#include <utility>

#include "projections/goals/conditions.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::replay {

using namespace detail;

Attempts::Attempts(const Survey& survey, const Checks& checks)
    : checks_(checks.all()), watchers_(survey.things.size()), of_goals_(survey.end.goals.size()) {
    for (std::size_t number = 0; number < checks_.size(); ++number) {
        const Check& check = checks_[number];
        searches_.push_back({ClosestMoment(check.conditions)});
        waiting_.push_back(number);
        if (check.goal != no_ordinal) of_goals_[check.goal].push_back(number);
        if (!check.is_plain) {
            unwatched_.push_back(number);
            continue;
        }
        visit_leaves(check.conditions, [&](const Condition& leaf) {
            watchers_[survey.number(kind_measured_by(leaf.measure), leaf.subject.ordinal)].push_back(number);
        });
    }
}

void Attempts::wake(std::size_t check, const DecodedEvent& decoded) {
    Search& search = searches_[check];
    if (search.settled || decoded.past.seq > checks_[check].to || std::exchange(search.waiting, true)) return;
    waiting_.push_back(check);
}

void Attempts::notice(const DecodedEvent& decoded, std::span<const std::size_t> touched) {
    const Event& event = decoded.event;
    if (event.type == EventType::goal_reopened) {
        for (const std::size_t check : of_goals_[event.subject]) {
            if (decoded.past.seq > checks_[check].to) continue;
            searches_[check].end_attempt();
            searches_[check].from = decoded.past.seq;
            wake(check, decoded);
        }
    }
    for (const std::size_t thing : touched) {
        for (const std::size_t check : watchers_[thing]) wake(check, decoded);
    }
    if (event.ends != Boundary::action) return;
    for (const std::size_t check : unwatched_) wake(check, decoded);
    for (const std::size_t check : waiting_) {
        Search& search = searches_[check];
        search.closest.look(decoded.state);
        search.waiting = false;
        search.settled = holds(decoded.state, checks_[check].conditions);
    }
    waiting_.clear();
}

void Attempts::Search::end_attempt() {
    if (closest.nearest() != 0) attempts.push_back({from, closest.nearest(), closest.record_moments()});
    closest.restart();
    settled = false;
}

std::vector<std::vector<Attempt>> Attempts::finish() {
    std::vector<std::vector<Attempt>> all;
    for (Search& search : searches_) {
        search.end_attempt();
        all.push_back(std::move(search.attempts));
    }
    return all;
}

}  // namespace waymark::replay
