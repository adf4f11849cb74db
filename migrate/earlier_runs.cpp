#include "migrate/earlier_runs.hpp"

#include "migrate/timeline.hpp"
#include "migrate/walk.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/trial.hpp"

namespace waymark::detail {

namespace {

bool can_outlast(Kind kind) {
    return kind == Kind::currency || kind == Kind::stat || kind == Kind::flag || kind == Kind::knowledge ||
           kind == Kind::goal || kind == Kind::value;
}

/// Whether an event follows from a completion, and not from the action itself.
bool is_of_completion(const Event& event) {
    using enum EventType;
    if (subject_kind(event.type) == Kind::goal) return event.type != goal_reopened;
    return object_kind(event.type) == Kind::goal && event.object != no_ordinal && event.type != flag_cleared &&
           event.type != forgotten;
}

/// The events that would give a thing the value that it has. One that the state has yet to meet has none.
std::vector<Event> events_for(const State& state, Kind kind, Ordinal ordinal) {
    using enum EventType;
    const bool is_met = ordinal < state.names[kind].size();
    const auto mark = [&](const Marks& marks, EventType on, EventType off) {
        return std::vector<Event>{{.type = is_met && marks[ordinal] != 0 ? on : off, .subject = ordinal}};
    };
    if (kind == Kind::value) return {};
    if (kind == Kind::flag) return mark(state.flags, flag_set, flag_cleared);
    if (kind == Kind::knowledge) return mark(state.knowledge, learned, forgotten);
    if (kind == Kind::goal) return mark(state.goals, goal_restored, goal_undone);
    if (kind == Kind::stat) {
        const auto value = is_met ? state.stats[ordinal] : std::nullopt;
        return {{.type = value ? stat_set : stat_cleared, .subject = ordinal, .amount = value.value_or(0)}};
    }
    const Currency currency = is_met ? state.currencies[ordinal] : Currency{};
    return {{.type = balance_set, .subject = ordinal, .amount = currency.balance},
            {.type = earned_set, .subject = ordinal, .amount = currency.earned},
            {.type = spent_set, .subject = ordinal, .amount = currency.spent}};
}

/// A migrator's actions are inner ones, and an action that starts with its `migrator_ran` follows them.
class RunFinder final : public Visitor {
public:
    RunFinder(const State& state, const Timeline& timeline) : state_(state), timeline_(timeline) {}

    void before_action(std::span<const Event> rest, const TextTable& texts, Boundary ended) {
        using enum EventType;
        if (ended == Boundary::member) return;
        if (ended == Boundary::action) touched_.clear();
        const EventType type = rest.front().type;
        if (type == migrator_ran) end_run(runs[std::string(texts[rest.front().name])]);
        const auto last = std::ranges::find_if(rest, checks_goals, &Event::ends);
        is_in_run_ = last != rest.end() && last->ends == Boundary::inner_action && type != rules_adopted &&
                     type != goals_resumed && type != rewound && type != migrator_ran;
    }

    void before(const Event& event, const TextTable&) {
        const auto kind = is_in_run_ ? subject_kind(event.type) : std::nullopt;
        if (!kind || !can_outlast(*kind) || is_of_completion(event) || has_trait(event.type, EventInfo::steady) ||
            touched_.contains({*kind, event.subject}))
            return;
        if (timeline_.stands(state_.seq + 1, *kind, event.subject))
            touched_.try_emplace({*kind, event.subject}, events_for(state_, *kind, event.subject));
    }

    /// What a run in the gap did cannot be told, so it is taken to have done all that could still stand.
    void after_gap(const Skipped& skipped) {
        for (const std::string& name : state_.migrators) note_unseen_run(name);
        for (const std::string& name : skipped.note ? skipped.note->undone_migrators : std::vector<std::string>())
            note_unseen_run(name);
        for (auto& [name, earlier] : runs) {
            if (!state_.migrators.contains(name)) keep_what_outlasts(earlier);
        }
    }

    std::map<std::string, EarlierRuns> runs;

private:
    void note_unseen_run(const std::string& name) {
        const auto [run, is_unseen] = runs.try_emplace(name);
        for (std::size_t number = 0; is_unseen && number < kind_count; ++number) {
            const auto kind = static_cast<Kind>(number);
            for (Ordinal ordinal = 0; can_outlast(kind) && ordinal < state_.names[kind].size(); ++ordinal) {
                if (timeline_.stands(state_.seq, kind, ordinal)) run->second.done.emplace(kind, ordinal);
            }
        }
    }

    /// For a run that a rewind in a gap has undone, which the timeline cannot see.
    void keep_what_outlasts(EarlierRuns& earlier) const {
        std::erase_if(earlier.done,
                      [&](const auto& thing) { return !timeline_.outlasts(state_.seq, thing.first, thing.second); });
        std::erase_if(earlier.found, [&](const Event& event) {
            return !earlier.done.contains({*subject_kind(event.type), event.subject});
        });
    }

    void end_run(EarlierRuns& earlier) {
        for (const auto& [thing, found] : std::exchange(touched_, {})) {
            if (earlier.done.insert(thing).second)
                earlier.found.insert(earlier.found.end(), found.begin(), found.end());
        }
    }

    const State& state_;
    const Timeline& timeline_;
    bool is_in_run_ = false;
    std::map<std::pair<Kind, Ordinal>, std::vector<Event>> touched_;
};

}  // namespace

Result<std::map<std::string, EarlierRuns>> earlier_runs(const State& now, const EventSource& history) {
    const auto timeline = Timeline::of(history, now.seq);
    if (!timeline) return timeline.error();
    State state;
    AsRecorded lens{state};
    RunFinder finder(state, *timeline);
    if (const Status walked = walk(history, lens, finder); !walked) return walked.error();
    return std::move(finder.runs);
}

Rerun::Rerun(Game& game, const EarlierRuns& earlier) : game_(game), earlier_(earlier), view_(game.state()) {
    (void)fold(view_, earlier.found, {});
    view_.seq = game.state().seq;
    view_.time = game.state().time;
}

bool Rerun::is_done(const Event& event) const {
    const auto kind = subject_kind(event.type);
    return (kind && earlier_.done.contains({*kind, event.subject})) ||
           (object_kind(event.type) == Kind::goal && earlier_.done.contains({Kind::goal, event.object}));
}

void Rerun::leave_out_what_is_done(std::vector<Event>& events) const {
    std::vector<Event> left;
    for (const Event& event : events) {
        if (!is_done(event)) {
            left.push_back(event);
        } else if (event.ends == Boundary::member) {
            // A member that has no event left is no longer one of its group.
            if (std::exchange(left.back().ends, Boundary::member) == Boundary::member) left.front().amount -= 1;
        }
    }
    events = std::move(left);
}

Status Rerun::perform(const Action& action) {
    view_.time = std::max(game_.state().time, action.time.value_or(0));
    EventBatch decided;
    if (Status possible = decide(view_, action, decided); !possible) return possible;
    Trial folding(view_);
    folding.let_stand();
    if (!folding.fold(decided.events, decided.texts)) return senseless_event(view_);
    leave_out_what_is_done(decided.events);
    if (decided.empty()) return {};
    if (Status begun = game_.begin(decided, view_.time, action.why); !begun) return begun;
    const EventBatch& recorded = game_.recorded();
    const std::size_t own = recorded.size();
    game_.end_action();
    return fold(view_, std::span(recorded.events).subspan(own), recorded.texts);
}

}  // namespace waymark::detail
