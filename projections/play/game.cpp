#include "projections/play/game.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "events/codec/history_hash.hpp"
#include "events/limits.hpp"
#include "projections/play/adopt.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/play/trial.hpp"
#include "projections/state/apply.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

bool stamp_fits(GameTime time, std::string_view why) { return time <= limits::time && why.size() <= limits::why_bytes; }

[[gnu::noinline]] Error oversized_stamp(GameTime time) {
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

/// Whether a group's members all merge, but for rates that are set already.
bool is_frame(const Action& group, const EventBatch& decided) {
    const auto may_vanish = [](const Action& one) {
        return info_of(one.verb).is(VerbInfo::merges) || info_of(one.verb).is(VerbInfo::sets_rate);
    };
    return decided.size() > 1 && std::ranges::all_of(group.actions, may_vanish) &&
           std::ranges::all_of(std::span(decided.events).subspan(1),
                               [](const Event& event) { return is_merged(event.type); });
}

Status check_frame(const State& state, std::span<const ResolvedCall> calls, std::span<const Amount> numbers) {
    if (calls.size() != numbers.size()) {
        return Error{ErrorCode::invalid_input, "the frame has " + std::to_string(calls.size()) + " calls, but " +
                                                   std::to_string(numbers.size()) + " numbers were given"};
    }
    if (calls.size() > limits::group_actions)
        return Error{ErrorCode::too_large,
                     "a frame may have at most " + std::to_string(limits::group_actions) + " calls"};
    for (std::size_t index = 0; index < calls.size(); ++index) {
        const auto& [verb, subject] = calls[index];
        const Amount& number = numbers[index];
        const bool is_signed =
            verb == Verb::track || (verb == Verb::balance && state.rules->currency(subject.ordinal)->debt);
        if (!number.valid() || (number.is_negative() && !is_signed)) return bad_amount(subject.id, number);
        if (is_near_overflow(number))
            return Error{ErrorCode::too_large, "the amount of " + in_quotes(subject.id) + " is too large for a frame"};
        if (subject.ordinal != no_ordinal && !(verb == Verb::track && number.is_negative())) continue;
        EventBatch unused;
        if (Status named = decide_call(state, verb, subject, number, unused); !named) return named;
    }
    return {};
}

[[noreturn, gnu::noinline]] void own_event_refused(const State& state) {
    throw std::logic_error("a bug in Waymark: " + senseless_event(state).message);
}

}  // namespace

Error past_the_clock() { return {ErrorCode::too_large, "game time must stay below 2^53 ms"}; }

Error not_for_a_frame(Verb verb) {
    return {ErrorCode::invalid_input,
            R"(a frame holds only "accrue", "drain", "track" and "balance", not )" + in_quotes(name_of(verb))};
}

Game::Game(State state, const EventBatch& open_run, const State* sealed)
    : state_(std::move(state)), watch_(state_), run_(open_run, sealed) {}

void Game::go_back(State state, const EventBatch& open_run, const State* sealed) {
    const bool suspended = suspension_pending_ || state_.goals_suspended;
    const WriterId writer = writer_;
    *this = Game(std::move(state), open_run, sealed);
    set_writer(writer);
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

/// Moves the clock to `time` and does `deed`, which leaves its events in `decided_`. If that is refused, the clock and
/// the goals that it met are taken back.
template <class Deed>
Status Game::at(GameTime time, const Deed& deed) {
    const GameTime before = state_.time;
    time = std::max(time, before);
    decided_.clear();
    const auto finish = [&](GameTime last_recorded) {
        state_.time = time;
        Status done = deed();
        const bool is_unrecorded = done && decided_.empty() && last_recorded < time;
        if (!done || (is_unrecorded && state_.rates.empty())) state_.time = before;
        if (is_unrecorded && !state_.rates.empty()) merge_tick();
        return done;
    };
    if (time == before || !may_stop_by(time)) return finish(before);

    const OpenRun run = run_;
    const std::size_t recorded = recorded_.size();
    std::optional<Trial> trial(std::in_place, state_);
    trial_ = &*trial;
    const GameTime last_recorded = meet_goals_until(time).value_or(before);
    trial_ = nullptr;
    Status done = finish(last_recorded);
    if (done) {
        trial->let_stand();
        return done;
    }
    trial.reset();
    run_ = run;
    recorded_.events.resize(recorded);
    watch_ = GoalIndex(state_);
    return done;
}

std::optional<GameTime> Game::meet_goals_until(GameTime time) {
    std::optional<GameTime> last;
    while (may_stop_by(time)) {
        state_.time = watch_.next_look(state_);
        const GoalRule* goal = next_due();
        if (goal == nullptr) continue;
        merge_tick();
        run_.leave_open();
        complete(*goal);
        end_action();
        last = state_.time;
    }
    return last;
}

void Game::advance(GameTime time) {
    if (time <= state_.time || meet_goals_until(time) == time) return;
    state_.time = time;
    merge_tick();
}

Status Game::perform(const Action& action, GameTime clock) {
    const GameTime time = action.time.value_or(clock);
    if (!is_known(action.verb)) return no_such_verb();
    if (is_call(action.verb) && action.receipt.empty())
        return perform_call(action.verb, resolve_subject(state_, action.verb, action.id), action.amount, time,
                            action.why, action.force);
    if (!stamp_fits(time, action.why)) return oversized_stamp(time);
    return at(time, [&] {
        Status decision = decide(state_, action, decided_);
        if (decision && action.verb == Verb::reset) decision = check_size(decided_);
        if (decision && action.verb == Verb::group && is_frame(action, decided_)) return merge_members(action);
        if (decision) commit_decided(action.receipt.empty() ? action.verb : Verb::group, action.why);
        return decision;
    });
}

Status Game::perform_simple(Verb verb, std::string_view id, const Amount& number, GameTime time, std::string_view why) {
    if (!is_known(verb)) return no_such_verb();
    const auto action = simple_action(info_of(verb), id, number, why);
    return action ? perform(*action, time) : action.error();
}

Status Game::decide_and_commit(Verb verb, const ResolvedId& subject, const Amount& number, GameTime time,
                               std::string_view why, bool passes_cap) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    return at(time, [&] {
        Status decision = decide_call(state_, verb, subject, number, decided_, passes_cap);
        if (decision && info_of(verb).is(VerbInfo::merges)) make_room_for(verb, subject.ordinal, number);
        if (decision) commit_decided(verb, why);
        return decision;
    });
}

/// The group has been tried, so none of its members is refused.
Status Game::merge_members(const Action& group) {
    for (const Action& member : group.actions) {
        if (info_of(member.verb).is(VerbInfo::merges) && member.verb != Verb::tick)
            make_room_for(member.verb, resolve_subject(state_, member.verb, member.id).ordinal, member.amount);
    }
    bool is_action = false;
    for (const Action& member : group.actions) {
        if (!info_of(member.verb).is(VerbInfo::merges)) continue;
        decided_.clear();
        if (!decide(state_, member, decided_)) own_event_refused(state_);
        merge_decided(member.why.empty() ? group.why : member.why);
        is_action = is_action || member.verb != Verb::tick;
    }
    end_merged(is_action);
    return {};
}

Status Game::perform_frame(std::span<const ResolvedCall> calls, std::span<const Amount> numbers, GameTime time,
                           std::string_view why) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    if (Status fits = check_frame(state_, calls, numbers); !fits) return fits;
    if (calls.empty()) return perform({.verb = Verb::tick}, time);
    meet_goals_until(time);
    state_.time = std::max(state_.time, time);
    if (run_.is_long(state_)) {
        std::size_t fit = 0;
        while (fit < calls.size() && run_.has_room(state_, calls[fit].verb, calls[fit].subject.ordinal, numbers[fit]))
            ++fit;
        if (fit < calls.size()) cut_run();
    }
    for (std::size_t index = 0; index < calls.size(); ++index) {
        auto [verb, subject] = calls[index];
        const Amount& number = numbers[index];
        if (info_of(verb).is(VerbInfo::transfers)) {
            Event call = transfer_event(state_, verb, subject.ordinal, number);
            if (verb == Verb::drain && !state_.rules->currency(subject.ordinal)->debt)
                call.amount = std::clamp(state_.currency(subject.ordinal).balance, Amount(), number);
            merge(call, why);
            continue;
        }
        if (subject.ordinal == no_ordinal) subject = resolve_subject(state_, verb, subject.id);
        decided_.clear();
        // Only a balance that falls from the very end of the range is refused here, and that stays as it is.
        if (decide_call(state_, verb, subject, number, decided_)) merge_decided(why);
    }
    end_merged(true);
    return {};
}

Status Game::begin(EventBatch& decided, GameTime time, std::string_view why) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    if (Status fits = check_size(decided); !fits) return fits;
    if (time > state_.time) meet_goals_until(time);
    state_.time = std::max(state_.time, time);
    record(decided, why);
    return {};
}

/// The quick way, for a game without rates or caps.
Status Game::transfer(Verb verb, const ResolvedId& currency, const Amount& amount, GameTime time,
                      const std::string_view& why) {
    if (!stamp_fits(time, why)) return oversized_stamp(time);
    const Ordinal ordinal = currency.ordinal;
    if (Status allowed = check_transfer(state_, verb, currency, amount); !allowed) return allowed;
    state_.time = std::max(state_.time, time);
    const EventType type = info_of(verb).is(VerbInfo::debits) ? EventType::spent : EventType::earned;
    if (info_of(verb).is(VerbInfo::merges)) {
        make_room_for(verb, ordinal, amount);
        Event call{.type = type, .subject = ordinal, .amount = amount};
        merge(call, why);
        end_merged(true);
        return {};
    }

    begin_action();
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

void Game::begin_action() {
    record_pending();
    cut_run();
}

void Game::commit_decided(Verb verb, std::string_view why) {
    if (decided_.empty()) return;
    if (info_of(verb).is(VerbInfo::merges)) {
        merge_decided(why);
        return end_merged(verb != Verb::tick);
    }
    record(decided_, why);
    const std::size_t last_own = recorded_.size() - 1;
    end_action();
    if (verb != Verb::checkpoint) return;
    // It names the end of its action, which is known only now.
    Event& checkpoint = recorded_.events[last_own];
    checkpoint.amount = recorded_.size() - 1 - last_own;
    state_.checkpoints.find(recorded_.texts[checkpoint.name])->second = state_.seq;
}

void Game::record(EventBatch& decided, std::string_view why) {
    begin_action();
    const std::span events(decided.events);
    // The income that it needs is an action of its own, so the history shows the state that it was decided on.
    // A rewind needs none: it replaces the numbers.
    const bool rewinds = events.front().type == EventType::rewound;
    if (!state_.rates.empty() && !rewinds) {
        const std::size_t before = recorded_.size();
        for (const Event& event : events) record_income_before(event);
        if (recorded_.size() > before) recorded_.events.back().ends = Boundary::action;
    }
    const TextRef reason = text(why);
    for (std::size_t index = 0; index < events.size(); ++index) {
        const bool starts_action = index == 0 || events[index - 1].ends == Boundary::member;
        if (starts_action && watch_.has_triggers() && judges_goals())
            watch_.notice_action(state_, events.subspan(index), decided.texts);
        Event event = events[index];
        const bool has_own_reason = event.why != 0 || (rewinds && has_trait(event.type, EventInfo::sets_rate));
        event.why = has_own_reason ? text(decided.texts[event.why]) : reason;
        event.name = text(decided.texts[event.name]);
        event.data = text(decided.texts[event.data]);
        append(event);
    }
}

void Game::record_income_before(const Event& event) {
    state_.each_income_before(event, [&](Event income, const Rate& rate) {
        income.why = text(rate.why);
        append(income);
    });
}

[[gnu::always_inline]] inline void Game::fold_merged(const Event& event, std::string_view why) {
    if (!run_.merge(state_, event, decided_.texts, why)) own_event_refused(state_);
    watch_.notice(state_, event);
}

void Game::merge(Event& call, std::string_view why) {
    record_pending();
    if (run_.is_over(state_)) cut_run();
    if (!state_.rates.empty()) merge_income_before(call);
    call.time = state_.time;
    fold_merged(call, why);
}

void Game::merge_tick() {
    Event tick{.type = EventType::ticked};
    merge(tick, {});
}

[[gnu::noinline]] void Game::merge_income_before(const Event& call) {
    state_.each_income_before(call, [&](const Event& income, const Rate& rate) { fold_merged(income, rate.why); });
}

void Game::end_merged(bool is_action) {
    if (const GoalRule* goal = next_due()) {
        run_.leave_open();
        complete(*goal);
        return end_action();
    }
    if (!is_action || state_.rates.empty()) return;
    for (const Ordinal currency : state_.rules->varying_caps) {
        if (auto correction = rate_correction(state_, Kind::currency, currency)) merge(*correction, {});
    }
}

/// Returns whether any rate needed it.
bool Game::correct_rates() {
    const Seq before = state_.seq;
    const auto correct = [&](Kind kind, Ordinal ordinal) {
        if (const auto correction = rate_correction(state_, kind, ordinal)) emit(*correction);
    };
    for (std::size_t index = 0; index < unchecked_rates_.size(); ++index)
        correct(unchecked_rates_[index].first, unchecked_rates_[index].second);
    unchecked_rates_.clear();
    for (const Ordinal currency : state_.rules->varying_caps) correct(Kind::currency, currency);
    return state_.seq != before;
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

void Game::seal_run() {
    recorded_.append(run_.batch());
    run_.clear();
}

void Game::record_pending_now() {
    if (std::exchange(suspension_pending_, false)) emit({.type = EventType::goals_suspended, .ends = Boundary::action});
    if (writer_ == 0 || writer_ == state_.sharing.writer) return;
    emit({.type = EventType::writer_changed,
          .ends = Boundary::action,
          .name = text(hash_text(writer_)),
          .amount = writer_since_});
}

void Game::emit(Event event) {
    if (!state_.rates.empty()) record_income_before(event);
    append(event);
}

void Game::append(Event event) {
    cut_run();
    if (trial_ != nullptr) trial_->prepare_for(event);
    if (has_trait(event.type, EventInfo::sets_rate) && !event.amount.is_zero())
        unchecked_rates_.emplace_back(*subject_kind(event.type), event.subject);
    event.time = state_.time;
    recorded_.events.push_back(event);
    if (event.type != EventType::rules_adopted) return fold_own(event, recorded_.texts);
    if (!apply(state_, event, recorded_.texts)) own_event_refused(state_);
    watch_ = GoalIndex(state_);
    for (const auto& [thing, rate] : state_.rates) unchecked_rates_.push_back(thing);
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
    // Caps are read at recorded actions only, so merely opening a save changes none.
    const auto is_open = [&] { return !recorded_.empty() && recorded_.events.back().ends != Boundary::action; };
    do {
        while (const GoalRule* goal = next_due()) complete(*goal);
    } while (!state_.rates.empty() && is_open() && correct_rates());
    if (!recorded_.empty()) recorded_.events.back().ends = Boundary::action;
}

}  // namespace waymark::detail
