#include "migrate/rewind.hpp"

#include <algorithm>

#include "migrate/migrators.hpp"
#include "migrate/rejudging.hpp"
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

/// A moment under today's rules, with its goals not yet set to their judgement.
struct Destination {
    State state;
    std::optional<Judgement> judgement{};
};

Result<Destination> under_present_rules(const State& now, const State& moment, const EventSource& history) {
    Game game(moment);
    if (moment.adopted_at != now.adopted_at) adopt(game, *now.rules, namings_since(moment.names, now.names));
    Destination destination{game.state()};
    // What came and went since has no starting value in today's rules.
    const auto keep_dormant = [&](Kind kind, auto list) {
        for (auto ordinal = static_cast<Ordinal>((moment.*list).size()); ordinal < (now.*list).size(); ++ordinal) {
            if (!now.is_active(kind, ordinal)) (destination.state.*list)[ordinal] = (now.*list)[ordinal];
        }
    };
    keep_dormant(Kind::currency, &Progress::currencies);
    keep_dormant(Kind::generator, &Progress::generators);
    if (now.goals_suspended) return destination;
    std::vector<Warning> unheard;
    auto judged = rejudge(game, history, moment, unheard);
    if (!judged) return judged.error();
    destination.judgement = std::move(*judged);
    return destination;
}

Status go_to(Game& game, Destination destination, Seq target, const Action& action, GameTime clock) {
    EventBatch events;
    events.events.push_back({.type = EventType::rewound, .name = events.texts.add(action.id), .amount = target});
    restore(game.state(), std::move(destination.state), events);
    events.events.front().total = events.size() - 1;
    if (Status begun = game.begin(events, action.time.value_or(clock), action.why); !begun) return begun;
    if (destination.judgement) record_judgement(game, *destination.judgement, Judged::what_rewinds);
    game.end_action();
    return {};
}

}  // namespace

Status rewind(Game& game, const Past& past, const Action& action, GameTime clock, std::span<const Migrator> migrators) {
    const State& now = game.state();
    const auto seq = find_target(now, action);
    if (!seq) return seq.error();
    auto moment = past.state_at(*seq);
    if (!moment) return moment.error();
    const Seq target = moment->seq;
    MigrationReport report{.version_before = moment->rules->version};
    const bool undoes_migrators =
        std::ranges::any_of(migrators, [&](const Migrator& one) { return !moment->migrators.contains(one.name); });
    auto destination = moment->adopted_at == now.adopted_at && !moment->goals_suspended
                           ? Destination{std::move(*moment)}
                           : under_present_rules(now, *moment, past.events);
    if (!destination) return destination.error();
    if (!undoes_migrators) return go_to(game, std::move(*destination), target, action, clock);

    // A migrator may fail, and then nothing must have changed.
    Game trial = game;
    trial.cut_run();
    Status done = go_to(trial, std::move(*destination), target, action, clock);
    if (done) done = run_migrators(trial, past.events, migrators, false, report);
    if (!done) return done;
    trial.make_atomic(now.seq);
    game = std::move(trial);
    return {};
}

Result<State> state_after_rewind(const State& now, const Past& past, Seq seq) {
    Game game(now);
    const Status done = seq == now.seq ? Status() : rewind(game, past, {.verb = Verb::rewind, .seq = seq}, 0, {});
    return done ? Result(game.state()) : done.error();
}

}  // namespace waymark::detail
