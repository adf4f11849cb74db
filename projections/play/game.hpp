#pragma once

#include <string_view>
#include <waymark/action.hpp>

#include "events/batch.hpp"
#include "projections/goals/goal_index.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/open_run.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// The refusal of a time above `limits::time`.
[[nodiscard]] Error past_the_clock();

/// A game in memory: the one path from an action, through its events and the goals they complete, to the state.
class Game {
public:
    /// Goes on from a folded history. `open_run` holds its last events if they are a run not yet cut.
    explicit Game(State state = {}, const EventBatch& open_run = {});

    /// A new game under `rules`, with its first events in `recorded()`.
    [[nodiscard]] static Game start(const RuleSet& rules);

    [[nodiscard]] const State& state() const { return state_; }

    /// Does all of an action or none of it. Without a time of its own it happens at `clock`.
    Status perform(const Action& action, GameTime clock = 0);
    /// The same for a verb with only a subject and a number, which is its amount or its count. Transfers and notes
    /// allocate nothing once warm. The references keep arguments off the stack, where copying them stalls the
    /// processor.
    Status perform(Verb verb, const ResolvedId& subject, const Amount& number, GameTime time,
                   const std::string_view& why);
    /// Starts an action from events that the caller has decided, and leaves it open.
    Status begin(EventBatch& decided, GameTime time, std::string_view why);

    /// Adds an event to an action that the caller composes, such as a migration, and folds it at once.
    /// Its texts must come from `text`, and its time is the state's.
    void emit(Event event);
    TextRef text(std::string_view content) { return recorded_.texts.add(content); }
    /// Emits events for whichever of `unlocks` do not hold yet. `goal` may be `no_ordinal`.
    void unlock(const Unlocks& unlocks, Ordinal goal);
    /// Emits what a goal gives.
    void pay(const GoalRule& goal);
    /// Completes the goals that now hold, and ends the action if it has any events.
    void end_action();
    /// Makes one atomic group of the actions after event `seq`, which must all be in `recorded()`.
    void make_atomic(Seq seq);
    /// Dates a new game, all of whose events are still in `recorded()`, at `time`.
    void start_at(GameTime time);
    /// Moves the open run, if there is one, into `recorded()`.
    void cut_run();
    /// No goal completes from now on. That is recorded with the next action, so that a later opening catches up.
    void suspend_goals() { suspension_pending_ = !state_.goals_suspended; }

    /// If a value is equal to `like`, it takes its pieces, which makes the two quick to compare after later changes.
    void share_value(Ordinal key, const JsonValue& like);

    /// Goes back to an earlier moment of this game, as the constructor takes it, with no output.
    void go_back(State state, const EventBatch& open_run);

    /// Final events, in whole actions, until the caller clears them.
    [[nodiscard]] EventBatch& recorded() { return recorded_; }
    /// The merged calls after those, which the state includes and the next one may replace.
    [[nodiscard]] const EventBatch& open_run() const { return run_.batch(); }
    [[nodiscard]] const RunChanges& run_changes() const { return run_.changes(); }
    void forget_output() { recorded_.clear(); }

private:
    Status transfer(Verb verb, const ResolvedId& currency, const Amount& amount, GameTime time,
                    const std::string_view& why);
    void merge(Event& call, GameTime time, std::string_view why);
    void begin_action(GameTime time);
    void commit_decided(Verb verb, GameTime time, std::string_view why);
    void record(EventBatch& decided, GameTime time, std::string_view why);
    [[nodiscard]] bool judges_goals() const { return !state_.goals_suspended && !suspension_pending_; }
    void record_suspension();
    void fold_own(const Event& event, const TextTable& texts);
    const GoalRule* next_due();
    void complete(const GoalRule& goal);

    State state_;
    GoalIndex watch_;
    EventBatch decided_;
    EventBatch recorded_;
    OpenRun run_;
    bool suspension_pending_ = false;
};

}  // namespace waymark::detail
