#include "migrate/judge.hpp"

#include "migrate/doubt.hpp"
#include "migrate/known_ids.hpp"
#include "migrate/long_run.hpp"
#include "migrate/overlay.hpp"
#include "migrate/payments.hpp"
#include "migrate/rule_changes.hpp"
#include "migrate/trim_notes.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/goals/goal_index.hpp"
#include "projections/goals/rises.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

/// Sees recorded facts go by as they were, and lays the new goals' completions and unlocks over them.
class Judge final : public Visitor {
public:
    Judge(const State& now, Hindsight& past, const Timeline& timeline, KnownIds& known,
          std::span<const Timeline::Grant> unrecorded)
        : now_(now),
          rules_(*now.rules),
          past_(past),
          state_(past.state),
          index_(state_),
          known_(known),
          overlay_(state_, timeline, [this](const Event& event) { notice(event); }),
          doubt_(now, past, timeline, unrecorded),
          payments_(past, timeline),
          recorded_(now.goals.size()) {
        judgement_.earlier_unlocks.resize(now.goals.size());
        hold_waiting_goals();
    }

    /// Most of a long history is earnings that are actions by themselves. The last event is left to the walk, which
    /// ends there.
    std::size_t take_over(std::span<const Event> rest, const TextTable& texts) {
        if (index_.has_triggers() || !state_.rates.empty() || doubt_.has_any() ||
            !past_.leaves_income_alone(rest.size()))
            return 0;
        State& state = state_;
        rest = rest.first(static_cast<std::size_t>(std::min<Seq>(rest.size(), now_.seq - state.seq - 1)));
        std::size_t count = 0;
        for (const Event& event : rest) {
            if (event.type != EventType::earned || event.object != no_ordinal || event.ends != Boundary::action ||
                event.subject >= state.currencies.size())
                break;
            (void)apply(state, event, texts);
            index_.notice(state, event);
            if (index_.may_be_due(state)) settle();
            last_time_ = event.time;
            ++count;
        }
        return count;
    }

    void while_steady(GameTime until, const Event&) {
        while (index_.next_look(state_) <= until) {
            state_.time = index_.next_look(state_);
            while (const GoalRule* goal = index_.take_due(state_)) overlay_.complete(*goal, true);
        }
    }

    void before_action(std::span<const Event> rest, const TextTable& texts, Boundary ended) {
        if (seconds_passed_by(rest.front(), texts) > 0) look_inside(LongRun(state_, rest, texts, last_time_));
        if (index_.has_triggers()) index_.notice_action(state_, rest, texts);
        if (doubt_.has_any()) doubt_.before_action(rest, texts, ended);
    }

    void before(const Event& event, const TextTable&) {
        if (event.type == EventType::spent) note_balance(event.subject);
        if (!is_common(event.type)) before_uncommon(event);
    }

    bool after(const Event& event, const TextTable&) {
        if (is_common(event.type)) {
            index_.notice(state_, event);
            if (event.object != no_ordinal) payments_.notice(event);
        } else {
            after_uncommon(event);
        }
        ended_ = event.ends;
        last_time_ = event.time;
        if (checks_goals(ended_) && index_.may_be_due(state_)) settle();
        if (doubt_.has_any()) complete_what_was_granted();
        overlay_.pass();
        return true;
    }

    void after_gap(const Skipped& skipped) {
        last_time_ = state_.time;
        recorded_ = state_.goals;
        index_ = GoalIndex(state_);
        hold_waiting_goals();
        follow_rules();
        doubt_.after_gap();
        overlay_.forget_unlocks();
        Marks may_be_reopened(recorded_.size());
        for (const ResetRule& reset : rules_.resets) {
            for (const Ref& goal : reset.goals) may_be_reopened[goal.ordinal] = 1;
        }
        payments_.take_from_state();
        start_afresh([&](const GoalRule& goal) {
            return may_be_reopened[goal.self.ordinal] == 0 && (goal.survives_rewind || !state_.has_rewinds);
        });
        if (skipped.note) take_peaks(*skipped.note, may_be_reopened);
        settle();
        overlay_.pass();
    }

    Judgement finish() && {
        for (Ordinal currency = 0; currency < state_.currencies.size(); ++currency) note_balance(currency);
        settle();
        // Not even a reset that lists it now takes back a `keep` goal that the player has.
        for (const GoalRule& goal : rules_.goals) {
            if (goal.keep && now_.goals[goal.self.ordinal] != 0) overlay_.complete(goal);
        }
        settle();
        judgement_.goals = overlay_.goals();
        judgement_.paid = payments_.paid();
        judgement_.counts = std::move(state_.counts);
        return std::move(judgement_);
    }

private:
    static bool is_mark(std::optional<Kind> kind) { return kind == Kind::flag || kind == Kind::knowledge; }

    /// Completes the goals that held at the end of one of the run's seconds. Those that the save had then are left to
    /// the run's end, since play looked at them after every call.
    void look_inside(const LongRun& run) {
        bool may_be_due = false;
        run.look_at(run.end(), [&](std::span<const Event> rises) {
            for (const Event& rise : rises) index_.notice(state_, rise);
            may_be_due = index_.may_be_due(state_);
        });
        if (!may_be_due) return;
        if (!unseen_) unseen_ = goals_unseen_by_play();
        std::vector<const GoalRule*> open = *unseen_;
        std::erase_if(open, [&](const GoalRule* goal) { return state_.goals[goal->self.ordinal] != 0; });
        // Of the goals that cannot turn false again, only one that holds at the end can have held before.
        const auto is_met = [&](const GoalRule* goal) {
            const auto is_in_doubt = [&](const Condition& one) { return unknown_quantity(state_, one) != nullptr; };
            return holds(state_, goal->conditions) && std::ranges::none_of(goal->conditions, is_in_doubt);
        };
        run.look_at(run.end(), [&](std::span<const Event>) {
            std::erase_if(open, [&](const GoalRule* goal) { return !may_turn_false(*goal) && !is_met(goal); });
        });
        for (GameTime time = run.first_stop(); time < run.end() && !open.empty(); time += run_length) {
            run.look_at(time, [&](std::span<const Event>) {
                std::erase_if(open, [&](const GoalRule* goal) {
                    if (!is_met(goal)) return false;
                    overlay_.complete(*goal, true);
                    return true;
                });
            });
        }
    }

    [[nodiscard]] std::vector<const GoalRule*> goals_unseen_by_play() const {
        const std::vector<std::uint32_t> waiting = known_.waiting();
        std::vector<const GoalRule*> unseen;
        for (std::uint32_t position = 0; position < rules_.goals.size(); ++position) {
            const GoalRule& goal = rules_.goals[position];
            if (goal.on || std::ranges::binary_search(waiting, position)) continue;
            const GoalRule* then = past_.then().rules->goal(goal.self.ordinal);
            if (then == nullptr || !asks_alike(*then, goal)) unseen.push_back(&goal);
        }
        return unseen;
    }

    void take_peaks(const TrimNote& note, const Marks& may_be_reopened) {
        for (const auto& [kind, subject, amount] : note.peaks)
            note_peak(kind == Kind::stat ? Measure::stat : Measure::balance, subject, amount);
        for (const GoalRule* goal : proved_by_peaks(note, rules_.goals)) {
            if (may_be_reopened[goal->self.ordinal] == 0) overlay_.complete(*goal);
        }
    }

    void before_uncommon(const Event& event) {
        using enum EventType;
        const auto kind = subject_kind(event.type);
        if (kind && event.subject >= state_.names[*kind].size()) return;
        // Within a run, the balance before a drain is not one that the player had.
        if (kind == Kind::currency && (event.type != drained || ended_ != Boundary::none)) note_balance(event.subject);
        if (is_mark(kind)) overlay_.before_recorded(event);
        if (event.type == rules_adopted) note_earlier_unlocks();
        if (event.type != goal_completed && event.type != goal_granted) return;
        // What a goal gives may undo what another needs, so its turn is kept: the rest are checked after that.
        const GoalRule* goal = rules_.goal(event.subject);
        settle(event.type == goal_completed ? goal : nullptr);
        if (goal != nullptr && doubt_.has_any() && doubt_.excuses(*goal, event)) overlay_.complete(*goal);
    }

    void after_uncommon(const Event& event) {
        using enum EventType;
        const auto kind = subject_kind(event.type);
        payments_.notice(event);
        if (kind == Kind::goal) {
            after_goal_event(event);
        } else {
            notice(event);
        }
        if (is_mark(kind)) overlay_.after_recorded(event);
        if (event.type == rules_adopted) follow_rules();
        if (event.type == reset) overlay_.reset(past_.resets_for(event.subject));
        if (event.type == rewound) {
            knows_target_ = overlay_.start_rewind(past_.rewind().target);
            for (const Event& count : past_.restored_counts()) index_.notice(state_, count);
        }
        if (past_.ends_restoring()) finish_rewind();
    }

    /// Recorded completions count only if they are imported, taken or `keep`.
    void after_goal_event(const Event& event) {
        using enum EventType;
        const std::uint8_t judged = overlay_.goals()[event.subject].completed ? 1 : 0;
        recorded_[event.subject] = std::exchange(state_.goals[event.subject], judged);
        const GoalRule* goal = rules_.goal(event.subject);
        const bool completes = event.type == goal_completed || event.type == goal_granted;
        const bool is_given = event.type == goal_imported || event.type == goal_taken;
        if (goal != nullptr && (is_given || (completes && goal->keep))) overlay_.complete(*goal);
    }

    void finish_rewind() {
        overlay_.finish_rewind();
        if (knows_target_) return;
        state_.goals = recorded_;
        payments_.take_from_rewind();
        start_afresh([](const GoalRule& goal) { return goal.survives_rewind; });
        index_.notice_counts(state_);
    }

    /// Goes on from a state to which the walk has not seen the way. The goals that it has count as far as they can be
    /// trusted. Those that were judged before count if that `still_holds`.
    template <class Test>
    void start_afresh(const Test& still_holds) {
        overlay_.start_afresh([&](const GoalRule& goal) {
            const Ordinal ordinal = goal.self.ordinal;
            return (recorded_[ordinal] != 0 && doubt_.trusts_record(goal)) ||
                   (overlay_.goals()[ordinal].completed && still_holds(goal));
        });
    }

    void hold_waiting_goals() {
        for (const std::uint32_t goal : known_.waiting()) {
            index_.hold(goal);
            doubt_.set_waiting(rules_.goals[goal].self.ordinal, true);
        }
    }

    void follow_rules() {
        unseen_.reset();
        for (const KnownIds::Release& release : known_.adopt(past_.then())) {
            index_.release(release.goal);
            if (state_.seq > 1) judgement_.waited.push_back(rules_.goals[release.goal].self.ordinal);
            doubt_.set_waiting(rules_.goals[release.goal].self.ordinal, false);
        }
    }

    void note_earlier_unlocks() {
        if (!past_.then().rules) return;
        for (const GoalRule& goal : past_.then().rules->goals)
            judgement_.earlier_unlocks[goal.self.ordinal] = goal.unlocks;
    }

    /// Completes the goals that are due, or those up to `last`.
    void settle(const GoalRule* last = nullptr) {
        while (const GoalRule* goal = index_.take_due(state_)) {
            overlay_.complete(*goal);
            if (goal == last) break;
        }
    }

    void complete_what_was_granted() {
        while (const GoalRule* goal = doubt_.take_earned()) {
            overlay_.complete(*goal);
            if (checks_goals(ended_)) settle();
        }
    }

    void notice(const Event& event) {
        index_.notice(state_, event);
        visit_rises(event,
                    [&](Measure measure) { note_peak(measure, event.subject, level(state_, measure, event.subject)); });
    }

    /// Income only raises a balance, so its peak is looked for before each fall and at the end.
    void note_balance(Ordinal currency) {
        if (currency < state_.currencies.size())
            note_peak(Measure::balance, currency,
                      std::max(state_.currencies[currency].balance, state_.currency(currency).balance));
    }

    void note_peak(Measure measure, Ordinal ordinal, const std::optional<Amount>& reached) {
        auto& by_ordinal = judgement_.peaks[static_cast<std::size_t>(measure)];
        if (ordinal >= by_ordinal.size()) by_ordinal.resize(std::size_t{ordinal} + 1);
        if (reached > by_ordinal[ordinal]) by_ordinal[ordinal] = reached;
    }

    const State& now_;
    const BoundRules& rules_;
    Hindsight& past_;
    State& state_;
    GoalIndex index_;
    KnownIds& known_;
    Overlay overlay_;
    Doubt doubt_;
    Payments payments_;
    /// The goals that the save had at the time. The state has those of the overlay.
    Marks recorded_;
    Boundary ended_ = Boundary::action;
    GameTime last_time_ = 0;
    /// What `goals_unseen_by_play` gives under the rules of the time, once that is needed.
    std::optional<std::vector<const GoalRule*>> unseen_;
    /// Whether the walk saw the moment that the latest rewind goes back to.
    bool knows_target_ = true;
    Judgement judgement_;
};

}  // namespace

Result<Judgement> judge(const State& now, const EventSource& history, std::span<const Timeline::Grant> unrecorded) {
    if (auto answer = judge_elsewhere != nullptr ? judge_elsewhere(now, history, unrecorded) : std::nullopt)
        return std::move(*answer);
    KnownIds known(now);
    // Such a goal may have been granted, for a moment that only the timeline can name beforehand.
    const bool may_need_grants = std::ranges::any_of(
        known.waiting(), [&](std::uint32_t goal) { return now.goals[now.rules->goals[goal].self.ordinal] != 0; });
    const auto timeline = may_need_grants ? Timeline::of(history, now.seq) : Hindsight::timeline_for(now, history);
    if (!timeline) return timeline.error();
    Hindsight past(now, *timeline);
    Judge judge(now, past, *timeline, known, unrecorded);
    if (const Status walked = walk(history, past, judge, now.seq); !walked) return walked.error();
    Judgement judgement = std::move(judge).finish();
    judgement.missing = history.missing();
    return judgement;
}

}  // namespace waymark::detail
