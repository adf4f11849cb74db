#include "events/limits.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/open_run.hpp"
#include "projections/play/trial.hpp"
#include "projections/state/apply.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

namespace {

/// Decides one member, and folds it on trial. A merged call is recorded as a run of its own.
Status try_member(State& state, Trial& trial, const Action& member, EventBatch& events) {
    if (member.verb == Verb::group) return Error{ErrorCode::invalid_input, "groups do not nest"};
    if (is_known(member.verb) && info_of(member.verb).is(VerbInfo::stands_alone))
        return Error{ErrorCode::invalid_input, "a group cannot hold a " + std::string(name_of(member.verb))};
    if (member.why.size() > limits::why_bytes)
        return Error{ErrorCode::too_large, "a reason may have at most " + std::to_string(limits::why_bytes) + " bytes"};
    if (Status decided = decide(state, member, events); !decided) return decided;
    if (!merges(member)) return trial.fold(events.events, events.texts) ? Status() : senseless_event(state);

    Event& call = events.events.front();
    call.time = state.time;
    if (!trial.fold_income_before(call)) return senseless_event(state);
    trial.prepare_for(call);
    OpenRun run;
    if (!run.merge(state, call, events.texts, {})) return senseless_event(state);
    events = run.batch();
    return {};
}

}  // namespace

Status decide_group(State& state, const Action& action, EventBatch& out) {
    if (action.actions.size() > limits::group_actions) {
        return Error{ErrorCode::too_large, "a group may have at most " + std::to_string(limits::group_actions) +
                                               " actions, not " + std::to_string(action.actions.size())};
    }
    out.events.push_back({.type = EventType::grouped, .ends = Boundary::member, .amount = action.actions.size()});
    Trial trial(state);
    EventBatch events;
    for (const Action& member : action.actions) {
        events.clear();
        if (const Status tried = try_member(state, trial, member, events); !tried) {
            Error error = tried.error();
            error.message = "action " + std::to_string(&member - action.actions.data() + 1) + " of the group, " +
                            in_quotes(name_of(member.verb)) + ": " + error.message;
            return error;
        }
        if (events.empty()) {
            out.events.front().amount -= 1;
            continue;
        }
        const TextRef why = events.texts.add(member.why);
        for (Event& event : events.events) event.why = why;
        events.events.back().ends = Boundary::member;
        out.append(events);
        if (out.size() > limits::action_events || out.texts.bytes() > limits::action_text_bytes) break;
    }
    if (out.size() == 1 && !action.actions.empty()) out.clear();
    return check_size(out);
}

}  // namespace waymark::detail
