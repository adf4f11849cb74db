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

class Trial;

/// One call of a frame, without its number.
struct ResolvedCall {
    Verb verb;
    ResolvedId subject;
};

[[nodiscard]] inline bool fits_a_frame(Verb verb) { return is_call(verb) && info_of(verb).is(VerbInfo::merges); }
[[nodiscard]] Error not_for_a_frame(Verb verb);

/// A game in memory: the one path from an action, through its events and the goals they complete, to the state.
class Game {
public:
    /// Goes on from a folded history. `open_run` holds its last events if they are a run not yet cut, and
    /// `sealed` is then the state before those.
    explicit Game(State state = {}, const EventBatch& open_run = {}, const State* sealed = nullptr);

    /// A new game under `rules`, with its first events in `recorded()`.
    [[nodiscard]] static Game start(const RuleSet& rules);

    [[nodiscard]] const State& state() const { return state_; }

    /// Does all of an action or none of it. Without a time of its own it happens at `clock`.
    Status perform(const Action& action, GameTime clock = 0);
    /// The same for a verb with only a subject and a number, which is its amount or its count. Transfers and notes
    /// allocate nothing once warm. The references keep arguments off the stack, where copying them stalls the
    /// processor.
    Status perform(Verb verb, const ResolvedId& subject, const Amount& number, GameTime time,
                   const std::string_view& why) {
        return is_call(verb) ? perform_call(verb, subject, number, time, why, false)
                             : perform_simple(verb, subject.id, number, time, why);
    }
    /// Merged calls that are judged as one, with a number each. A drain stops at 0.
    Status perform_frame(std::span<const ResolvedCall> calls, std::span<const Amount> numbers, GameTime time,
                         std::string_view why);
    /// Moves the clock while a rate is set, and completes each goal at its moment. It costs nothing for each rate.
    void advance(GameTime time);
    /// Whether the clock may meet a goal on its way to `time`.
    [[nodiscard]] bool may_stop_by(GameTime time) {
        return !state_.rates.empty() && judges_goals() && watch_.next_look(state_) <= time;
    }
    /// Completes those goals, and leaves the clock no later than `time`. Returns when the last of them did, if any.
    std::optional<GameTime> meet_goals_until(GameTime time);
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
    void cut_run() {
        if (!run_.empty()) seal_run();
    }
    /// No goal completes from now on. That is recorded with the next action, so that a later opening catches up.
    void suspend_goals() { suspension_pending_ = !state_.goals_suspended; }

    /// What shared sums gain from now on is this writer's. That is recorded with the next action. 0 changes nothing.
    void set_writer(WriterId writer) {
        writer_ = writer;
        writer_since_ = state_.time;
    }
    [[nodiscard]] WriterId writer() const { return writer_; }

    /// If a value is equal to `like`, it takes its pieces, which makes the two quick to compare after later changes.
    void share_value(Ordinal key, const JsonValue& like);

    /// Goes back to an earlier moment of this game, as the constructor takes it, with no output.
    void go_back(State state, const EventBatch& open_run, const State* sealed);

    /// Final events, in whole actions, until the caller clears them.
    [[nodiscard]] EventBatch& recorded() { return recorded_; }
    /// The merged calls after those, which the state includes and the next one may replace.
    [[nodiscard]] const EventBatch& open_run() const { return run_.batch(); }
    [[nodiscard]] const RunChanges& run_changes() const { return run_.changes(); }
    void forget_output() {
        recorded_.clear();
        run_.forget_changes();
    }

private:
    Status transfer(Verb verb, const ResolvedId& currency, const Amount& amount, GameTime time,
                    const std::string_view& why);
    template <class Deed>
    Status at(GameTime time, const Deed& deed);
    Status perform_call(Verb verb, const ResolvedId& subject, const Amount& number, GameTime time,
                        const std::string_view& why, bool passes_cap) {
        const bool is_quick = info_of(verb).is(VerbInfo::transfers) && state_.rates.empty() && !state_.rules->has_caps;
        return is_quick ? transfer(verb, subject, number, time, why)
                        : decide_and_commit(verb, subject, number, time, why, passes_cap);
    }
    Status decide_and_commit(Verb verb, const ResolvedId& subject, const Amount& number, GameTime time,
                             std::string_view why, bool passes_cap);
    Status perform_simple(Verb verb, std::string_view id, const Amount& number, GameTime time, std::string_view why);
    Status merge_members(const Action& group);
    /// Call before merging, and for a group with each of its calls before the first is merged.
    void make_room_for(Verb verb, Ordinal subject, const Amount& number) {
        if (run_.is_long(state_) && !run_.has_room(state_, verb, subject, number)) cut_run();
    }
    /// Gives `call` its time. Its texts are those of `decided_`.
    void merge(Event& call, std::string_view why);
    void merge_decided(std::string_view why) { merge(decided_.events.front(), why); }
    void merge_tick();
    void merge_income_before(const Event& call);
    void fold_merged(const Event& event, std::string_view why);
    /// Ends one call, or a frame of them. Ticks alone do not count as an action at which caps are read.
    void end_merged(bool is_action);
    void seal_run();
    void begin_action();
    void commit_decided(Verb verb, std::string_view why);
    void record(EventBatch& decided, std::string_view why);
    void append(Event event);
    void record_income_before(const Event& event);
    bool correct_rates();
    [[nodiscard]] bool judges_goals() const {
        return !state_.goals_suspended && !suspension_pending_ && !state_.sharing.is_profile;
    }
    /// What has been waiting for the next action.
    void record_pending() {
        if (suspension_pending_ || (writer_ != 0 && writer_ != state_.sharing.writer)) record_pending_now();
    }
    void record_pending_now();
    void fold_own(const Event& event, const TextTable& texts);
    const GoalRule* next_due() {
        return watch_.may_be_due(state_) && judges_goals() ? watch_.take_due(state_) : nullptr;
    }
    void complete(const GoalRule& goal);

    State state_;
    GoalIndex watch_;
    EventBatch decided_;
    EventBatch recorded_;
    OpenRun run_;
    bool suspension_pending_ = false;
    WriterId writer_ = 0;
    GameTime writer_since_ = 0;
    /// The rates that this action has set, or whose rules it has changed.
    std::vector<std::pair<Kind, Ordinal>> unchecked_rates_;
    /// Hears of each event while the clock moves for an action that may yet be refused.
    Trial* trial_ = nullptr;
};

}  // namespace waymark::detail
