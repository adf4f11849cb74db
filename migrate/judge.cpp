#include "migrate/judge.hpp"

#include <set>

#include "projections/goals/conditions.hpp"
#include "projections/goals/goal_index.hpp"
#include "projections/goals/reopening.hpp"
#include "projections/goals/rises.hpp"
#include "projections/state/apply.hpp"

namespace waymark::detail {
namespace {

/// Folds recorded facts as they were, and lays the new goals' completions and unlocks over them.
class Judge {
public:
    explicit Judge(const State& now) : now_(now), rules_(*now.rules) {
        state_.make_room(now.names);
        judgement_.goals.resize(now.goals.size());
        index_.restart(now.rules);
    }

    [[nodiscard]] Status fold(std::span<const Event> events, const TextTable& texts) {
        for (const Event& event : events) {
            if (event.type <= EventType::accrued) {
                if (event.type == EventType::spent) note_balance(event.subject);
                if (!apply(state_, event, texts)) return senseless_event(state_);
                index_.notice(state_, event);
            } else if (!fold_uncommon(event, texts)) {
                return senseless_event(state_);
            }
            if (event.ends != Boundary::none && index_.may_be_due()) settle();
        }
        return {};
    }

    Judgement finish() && {
        for (Ordinal currency = 0; currency < state_.currencies.size(); ++currency) note_balance(currency);
        settle();
        // Not even a reset that lists it now takes back a `keep` goal that the player has.
        for (const GoalRule& goal : rules_.goals) {
            if (goal.keep && now_.goals[goal.self.ordinal] != 0) complete(goal);
        }
        settle();
        for (Ordinal goal = 0; goal < judgement_.goals.size(); ++goal)
            judgement_.goals[goal].completed = state_.goals[goal] != 0;
        return std::move(judgement_);
    }

private:
    bool fold_uncommon(const Event& event, const TextTable& texts) {
        const auto kind = subject_kind(event.type);
        if (kind == Kind::goal) return fold_goal(event, texts);
        if (kind == Kind::currency) note_balance(event.subject);
        if (event.type == EventType::rules_adopted && state_.rules) {
            for (const GoalRule& goal : state_.rules->goals) {
                if (goal.self.ordinal >= judgement_.goals.size()) return false;
                judgement_.goals[goal.self.ordinal].earlier_unlocks = goal.unlocks;
            }
        }
        if (!apply(state_, event, texts)) return false;
        notice(event);
        if (kind == Kind::flag || kind == Kind::knowledge) unrecorded_.erase({*kind, event.subject});
        if (event.type == EventType::reset) reopen(event.subject);
        return true;
    }

    /// Recorded completions count only if they are imported or `keep`.
    bool fold_goal(const Event& event, const TextTable& texts) {
        if (event.subject >= state_.goals.size()) return false;
        const std::uint8_t judged = state_.goals[event.subject];
        if (!apply(state_, event, texts)) return false;
        const bool is_completion = std::exchange(state_.goals[event.subject], judged) != 0;
        const GoalRule* goal = rules_.goal(event.subject);
        if (is_completion && goal != nullptr && (goal->keep || event.type == EventType::goal_imported)) complete(*goal);
        return true;
    }

    void reopen(Ordinal reset) {
        // A reset that was removed reopens what it did at the time, or removing it would undo the player's prestige.
        const ResetRule* rule = rules_.reset(reset) != nullptr ? rules_.reset(reset) : state_.rules->reset(reset);
        if (rule == nullptr) return;
        for (const Event& event : reopening(state_, rules_, rule->goals)) {
            const Kind kind = *subject_kind(event.type);
            if (kind == Kind::goal || unrecorded_.erase({kind, event.subject}) > 0) fold_unrecorded(event);
        }
    }

    void settle() {
        while (const GoalRule* goal = index_.take_due(state_)) complete(*goal);
    }

    void complete(const GoalRule& goal) {
        const Ordinal ordinal = goal.self.ordinal;
        if (state_.goals[ordinal] != 0) return;
        judgement_.goals[ordinal].seq = state_.seq;
        judgement_.goals[ordinal].time = state_.time;
        fold_unrecorded({.type = EventType::goal_completed, .subject = ordinal});
        // No condition asks whether a generator is unlocked, so only these two matter here.
        for (const Ref& flag : goal.unlocks.flags) unlock({.type = EventType::flag_set, .subject = flag.ordinal});
        for (const Ref& knowledge : goal.unlocks.knowledge)
            unlock({.type = EventType::learned, .subject = knowledge.ordinal});
    }

    void unlock(const Event& event) {
        if (mark_of(event) != 0) return;
        unrecorded_.emplace(*subject_kind(event.type), event.subject);
        fold_unrecorded(event);
    }

    /// Folds an event that did not happen, about a thing that may not have been named yet.
    void fold_unrecorded(const Event& event) {
        using enum EventType;
        mark_of(event) = event.type == goal_completed || event.type == flag_set || event.type == learned ? 1 : 0;
        notice(event);
    }

    std::uint8_t& mark_of(const Event& event) {
        const Kind kind = *subject_kind(event.type);
        return (kind == Kind::goal   ? state_.goals
                : kind == Kind::flag ? state_.flags
                                     : state_.knowledge)[event.subject];
    }

    void notice(const Event& event) {
        index_.notice(state_, event);
        visit_rises(event, [&](Measure measure) { note_peak(measure, event.subject); });
    }

    /// Income only raises a balance, so its peak is looked for before each fall and at the end.
    void note_balance(Ordinal currency) {
        if (currency < state_.currencies.size()) note_peak(Measure::balance, currency);
    }

    void note_peak(Measure measure, Ordinal ordinal) {
        auto& by_ordinal = judgement_.peaks[static_cast<std::size_t>(measure)];
        if (ordinal >= by_ordinal.size()) by_ordinal.resize(std::size_t{ordinal} + 1);
        by_ordinal[ordinal] = std::max(by_ordinal[ordinal], level(state_, measure, ordinal));
    }

    const State& now_;
    const BoundRules& rules_;
    State state_;
    GoalIndex index_;
    /// Flags and knowledge that only the new goals have unlocked. A past reset locks these and no recorded ones.
    std::set<std::pair<Kind, Ordinal>> unrecorded_;
    Judgement judgement_;
};

}  // namespace

Result<Judgement> judge(const State& now, const EventSource& history) {
    Judge judge(now);
    Status folded;
    const Status scanned = history.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        folded = judge.fold(events, texts);
        return folded.ok();
    });
    if (!scanned) return scanned.error();
    if (!folded) return folded.error();
    return std::move(judge).finish();
}

}  // namespace waymark::detail
