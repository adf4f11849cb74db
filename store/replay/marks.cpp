#include "store/replay/marks.hpp"

#include <utility>

#include "store/debugger/status_text.hpp"

namespace waymark::replay {

using namespace detail;

std::string_view name_of(Mark mark) {
    static constexpr std::array<std::string_view, 8> names{"",      "unlock", "goal",      "chapter",
                                                           "reset", "rewind", "migration", "gap"};
    return names.at(static_cast<std::size_t>(mark));
}

void Marker::learn_rules(const State& state) {
    chapters_.assign(state.goals.size(), 0);
    if (!state.rules->chapters) return;
    for (const Ref& chapter : *state.rules->chapters) chapters_[chapter.ordinal] = 1;
}

bool Marker::is_first_time(Kind kind, Ordinal ordinal) {
    Marks& attained = attained_[static_cast<std::size_t>(kind)];
    if (ordinal >= attained.size()) attained.resize(ordinal + 1);
    return std::exchange(attained[ordinal], 1) == 0;
}

void Marker::resume(const State& state) {
    in_first_action_ = false;
    learn_rules(state);
}

Mark Marker::mark(const DecodedEvent& decoded, Fate fate) {
    using enum EventType;
    const Event& event = decoded.event;
    const bool starting = in_first_action_;
    in_first_action_ = starting && event.ends != Boundary::action;
    const auto unlock_if = [&](bool unlocked) { return unlocked && !starting ? Mark::unlock : Mark::none; };
    if (fate == Fate::restoring) return event.type == rewound ? Mark::rewind : Mark::none;
    switch (event.type) {
        case goal_completed:
        case goal_granted:
        case goal_taken:
        case goal_imported:
            return event.subject < chapters_.size() && chapters_[event.subject] != 0 ? Mark::chapter : Mark::goal;
        case generator_unlocked: return Mark::unlock;
        case unlocked_set:
        case available_set:
            return unlock_if(is_attained(decoded.state, Kind::generator, event.subject) &&
                             is_first_time(Kind::generator, event.subject));
        // A game may toggle a flag all the time, so without a goal behind it only the first time counts.
        case flag_set: return unlock_if(is_first_time(Kind::flag, event.subject) || event.object != no_ordinal);
        case learned: return unlock_if(is_first_time(Kind::knowledge, event.subject) || event.object != no_ordinal);
        case reset: return Mark::reset;
        case rules_adopted: learn_rules(decoded.state); [[fallthrough]];
        case goal_revoked:
        case migrator_ran:
        case goals_suspended:
        case goals_resumed: return starting ? Mark::none : Mark::migration;
        default: return Mark::none;
    }
}

}  // namespace waymark::replay
