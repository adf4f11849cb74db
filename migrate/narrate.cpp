#include "migrate/narrate.hpp"

#include "projections/state/apply.hpp"

namespace waymark::detail {
namespace {

PastEvent to_past_event(const State& state, const Names& names, const Event& event, const TextTable& texts) {
    const auto id_of = [&](std::optional<Kind> kind, Ordinal ordinal) -> std::string_view {
        if (kind && ordinal < names[*kind].size()) return names[*kind][ordinal];
        return {};
    };
    return {.seq = state.seq,
            .time = event.time,
            .type = name_of(event.type),
            .id = event.type == EventType::migrator_ran ? texts[event.name]
                                                        : id_of(subject_kind(event.type), event.subject),
            .related = id_of(object_kind(event.type), event.object),
            .amount = event.amount,
            .json = event.type == EventType::value_set ? texts[event.data] : std::string_view{},
            .why = texts[event.why]};
}

}  // namespace

Status narrate(State& state, const EventSource& history, const Listener& listen, const Names* later_names) {
    Status folded;
    const Status scanned = history.scan(state.seq, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (const Event& event : events) {
            const bool is_run = event.type == EventType::accrued && event.subject < state.currencies.size();
            const Currency before = is_run ? state.currencies[event.subject] : Currency{};
            if (!apply(state, event, texts)) {
                folded = senseless_event(state);
                return false;
            }
            PastEvent past = to_past_event(state, later_names != nullptr ? *later_names : state.names, event, texts);
            // The smaller total has lost fewer digits: after a reset, earned can dwarf a second's income.
            if (is_run)
                past.amount = event.amount < event.total ? event.amount - before.balance : event.total - before.earned;
            if (!listen(past, event)) return false;
        }
        return true;
    });
    return scanned ? folded : scanned;
}

}  // namespace waymark::detail
