#include "store/debugger/event_context.hpp"

#include <array>

#include "migrate/narrate.hpp"
#include "store/debugger/event_text.hpp"
#include "store/debugger/gaps.hpp"
#include "store/debugger/moment.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_events_shown = 8;

void note_event(EventContext& context, const DecodedEvent& decoded) {
    using enum EventType;
    const EventType type = decoded.event.type;
    if (decoded.past.seq == 1) context.cause = EventContext::Cause::start;
    if (context.cause == EventContext::Cause::action) {
        if (type == rules_adopted || type == migrator_ran || type == goals_resumed) {
            context.cause = EventContext::Cause::migration;
        } else if (type == reset) {
            context.cause = EventContext::Cause::reset;
            context.reset = decoded.past.id;
        } else if (type == rewound) {
            context.cause = EventContext::Cause::rewind;
            context.target = decoded.past.amount;
        }
    }
    Report& action = context.action;
    if (action.lines.size() == most_events_shown) action.say("...");
    if (action.lines.size() > most_events_shown) return;
    action.say(decoded.line());
    action.json.push(decoded.to_node());
}

/// The first moment from the end of `gap` on that has a state. One that is kept only for its rules has none.
Seq known_after(const Timeline& timeline, const Skipped& gap) {
    const Skipped* next = gap.note && gap.note->is_for_rules ? gap_at(timeline, gap.last + 1) : nullptr;
    return next != nullptr ? known_after(timeline, *next) : gap.last;
}

std::string cause_text(const EventContext& context) {
    const std::string& version = context.state.rules->version;
    std::string in_version = version.empty() ? "" : ", in version " + version;
    switch (context.cause) {
        case EventContext::Cause::start: return ", when the save was made" + in_version;
        case EventContext::Cause::migration:
            return ", by a migration" + (version.empty() ? "" : " to version " + version);
        case EventContext::Cause::reset: return ", by the reset " + in_quotes(context.reset) + in_version;
        case EventContext::Cause::rewind: return ", by a rewind to event " + context.target.to_string() + in_version;
        default: return in_version;
    }
}

}  // namespace

Result<EventContext> EventContext::at(const Archive& archive, const Timeline& timeline, Seq seq) {
    const Skipped* gap = gap_at(timeline, seq);
    auto state = gap != nullptr ? archive.state_at(known_after(timeline, *gap)) : archive.snapshot(seq - 1);
    if (!state) return state.error();
    if (gap != nullptr)
        return EventContext{.state = std::move(*state), .event = {}, .cause = Cause::gap, .target = gap->first};
    const auto begins = action_start(archive, seq);
    if (!begins) return begins.error();

    EventContext context;
    const Status read = narrate(*state, archive, [&](const PastEvent& past, const Event& event) {
        if (past.seq >= *begins) note_event(context, {past, event, *state});
        if (past.seq == seq) {
            context.state = *state;
            context.event = event;
            context.fate = timeline.fate(seq, event);
        }
        return past.seq < seq || event.ends != Boundary::action;
    });
    if (!read) return read.error();
    if (!context.state.rules) return Error{ErrorCode::damaged, "the history has no event " + std::to_string(seq)};
    return context;
}

Report EventContext::report(const std::string& what, std::optional<GameTime> earlier) const {
    static constexpr std::array causes{"action", "start", "migration", "reset", "rewind", "gap"};
    Report report;
    const std::string when = moment_text(state.seq, state.time);
    if (cause == Cause::gap) {
        report.say(what + " in the gap between event " + target.to_string() + " and " + when + ".");
    } else if (earlier) {
        report.say(what + " at " + clock_text(*earlier) + ", as the clock moved on to " + when + fate_text(fate) + ".");
    } else {
        report.say(what + " at " + when + cause_text(*this) + fate_text(fate) + ".");
    }
    report.json = Node::object({{"seq", state.seq},
                                {"time", earlier.value_or(state.time)},
                                {"version", state.rules->version},
                                {"cause", causes.at(static_cast<std::size_t>(cause))}});
    if (fate == Fate::abandoned) report.json.add("abandoned", true);
    if (fate == Fate::kept) report.json.add("kept", true);
    if (cause == Cause::reset) report.json.add("reset", reset);
    if (cause == Cause::rewind) report.json.add("to", Node::number(target));
    report.json.add("action", cause == Cause::start ? action.json : report.absorb(action, "    "));
    return report;
}

}  // namespace waymark::detail
