#include "migrate/narrate.hpp"

#include "migrate/walk.hpp"
#include "projections/text/json_patch.hpp"
#include "projections/text/packed_value.hpp"

namespace waymark::detail {
namespace {

class Narrator final : public Visitor {
public:
    Narrator(const State& state, const Listener& listen, const Narration& how)
        : state_(state), listen_(listen), how_(how) {}

    void before(const Event& event, const TextTable&) {
        if (is_run(event) && event.subject < state_.currencies.size()) before_run_ = state_.currencies[event.subject];
    }

    bool after(const Event& event, const TextTable& texts) {
        PastEvent past = in_plain_terms(state_.seq, event, texts,
                                        how_.later_names != nullptr ? *how_.later_names : state_.names, path_);
        if (is_run(event)) past.amount = run_size(before_run_, event, texts);
        return listen_(past, event);
    }

    void after_gap(const Skipped& skipped) const {
        if (how_.after_gap) how_.after_gap(skipped);
    }

private:
    static bool is_run(const Event& event) {
        return event.type == EventType::accrued || event.type == EventType::drained;
    }

    const State& state_;
    const Listener& listen_;
    const Narration& how_;
    Currency before_run_;
    std::string path_;
};

}  // namespace

PastEvent in_plain_terms(Seq seq, const Event& event, const TextTable& texts, const Names& names, std::string& path) {
    const auto id_of = [&](std::optional<Kind> kind, Ordinal ordinal) -> std::string_view {
        if (kind && ordinal < names[*kind].size()) return names[*kind][ordinal];
        return {};
    };
    PastEvent past{.seq = seq,
                   .time = event.time,
                   .type = name_of(event.type),
                   .id = !subject_kind(event.type) && !is_merged(event.type)
                             ? texts[event.name]
                             : id_of(subject_kind(event.type), event.subject),
                   .related = id_of(object_kind(event.type), event.object),
                   .amount = event.type == EventType::used && !event.total.is_zero() ? event.total : event.amount,
                   .json = event.type == EventType::value_set ? texts[event.data] : std::string_view{},
                   .why = texts[event.why]};
    if (event.type == EventType::value_patched) {
        std::tie(path, past.json) = split_patch(texts[event.data]);
        past.related = path;
    } else if (event.type == EventType::value_packed) {
        past.json = path = json_view(from_stored_form(texts[event.data]).value_or(Packed{}));
    }
    return past;
}

Status narrate(State& state, const EventSource& history, const Listener& listen, const Narration& how) {
    AsRecorded lens{state};
    Narrator narrator(state, listen, how);
    return walk(history, lens, narrator, how.until);
}

}  // namespace waymark::detail
