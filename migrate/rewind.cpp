#include "migrate/rewind.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "migrate/migrators.hpp"
#include "migrate/rejudging.hpp"
#include "migrate/timeline.hpp"
#include "projections/play/adopt.hpp"
#include "projections/play/restoration.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {

namespace {

Result<Seq> find_target(const State& now, const Action& action) {
    if (action.seq.has_value() == !action.id.empty())
        return invalid_input(R"(give either "name" or "seq" to rewind to)");
    if (action.seq) {
        if (*action.seq >= 1 && *action.seq <= now.seq) return *action.seq;
        return Error{ErrorCode::not_found, "there is no event " + std::to_string(*action.seq) +
                                               " to rewind to: the history has 1 to " + std::to_string(now.seq)};
    }
    if (const auto found = now.checkpoints.find(action.id); found != now.checkpoints.end()) return found->second;
    std::vector<std::string> names;
    names.reserve(now.checkpoints.size());
    for (const auto& [name, seq] : now.checkpoints) names.push_back(name);
    return Error{ErrorCode::not_found, "there is no checkpoint " + excerpt(action.id) + did_you_mean(action.id, names)};
}

/// What it takes to give an earlier moment the ids, and so the ordinals, of `now`.
std::vector<Naming> namings_since(const Names& past, const Names& now) {
    std::vector<Naming> namings;
    for (std::size_t number = 0; number < kind_count; ++number) {
        const auto kind = static_cast<Kind>(number);
        for (Ordinal ordinal = 0; ordinal < now[kind].size(); ++ordinal) {
            if (ordinal >= past[kind].size() || past[kind][ordinal] != now[kind][ordinal])
                namings.push_back({kind, ordinal, now[kind][ordinal]});
        }
    }
    return namings;
}

bool has_start(Kind kind) { return kind == Kind::currency || kind == Kind::generator; }

/// Calls `visit` with the lists of `Progress` that hold the things of a kind.
template <class Visit>
void with_lists(Kind kind, const Visit& visit) {
    if (kind == Kind::currency) visit(&Progress::currencies);
    if (kind == Kind::generator) visit(&Progress::generators);
    if (kind == Kind::flag) visit(&Progress::flags);
    if (kind == Kind::knowledge) visit(&Progress::knowledge);
    if (kind == Kind::goal) visit(&Progress::goals);
    if (kind == Kind::goal) visit(&Progress::prepaid);
    if (kind == Kind::stat) visit(&Progress::stats);
}

/// The dormant things that a rewind to `destination` would change, or that have no starting value there.
std::vector<std::pair<Kind, Ordinal>> unsettled(const State& now, const State& moment, const State& destination) {
    std::vector<std::pair<Kind, Ordinal>> things;
    for (const Kind kind : {Kind::currency, Kind::generator, Kind::flag, Kind::knowledge, Kind::goal, Kind::stat}) {
        for (Ordinal ordinal = 0; ordinal < now.names[kind].size(); ++ordinal) {
            bool differs = has_start(kind) && ordinal >= moment.names[kind].size();
            with_lists(kind,
                       [&](auto list) { differs = differs || (now.*list)[ordinal] != (destination.*list)[ordinal]; });
            differs = differs || now.rates.contains({kind, ordinal}) || destination.rates.contains({kind, ordinal});
            if (differs && !now.is_active(kind, ordinal)) things.emplace_back(kind, ordinal);
        }
    }
    return things;
}

void keep_what_it_unlocks(const State& now, const GoalRule& goal, State& destination) {
    for (const Ref& ref : goal.unlocks.generators) {
        destination.generators[ref.ordinal].unlocked |= now.generators[ref.ordinal].unlocked;
        destination.generators[ref.ordinal].available |= now.generators[ref.ordinal].available;
    }
    for (const Ref& ref : goal.unlocks.flags) destination.flags[ref.ordinal] |= now.flags[ref.ordinal];
    for (const Ref& ref : goal.unlocks.knowledge) destination.knowledge[ref.ordinal] |= now.knowledge[ref.ordinal];
}

/// Dormant content keeps the `rewind` that it last had. What came and went since `moment` goes back to how it started.
Status settle_dormant(const State& now, const State& moment, const EventSource& history, State& destination) {
    const auto dormant = unsettled(now, moment, destination);
    if (dormant.empty()) return {};
    const auto timeline = Timeline::of(history, now.seq);
    if (!timeline) return timeline.error();
    for (const auto& thing : dormant) {
        const Kind kind = thing.first;
        const Ordinal ordinal = thing.second;
        const BoundRules* last = timeline->last_rules_with(kind, ordinal);
        const bool is_later = ordinal >= moment.names[kind].size();
        if (timeline->outlasts(now.seq, kind, ordinal) || (is_later && last == nullptr && has_start(kind))) {
            with_lists(kind, [&](auto list) { (destination.*list)[ordinal] = (now.*list)[ordinal]; });
            destination.rates.erase(thing);
            if (const Rate* rate = now.rates.find(kind, ordinal)) {
                destination.rates[thing] = {rate->per_second, rate->limit, destination.time - rate->run_by(now.time),
                                            destination.time, rate->why};
            }
            if (kind == Kind::goal && last != nullptr && now.goals[ordinal] != 0)
                keep_what_it_unlocks(now, *last->goal(ordinal), destination);
        } else if (is_later && kind == Kind::currency) {
            destination.currencies[ordinal].balance = last->currency(ordinal)->start;
        } else if (is_later && kind == Kind::generator) {
            destination.generators[ordinal].unlocked = last->generator(ordinal)->starts_unlocked;
            destination.generators[ordinal].available = last->generator(ordinal)->starts_available;
        }
    }
    return {};
}

/// While goals are suspended, no judgement fills in the counts that `moment` lacks. Trimming would make their 0 final.
void mark_uncounted(const State& moment, Counts& counts) {
    counts.each([&](Measure measure, Ordinal subject, Count& count) {
        const bool existed = !has_subject(measure) || subject < moment.names[kind_measured_by(measure)].size();
        if (existed && count.since != no_ordinal &&
            std::ranges::count(moment.counts.of(measure, subject), count.since, &Count::since) == 0)
            count.value = Count::unknown;
    });
}

/// With its goals and counts not yet judged.
Result<State> under_present_rules(const State& now, const State& moment, const EventSource& history) {
    Game game(moment);
    adopt(game, *now.rules, namings_since(moment.names, now.names));
    State destination = game.state();
    if (const Status settled = settle_dormant(now, moment, history, destination); !settled) return settled.error();
    if (now.goals_suspended) mark_uncounted(moment, destination.counts);
    destination.recount();
    return destination;
}

/// Whether the goals and counts of `moment` may be other than a judgement would find today.
bool is_outdated(const State& moment, const State& now) {
    if (now.goals_suspended || now.sharing.is_profile) return false;
    if (needs_judging(moment, now) || moment.judged_at != now.judged_at) return true;
    // Under other rules, a goal that this rewind undoes may have been paid in a currency that it leaves.
    const auto pays = [](const GoalRule& goal) { return !goal.gives.empty() && !goal.survives_rewind; };
    return moment.adopted_at != now.adopted_at && std::ranges::any_of(now.rules->goals, pays) &&
           std::ranges::any_of(now.rules->currencies, &Entry::survives_rewind);
}

/// Leaves the action open.
Status go_to(Game& game, const State& destination, const Scope& differences, Seq target, const Action& action,
             GameTime clock) {
    EventBatch events;
    events.events.push_back({.type = EventType::rewound, .name = events.texts.add(action.id), .amount = target});
    restore(game.state(), destination, differences, std::max(game.state().time, action.time.value_or(clock)), events);
    events.events.front().total = events.size() - 1;
    return game.begin(events, action.time.value_or(clock), action.why);
}

Status rewind_to(Game& game, const State& moment, const Scope& differences, const Past& past, const Action& action,
                 GameTime clock, std::span<const Migrator> migrators) {
    const State& now = game.state();
    const bool is_stale = is_outdated(moment, now);
    const bool undoes_migrators =
        std::ranges::any_of(migrators, [&](const Migrator& one) { return !moment.migrators.contains(one.name); });
    std::optional<State> updated;
    if (moment.adopted_at != now.adopted_at) {
        auto brought = under_present_rules(now, moment, past.events);
        if (!brought) return brought.error();
        updated = std::move(*brought);
    }
    const auto go = [&](Game& going) -> Status {
        if (Status gone = go_to(going, updated ? *updated : moment, differences, moment.seq, action, clock); !gone)
            return gone;
        if (is_stale) {
            const auto judged = rejudge(going, past.events, moment, Judged::what_rewinds);
            if (!judged) return judged.error();
        }
        going.end_action();
        MigrationReport report{.version_before = moment.rules->version};
        return undoes_migrators ? run_migrators(going, past.events, migrators, false, report) : Status();
    };
    if (!is_stale && !undoes_migrators) return go(game);

    // A migrator or the reading of the history may fail, and then nothing must have changed.
    Game trial = game;
    trial.cut_run();
    if (Status done = go(trial); !done) return done;
    trial.make_atomic(now.seq);
    game = std::move(trial);
    return {};
}

}  // namespace

Status rewind(Game& game, const Past& past, const Action& action, GameTime clock, std::span<const Migrator> migrators,
              RewindCursor* cursor) {
    if (cursor == nullptr) {
        RewindCursor once;
        return rewind(game, past, action, clock, migrators, &once);
    }
    const Seq before = game.state().seq;
    if (!action.receipt.empty()) return Error{ErrorCode::not_allowed, "a rewind cannot have a receipt"};
    const auto seq = find_target(game.state(), action);
    if (!seq) return seq.error();
    Status done = cursor->go_to(past, game.state(), *seq);
    const GameTime time = action.time.value_or(clock);
    if (done && time <= limits::time && game.may_stop_by(time)) {
        // Goals that the clock meets on its way belong to the play that is left, unless the rewind is refused.
        Game later = game;
        later.meet_goals_until(time);
        done = rewind_to(later, cursor->moment(), Scope::everything(), past, action, clock, migrators);
        if (done) game = std::move(later);
    } else if (done) {
        done = rewind_to(game, cursor->moment(), cursor->differences(), past, action, clock, migrators);
    }
    if (done) cursor->arrived(game, before);
    return done;
}

Result<State> state_after_rewind(const State& now, const Past& past, Seq seq) {
    Game game(now);
    const Status done = seq == now.seq ? Status() : rewind(game, past, {.verb = Verb::rewind, .seq = seq}, 0, {});
    return done ? Result(game.state()) : done.error();
}

}  // namespace waymark::detail
