#include "migrate/narrate.hpp"

#include "projections/state/apply.hpp"
#include "projections/text/json_patch.hpp"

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
            .id = !subject_kind(event.type) ? texts[event.name] : id_of(subject_kind(event.type), event.subject),
            .related = id_of(object_kind(event.type), event.object),
            .amount = event.amount,
            .json = event.type == EventType::value_set ? texts[event.data] : std::string_view{},
            .why = texts[event.why]};
}

}  // namespace

Status narrate(State& state, const EventSource& history, const Listener& listen, const Names* later_names) {
    Status folded;
    std::string path;
    const Status scanned = history.scan(state.seq, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (const Event& event : events) {
            const bool is_run = (event.type == EventType::accrued || event.type == EventType::drained) &&
                                event.subject < state.currencies.size();
            const Currency before = is_run ? state.currencies[event.subject] : Currency{};
            if (!apply(state, event, texts)) {
                folded = senseless_event(state);
                return false;
            }
            PastEvent past = to_past_event(state, later_names != nullptr ? *later_names : state.names, event, texts);
            if (is_run) past.amount = run_size(before, event, texts);
            if (event.type == EventType::used && !event.total.is_zero()) past.amount = event.total;
            if (event.type == EventType::value_patched) {
                std::tie(path, past.json) = split_patch(texts[event.data]);
                past.related = path;
            }
            if (!listen(past, event)) return false;
        }
        return true;
    });
    return scanned ? folded : scanned;
}

}  // namespace waymark::detail
