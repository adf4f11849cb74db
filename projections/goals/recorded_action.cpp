#include "projections/goals/recorded_action.hpp"

#include "projections/rules/refs.hpp"
#include "projections/rules/verbs.hpp"

namespace waymark::detail {

namespace {

/// The event that tells what the action is: a purchase starts with its payments, and a move by cancelling recipes.
const Event& telling_event(std::span<const Event> events) {
    const auto is_prelude = [](const Event& event) {
        return event.type == EventType::cancelled || (event.type == EventType::spent && event.object != no_ordinal);
    };
    for (const Event& event : events) {
        if (event.type == EventType::moved || event.type == EventType::bought) return event;
        if (!is_prelude(event) || event.ends != Boundary::none) break;
    }
    return events.front();
}

/// By the number of an event's type, the verb that it tells of.
constexpr auto verbs_by_event = [] {
    std::array<std::optional<Verb>, event_type_count> found{};
    for (const VerbInfo& row : verbs) {
        for (const EventType type : row.events) found[static_cast<std::size_t>(type)] = row.verb;
    }
    return found;
}();

}  // namespace

std::string_view RecordedAction::subject_id(const Catalog& state) const {
    const NameTable& names = state.names[*kind_acted_on(verb)];
    return subject < names.size() ? names.view(subject) : name;
}

bool RecordedAction::has_subject(const Catalog& state, const Trigger& trigger) const {
    const std::string& wanted = trigger.subject.id;
    if (wanted.empty()) return true;
    if (!kind_acted_on(verb)) return name == wanted;
    if (!is_prefix(wanted)) return subject == trigger.subject.ordinal;
    const std::string_view id = subject_id(state);
    return id == wanted || in_family(id, wanted);
}

std::optional<RecordedAction> recorded_action(std::span<const Event> events, const TextTable& texts) {
    const Event& event = telling_event(events);
    const auto verb = verbs_by_event[static_cast<std::size_t>(event.type)];
    if (!verb) return std::nullopt;
    RecordedAction action{*verb, event.subject, texts[event.name], event.amount};
    if (verb == Verb::use) action.size = event.total.is_zero() ? Amount(1) : event.total;
    // A forced `take` may draw on several places.
    for (std::size_t next = 1; verb == Verb::take && next < events.size(); ++next) {
        if (events[next - 1].ends != Boundary::none || events[next].type != EventType::took) break;
        action.size += events[next].amount;
    }
    return action;
}

}  // namespace waymark::detail
