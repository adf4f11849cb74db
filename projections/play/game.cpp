#include "projections/play/game.hpp"

#include <algorithm>
#include <stdexcept>

#include "events/limits.hpp"
#include "projections/play/adopt.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/state/apply.hpp"

namespace waymark::detail {
namespace {

/// The reason of a merged run whose calls gave different ones.
constexpr std::string_view mixed_reasons = "(several)";

bool stamp_fits(GameTime time, std::string_view why) { return time <= limits::time && why.size() <= limits::why_bytes; }

Error oversized_stamp(GameTime time) {
    if (time > limits::time) return {ErrorCode::too_large, "game time must stay below 2^53 ms"};
    return {ErrorCode::too_large, "a reason may have at most " + std::to_string(limits::why_bytes) + " bytes"};
}

[[noreturn, gnu::noinline]] void own_event_refused(const State& state) {
    throw std::logic_error("a bug in Waymark: " + senseless_event(state).message);
}

}  // namespace

Game::Game(State state, EventBatch open_run) : state_(std::move(state)), run_(std::move(open_run)) {
    watch_.restart(state_.rules);
}

void Game::go_back(State state, EventBatch open_run) {
    const bool suspended = suspension_pending_ || state_.goals_suspended;
    *this = Game(std::move(state), std::move(open_run));
    if (suspended) suspend_goals();
}

Game Game::start(const RuleSet& rules) {
    Game game;
    adopt(game, rules);
    game.end_action();
    return game;
}

Status Game::perform(const Action& action, GameTime clock) {
    const GameTime time = action.time.value_or(clock);
    if (is_transfer(action.verb)) return transfer(action.verb, action.id, action.amount, time, action.why);
    if (!stamp_fits(time, action.why)) return oversized_stamp(time);
    decided_.clear();
    Status decision = decide(state_, action, decided_);
    if (decision) commit_decided(time, action.why);
    return decision;
}

Status Game::transfer(Verb verb, std::string_view currency, const Amount& amount, GameTime time,
                      const std::string_view& why) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    const Ordinal ordinal = state_.names[Kind::currency].find(currency);
    if (Status allowed = check_transfer(state_, verb, currency, ordinal, amount); !allowed) return allowed;
    if (verb == Verb::accrue) {
        accrue(ordinal, amount, time, why);
        return {};
    }

    begin_action(time);
    Event& event = recorded_.events.emplace_back();
    event.type = verb == Verb::spend ? EventType::spent : EventType::earned;
    event.subject = ordinal;
    event.why = text(why);
    event.time = state_.time;
    event.amount = amount;
    fold_own(event, recorded_.texts);
    end_action();
    return {};
}

void Game::begin_action(GameTime time) {
    record_suspension();
    cut_run();
    state_.time = std::max(state_.time, time);
}

void Game::commit_decided(GameTime time, std::string_view why) {
    begin_action(time);
    const TextRef reason = text(why);
    for (Event& event : decided_.events) {
        event.why = reason;
        event.name = text(decided_.texts[event.name]);
        event.data = text(decided_.texts[event.data]);
        emit(event);
    }
    end_action();
}

void Game::accrue(Ordinal currency, Amount amount, GameTime time, std::string_view why) {
    record_suspension();
    time = std::max(state_.time, time);
    if (time / run_length != state_.time / run_length) cut_run();

    auto event = std::ranges::find(run_.events, currency, &Event::subject);
    if (event == run_.events.end()) {
        if (!run_.empty()) run_.events.back().ends = Boundary::none;
        event = run_.events.insert(
            event,
            {.type = EventType::accrued, .ends = Boundary::action, .subject = currency, .why = run_.texts.add(why)});
    } else {
        --state_.seq;  // The event is replaced, not added.
        const std::string_view so_far = run_.texts[event->why];
        if (so_far != why && so_far != mixed_reasons) event->why = run_.texts.add(mixed_reasons);
    }
    for (Event& part : run_.events) part.time = time;
    event->amount = state_.currencies[currency].balance + amount;
    event->total = state_.currencies[currency].earned + amount;
    fold_own(*event, run_.texts);

    if (const GoalRule* goal = next_due()) {
        run_.events.back().ends = Boundary::none;
        complete(*goal);
        end_action();
    }
}

void Game::start_at(GameTime time) {
    state_.time = time;
    for (Event& event : recorded_.events) event.time = time;
}

void Game::cut_run() {
    if (run_.empty()) return;
    recorded_.append(run_);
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
    fold_own(event, recorded_.texts);
    if (event.type == EventType::rules_adopted) watch_.restart(state_.rules);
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
    return watch_.may_be_due() && !state_.goals_suspended && !suspension_pending_ ? watch_.take_due(state_) : nullptr;
}

void Game::complete(const GoalRule& goal) {
    emit({.type = EventType::goal_completed, .subject = goal.self.ordinal});
    unlock(goal.unlocks, goal.self.ordinal);
}

void Game::end_action() {
    while (const GoalRule* goal = next_due()) complete(*goal);
    if (!recorded_.empty()) recorded_.events.back().ends = Boundary::action;
}

}  // namespace waymark::detail
