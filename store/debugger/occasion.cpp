#include "store/debugger/occasion.hpp"

#include <array>

#include "migrate/narrate.hpp"
#include "store/debugger/event_text.hpp"
#include "store/debugger/moment.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_events_shown = 8;

void note_event(Occasion& occasion, const Told& told) {
    using enum EventType;
    const EventType type = told.event.type;
    if (told.past.seq == 1) occasion.cause = Occasion::Cause::start;
    if (occasion.cause == Occasion::Cause::action) {
        if (type == rules_adopted || type == migrator_ran || type == goals_resumed) {
            occasion.cause = Occasion::Cause::migration;
        } else if (type == reset) {
            occasion.cause = Occasion::Cause::reset;
            occasion.reset = told.past.id;
        }
    }
    Report& action = occasion.action;
    if (action.lines.size() == most_events_shown) action.say("...");
    if (action.lines.size() > most_events_shown) return;
    action.say(told.line());
    action.json.push(told.to_node());
}

std::string cause_text(const Occasion& occasion) {
    const std::string& version = occasion.state.rules->version;
    std::string in_version = version.empty() ? "" : ", in version " + version;
    switch (occasion.cause) {
        case Occasion::Cause::start: return ", when the save was made" + in_version;
        case Occasion::Cause::migration: return ", by a migration" + (version.empty() ? "" : " to version " + version);
        case Occasion::Cause::reset: return ", by the reset " + in_quotes(occasion.reset) + in_version;
        default: return in_version;
    }
}

}  // namespace

Result<Occasion> Occasion::at(const Archive& archive, Seq seq) {
    auto state = archive.snapshot(seq - 1);
    if (!state) return state.error();
    const auto begins = action_start(archive, seq);
    if (!begins) return begins.error();

    Occasion occasion;
    const Status read = narrate(*state, archive, [&](const PastEvent& past, const Event& event) {
        if (past.seq >= *begins) note_event(occasion, {past, event, *state});
        if (past.seq == seq) {
            occasion.state = *state;
            occasion.event = event;
        }
        return past.seq < seq || event.ends != Boundary::action;
    });
    if (!read) return read.error();
    if (!occasion.state.rules) return Error{ErrorCode::damaged, "the history has no event " + std::to_string(seq)};
    return occasion;
}

Report Occasion::report(const std::string& what) const {
    static constexpr std::array causes{"action", "start", "migration", "reset"};
    Report report;
    report.say(what + " at " + moment_text(state.seq, state.time) + cause_text(*this) + ".");
    report.json = Node::object({{"seq", state.seq},
                                {"time", state.time},
                                {"version", state.rules->version},
                                {"cause", causes.at(static_cast<std::size_t>(cause))}});
    if (cause == Cause::reset) report.json.add("reset", reset);
    report.json.add("action", cause == Cause::start ? action.json : report.absorb(action, "    "));
    return report;
}

}  // namespace waymark::detail
