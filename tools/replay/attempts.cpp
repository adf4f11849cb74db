#include "tools/replay/attempts.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "tools/replay/stretches.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

using Attempts = std::vector<std::vector<Attempt>>;

/// Shows each check's `ClosestMoment` the stretches that were picked for it, or all if none could be.
class AttemptFinder final : public PastObserver {
public:
    AttemptFinder(const std::vector<Check>& checks, const std::vector<std::size_t>& numbers,
                  std::map<Seq, std::set<std::size_t>> stretches, Attempts& attempts)
        : stretches_(std::move(stretches)) {
        for (const std::size_t number : numbers) {
            const Check& check = checks[number];
            Search made{&check, ClosestMoment(check.conditions, check.trigger), &attempts[number]};
            Search* search = &searches_.emplace(number, std::move(made)).first->second;
            if (check.goal != no_ordinal) by_goal_.emplace(check.goal, search);
            if (!only_gains_by_income(check)) (check.trigger != nullptr ? triggered_ : always_).push_back(search);
        }
    }

    void between_actions(const State& state, std::span<const Event> next) override {
        const Seq stretch = stretch_of(state.seq + next.size());
        if (next.empty()) {
            for (auto& [number, search] : searches_) end_attempt(search, 0);
        } else if (std::exchange(stretch_, stretch) != stretch) {
            active_ = always_;
            for (const std::size_t number : stretches_[stretch]) {
                active_.push_back(&searches_.at(number));
            }
        }
    }

    void before(const State& state, const RecordedAction& action) override {
        for (Search* search : triggered_) {
            if (!search->met) search->closest.notice(state, action);
            if (search->closest.nearest() == state.seq + 1) search->met = is_all_met(search->closest.at_trigger().json);
        }
    }

    void after(const State& state, const Event& event) override {
        if (event.type == EventType::goal_reopened) {
            const auto [first, last] = by_goal_.equal_range(event.subject);
            for (auto entry = first; entry != last; ++entry) end_attempt(*entry->second, state.seq);
        }
        for (Search* search : active_) {
            if (!search->met) search->closest.notice(state, event);
            if (search->closest.nearest() == state.seq) search->met = holds(state, search->check->conditions);
        }
    }

private:
    struct Search {
        const Check* check;
        ClosestMoment closest;
        std::vector<Attempt>* attempts;
        Seq from = 0;
        bool met = false;
    };

    static void end_attempt(Search& search, Seq next) {
        Attempt attempt{std::exchange(search.from, next), search.closest.nearest(), std::exchange(search.met, false)};
        if (!attempt.met && attempt.closest != 0) {
            attempt.best = search.closest.records().json;
            if (search.check->trigger != nullptr) attempt.requirements = search.closest.at_trigger().json;
        }
        search.attempts->push_back(std::move(attempt));
        search.closest.restart();
    }

    std::map<Seq, std::set<std::size_t>> stretches_;
    Seq stretch_ = ~Seq{0};
    std::map<std::size_t, Search> searches_;
    std::multimap<Ordinal, Search*> by_goal_;
    std::vector<Search*> triggered_, always_, active_;
};

/// Takes the checklists at the closest moments.
class ChecklistTaker final : public PastObserver {
public:
    ChecklistTaker(const std::vector<Check>& checks, const std::vector<std::size_t>& numbers, Attempts& attempts) {
        for (const std::size_t number : numbers) {
            for (Attempt& attempt : attempts[number]) {
                if (attempt.met || attempt.closest == 0 || checks[number].trigger != nullptr) continue;
                wanted_.emplace(attempt.closest, std::pair{&checks[number], &attempt});
            }
        }
    }

    void between_actions(const State& state, std::span<const Event>) override {
        for (; !wanted_.empty() && wanted_.begin()->first <= state.seq; wanted_.erase(wanted_.begin())) {
            const auto [check, attempt] = wanted_.begin()->second;
            attempt->requirements = checklist(state, check->conditions).json;
        }
    }

private:
    std::multimap<Seq, std::pair<const Check*, Attempt*>> wanted_;
};

Status find_for_version(const EventSource& history, const Survey& survey, const Checks& checks, std::size_t version,
                        Attempts& attempts) {
    std::vector<std::size_t> numbers;
    std::vector<std::size_t> gaining;
    for (const auto& [number, conditions] : checks.of_version(version)) {
        const Check& check = checks.all()[number];
        if (check.version != version) continue;
        numbers.push_back(number);
        if (only_gains_by_income(check)) gaining.push_back(number);
    }
    if (numbers.empty()) return {};
    const auto show = [&](PastObserver& to) {
        return look_back(history, survey.versions[version], survey.timeline, to);
    };

    StretchFinder stretches(survey, checks.all(), gaining);
    if (Status read = show(stretches); !read) return read;
    AttemptFinder finder(checks.all(), numbers, stretches.finish(), attempts);
    if (Status read = show(finder); !read) return read;
    ChecklistTaker taker(checks.all(), numbers, attempts);
    return show(taker);
}

}  // namespace

Result<Attempts> find_attempts(const EventSource& history, const Survey& survey, const Checks& checks) {
    Attempts attempts(checks.all().size());
    for (std::size_t version = 0; version < survey.versions.size(); ++version) {
        if (const Status found = find_for_version(history, survey, checks, version, attempts); !found)
            return found.error();
    }
    return attempts;
}

}  // namespace waymark::replay
