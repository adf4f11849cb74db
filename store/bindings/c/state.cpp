#include "projections/text/parse.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/reports.hpp"

using namespace waymark;
using namespace waymark::detail::c;
using detail::Node;

static_assert(static_cast<int>(Kind::stat) == WAYMARK_KIND_STAT);

namespace {

std::int64_t fact_of(const GameState& state, waymark_fact fact, std::string_view id) {
    switch (fact) {
        case WAYMARK_FACT_FLAG_SET: return state.flag(id);
        case WAYMARK_FACT_KNOWN: return state.knows(id);
        case WAYMARK_FACT_COMPLETED: return state.completed(id);
        case WAYMARK_FACT_VISITED: return state.visited(id);
        case WAYMARK_FACT_CARRIED: return state.carried(id);
        case WAYMARK_FACT_INSTALLED: return state.installed(id);
        case WAYMARK_FACT_USED: return state.used(id);
        case WAYMARK_FACT_WORKING: return state.working(id);
        default: return 0;
    }
}

}  // namespace

waymark_code waymark_state_copy(const waymark_state* state, waymark_state** copy) {
    return create(copy, [&] { return reinterpret_cast<waymark_state*>(new GameState(state_of(state))); });
}
void waymark_state_free(waymark_state* copy) { delete reinterpret_cast<GameState*>(copy); }

uint64_t waymark_state_seq(const waymark_state* state) {
    return value_or_zero([&] { return state_of(state).seq(); });
}
int64_t waymark_state_time(const waymark_state* state) {
    return value_or_zero([&] { return state_of(state).time(); });
}
waymark_currency waymark_state_currency(const waymark_state* state, const char* id) {
    return value_or_zero([&] { return to_c(state_of(state).currency(text_of(id, "id"))); });
}
waymark_generator waymark_state_generator(const waymark_state* state, const char* id) {
    return value_or_zero([&] { return to_c(state_of(state).generator(text_of(id, "id"))); });
}
int64_t waymark_state_fact(const waymark_state* state, waymark_fact fact, const char* id) {
    return value_or_zero([&] { return fact_of(state_of(state), fact, text_of(id, "id")); });
}

waymark_amount waymark_state_number(const waymark_state* state, const char* key) {
    return to_c(value_or_zero([&] { return state_of(state).number(text_of(key, "key")); }));
}

waymark_amount waymark_state_stat(const waymark_state* state, const char* id) {
    return to_c(value_or_zero([&] { return state_of(state).stat(text_of(id, "id")); }));
}

waymark_code waymark_state_checkpoints(const waymark_state* state, waymark_data** checkpoints) {
    return report(checkpoints, [&] {
        Node node = Node::object();
        for (const auto& [name, seq] : state_of(state).checkpoints()) node.add(name, seq);
        return node;
    });
}

waymark_code waymark_state_data(const waymark_state* state, const char* section, const char* id, waymark_data** data) {
    return report(data, [&] {
        const auto json = state_of(state).data(text_of(section, "section"), text_of(id, "id"));
        if (!json) throw_error({ErrorCode::not_found, "the rules give no data for " + detail::in_quotes(id)});
        return value_of(detail::parse_json(*json));
    });
}

waymark_code waymark_state_progress_of(const waymark_state* state, waymark_kind kind, const char* id,
                                       waymark_data** progress) {
    return report(progress, [&] {
        return describe(value_of(state_of(state).progress(enum_of(kind, Kind::stat, "kind"), text_of(id, "id"))));
    });
}

waymark_code waymark_state_value(const waymark_state* state, const char* key, waymark_data** value) {
    return report(value, [&] {
        const auto json = state_of(state).json(text_of(key, "key"));
        if (!json) throw_error({ErrorCode::not_found, "there is no value " + detail::in_quotes(key)});
        return value_of(detail::parse_json(*json));
    });
}

waymark_code waymark_state_progress(const waymark_state* state, const char* goal, waymark_data** progress) {
    return report(progress, [&] { return describe(value_of(state_of(state).progress(text_of(goal, "goal")))); });
}

waymark_code waymark_state_unlocked_by(const waymark_state* state, waymark_kind kind, const char* id,
                                       waymark_data** goals) {
    return report(goals, [&] {
        return describe_each(state_of(state).unlocked_by(enum_of(kind, Kind::stat, "kind"), text_of(id, "id")));
    });
}

waymark_code waymark_state_chapters(const waymark_state* state, waymark_data** chapters) {
    return report(chapters, [&] { return describe_each(state_of(state).chapters()); });
}

waymark_code waymark_state_names(const waymark_state* state, waymark_kind kind, waymark_data** names) {
    return report(names, [&] {
        const Kind wanted = enum_of(kind, Kind::stat, "kind");
        Node node = Node::object();
        for (const std::string& id : state_of(state).ids(wanted)) node.add(id, state_of(state).name(wanted, id));
        return node;
    });
}

waymark_code waymark_state_place(const waymark_state* state, waymark_data** place) {
    return report(place, [&] { return Node(state_of(state).place()); });
}

waymark_code waymark_state_lying(const waymark_state* state, const char* place, waymark_data** items) {
    return report(items, [&] {
        Node node = Node::object();
        for (const auto& [item, count] : state_of(state).lying(text_of(place, "place"))) node.add(item, count);
        return node;
    });
}

waymark_code waymark_state_describe(const waymark_state* state, waymark_data** out) {
    return report(out, [&] { return describe(state_of(state)); });
}
