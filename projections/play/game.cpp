#include "projections/play/game.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "events/limits.hpp"
#include "projections/play/adopt.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/state/apply.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

bool stamp_fits(GameTime time, std::string_view why) { return time <= limits::time && why.size() <= limits::why_bytes; }

Error oversized_stamp(GameTime time) {
    if (time > limits::time) return past_the_clock();
    return {ErrorCode::too_large, "a reason may have at most " + std::to_string(limits::why_bytes) + " bytes"};
}

Error no_such_verb() { return {ErrorCode::invalid_input, "the action has no known verb"}; }

/// What `Game::perform` is given, as an `Action`.
Result<Action> simple_action(const VerbInfo& form, std::string_view id, const Amount& number, std::string_view why) {
    if (form.has("value") || form.has("actions"))
        return Error{ErrorCode::invalid_input, in_quotes(form.name) + " needs more than an id and a number"};
    const auto count = number.to_integer();
    if (form.has("count") && (!count || number != *count))
        return Error{ErrorCode::invalid_input, "a count must be a whole number, not " + number.to_string()};
    return Action{.verb = form.verb,
                  .id = std::string(id),
                  .amount = number,
                  .count = count.value_or(1),
                  .why = std::string(why)};
}

[[noreturn, gnu::noinline]] void own_event_refused(const State& state) {
    throw std::logic_error("a bug in Waymark: " + senseless_event(state).message);
}

}  // namespace

Error past_the_clock() { return {ErrorCode::too_large, "game time must stay below 2^53 ms"}; }

Game::Game(State state, const EventBatch& open_run) : state_(std::move(state)), watch_(state_), run_(open_run) {}

void Game::go_back(State state, const EventBatch& open_run) {
    const bool suspended = suspension_pending_ || state_.goals_suspended;
    *this = Game(std::move(state), open_run);
    if (suspended) suspend_goals();
}

void Game::share_value(Ordinal key, const JsonValue& like) {
    if (!like.empty() && state_.values[key].json == like) state_.values.edit(key).json = like;
}

Game Game::start(const RuleSet& rules) {
    Game game;
    adopt(game, rules);
    game.end_action();
    return game;
}

Status Game::perform(const Action& action, GameTime clock) {
    const GameTime time = action.time.value_or(clock);
    if (!is_known(action.verb)) return no_such_verb();
    if (info_of(action.verb).is(VerbInfo::transfers))
        return transfer(action.verb, resolve_subject(state_, action.verb, action.id), action.amount, time, action.why);
    if (!stamp_fits(time, action.why)) return oversized_stamp(time);
    decided_.clear();
    // Requirements are judged at the action's time, which a refusal must not leave behind.
    const GameTime before = std::exchange(state_.time, std::max(state_.time, time));
    Status decision = decide(state_, action, decided_);
    state_.time = before;
    if (decision && action.verb == Verb::reset) decision = check_size(decided_);
    if (decision && !decided_.empty()) commit_decided(action.verb, time, action.why);
    return decision;
}

Status Game::perform(Verb verb, const ResolvedId& subject, const Amount& number, GameTime time,
                     const std::string_view& why) {
    if (!is_known(verb)) return no_such_verb();
    if (info_of(verb).is(VerbInfo::transfers)) return transfer(verb, subject, number, time, why);
    if (verb != Verb::note && verb != Verb::track) {
        const auto action = simple_action(info_of(verb), subject.id, number, why);
        return action ? perform(*action, time) : action.error();
    }
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    decided_.clear();
    Status decision = decide_note(state_, subject, number, decided_);
    if (decision) commit_decided(verb, time, why);
    return decision;
}

Status Game::begin(EventBatch& decided, GameTime time, std::string_view why) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    Status fits = check_size(decided);
    if (fits) record(decided, time, why);
    return fits;
}

Status Game::transfer(Verb verb, const ResolvedId& currency, const Amount& amount, GameTime time,
                      const std::string_view& why) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    const Ordinal ordinal = currency.ordinal;
    if (Status allowed = check_transfer(state_, verb, currency, amount); !allowed) return allowed;
    const EventType type = info_of(verb).is(VerbInfo::debits) ? EventType::spent : EventType::earned;
    if (info_of(verb).is(VerbInfo::merges)) {
        Event call{.type = type, .subject = ordinal, .amount = amount};
        merge(call, time, why);
        return {};
    }

    begin_action(time);
    Event& event = recorded_.events.emplace_back();
    event.type = type;
    event.subject = ordinal;
    event.why = text(why);
    event.time = state_.time;
    event.amount = amount;
    if (watch_.has_triggers() && judges_goals()) watch_.notice_action(state_, {&event, 1}, recorded_.texts);
    fold_own(event, recorded_.texts);
    end_action();
    return {};
}

void Game::begin_action(GameTime time) {
    record_suspension();
    cut_run();
    state_.time = std::max(state_.time, time);
}

void Game::commit_decided(Verb verb, GameTime time, std::string_view why) {
    if (info_of(verb).is(VerbInfo::merges)) return merge(decided_.events.front(), time, why);
    record(decided_, time, why);
    const std::size_t last_own = recorded_.size() - 1;
    end_action();
    if (verb != Verb::checkpoint) return;
    // It names the end of its action, which is known only now.
    Event& checkpoint = recorded_.events[last_own];
    checkpoint.amount = recorded_.size() - 1 - last_own;
    state_.checkpoints.find(recorded_.texts[checkpoint.name])->second = state_.seq;
}

void Game::record(EventBatch& decided, GameTime time, std::string_view why) {
    begin_action(time);
    const TextRef reason = text(why);
    const std::span events(decided.events);
    for (std::size_t index = 0; index < events.size(); ++index) {
        const bool starts_action = index == 0 || events[index - 1].ends == Boundary::member;
        if (starts_action && watch_.has_triggers() && judges_goals())
            watch_.notice_action(state_, events.subspan(index), decided.texts);
        Event event = events[index];
        event.why = event.why == 0 ? reason : text(decided.texts[event.why]);
        event.name = text(decided.texts[event.name]);
        event.data = text(decided.texts[event.data]);
        emit(event);
    }
}

void Game::merge(Event& call, GameTime time, std::string_view why) {
    record_suspension();
    call.time = std::max(state_.time, time);
    if (call.time / run_length != state_.time / run_length) cut_run();
    if (!run_.merge(state_, call, decided_.texts, why)) own_event_refused(state_);
    watch_.notice(state_, call);

    if (const GoalRule* goal = next_due()) {
        run_.leave_open();
        complete(*goal);
        end_action();
    }
}

void Game::make_atomic(Seq seq) {
    const std::span events = std::span{recorded_.events}.last(state_.seq - seq);
    for (Event& event : events.first(events.size() - 1)) {
        if (event.ends == Boundary::action) event.ends = Boundary::inner_action;
    }
}

void Game::start_at(GameTime time) {
    state_.time = time;
    for (Event& event : recorded_.events) event.time = time;
}

void Game::cut_run() {
    if (run_.empty()) return;
    recorded_.append(run_.batch());
    run_.clear();
}

void Game::record_suspension() {
    if (!suspension_pending_) return;
    suspension_pending_ = false;
    emit({.type = EventType::goals_suspended, .ends = Boundary::action});
}

void Game::emit(Event event) {
    cut_run();
    event.time = state_.time;
    recorded_.events.push_back(event);
    if (event.type != EventType::rules_adopted) return fold_own(event, recorded_.texts);
    if (!apply(state_, event, recorded_.texts)) own_event_refused(state_);
    watch_ = GoalIndex(state_);
}

void Game::fold_own(const Event& event, const TextTable& texts) {
    if (!apply(state_, event, texts)) own_event_refused(state_);
    watch_.notice(state_, event);
}

void Game::unlock(const Unlocks& unlocks, Ordinal goal) {
    std::vector<Event> events;
    decide_unlocks(state_, unlocks, goal, events);
    for (const Event& event : events) emit(event);
}

const GoalRule* Game::next_due() {
    return watch_.may_be_due(state_) && judges_goals() ? watch_.take_due(state_) : nullptr;
}

void Game::complete(const GoalRule& goal) {
    const bool is_paid = state_.prepaid[goal.self.ordinal] != 0;
    emit({.type = EventType::goal_completed, .subject = goal.self.ordinal});
    unlock(goal.unlocks, goal.self.ordinal);
    if (!is_paid) pay(goal);
}

void Game::pay(const GoalRule& goal) {
    for (const Sum& sum : goal.gives) {
        if (!check_range(state_, sum.currency.ordinal, sum.amount)) continue;
        emit({.type = EventType::earned,
              .subject = sum.currency.ordinal,
              .object = goal.self.ordinal,
              .amount = sum.amount});
    }
}

void Game::end_action() {
    while (const GoalRule* goal = next_due()) complete(*goal);
    if (!recorded_.empty()) recorded_.events.back().ends = Boundary::action;
}

}  // namespace waymark::detail
