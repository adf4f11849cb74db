#include "store/log/headline.hpp"

#include <algorithm>

#include "events/codec/failure.hpp"
#include "events/limits.hpp"
#include "projections/state/apply.hpp"
#include "projections/text/parse.hpp"

namespace waymark::detail {
namespace {

Node short_value(const JsonValue& value) {
    if (value.empty() || value.size() > limits::summary_bytes) return {};
    auto tree = parse_json(value.text());
    return tree ? std::move(*tree) : Node();
}

Node field_of(const State& state, const FieldRule& field) {
    if (field.kind == Kind::place)
        return state.place != no_ordinal ? Node(state.names[Kind::place][state.place]) : Node();
    // A family's member or a value has no ordinal before its first event.
    const Ordinal ordinal = state.names[field.kind].find(field.id);
    const bool is_known = ordinal != no_ordinal;
    if (field.kind == Kind::flag) return is_known && state.flags[ordinal] != 0;
    if (field.kind == Kind::knowledge) return is_known && state.knowledge[ordinal] != 0;
    if (!is_known) return {};
    if (field.kind == Kind::currency) return state.currency(ordinal).balance;
    if (field.kind == Kind::generator) return state.generators[ordinal].owned;
    if (field.kind == Kind::goal) return state.goals[ordinal] != 0;
    if (field.kind == Kind::item) return state.carried[ordinal] + state.installed[ordinal];
    if (field.kind == Kind::value) return short_value(state.values[ordinal].json);
    const auto number = state.stat(ordinal);
    return number ? Node(*number) : Node();
}

/// Values come from `state`, and the rest from `numbers`.
std::string fields_of(const State& state, const State& numbers) {
    if (state.rules->summary.empty()) return {};
    Node fields = Node::object();
    for (const FieldRule& field : state.rules->summary)
        fields.add(field.key(), field_of(field.kind == Kind::value ? state : numbers, field));
    // The rules' limits leave room for every key with a null.
    for (;;) {
        std::string json = to_json(fields);
        if (json.size() <= limits::summary_bytes) return json;
        Node& longest = *std::ranges::max_element(
            fields.children, {}, [](const Node& one) { return one.is(Node::Type::null) ? 0 : to_json(one).size(); });
        if (longest.is(Node::Type::null)) return {};
        longest.type = Node::Type::null;
        longest.children.clear();
    }
}

}  // namespace

Headline headline_of(const State& state) {
    Headline headline{
        .game_id = state.rules->game_id, .game_version = state.rules->version, .fields = fields_of(state, state)};
    if (!state.rules->chapters) return headline;
    for (const Ref& chapter : *state.rules->chapters) {
        const GoalRule* goal = state.rules->goal(chapter.ordinal);
        if (goal == nullptr) continue;
        ++headline.chapters_total;
        if (state.goals[chapter.ordinal] != 0) {
            ++headline.chapters_completed;
        } else if (headline.chapter_id.empty()) {
            headline.chapter_id = chapter.id;
            headline.chapter_name = goal->shown_name();
        }
    }
    return headline;
}

std::string summary_fields_after(State& state, const EventBatch& run) {
    if (run.empty() || state.rules->summary.empty()) return fields_of(state, state);
    // A run changes no value, and there may be very many, so the copy goes without them.
    ValueList values = std::exchange(state.values, {});
    NameTable keys = std::exchange(state.names[Kind::value], {});
    State ahead = state;
    state.values = std::move(values);
    state.names[Kind::value] = std::move(keys);
    or_throw(fold(ahead, run.events, run.texts));
    return fields_of(state, ahead);
}

}  // namespace waymark::detail
