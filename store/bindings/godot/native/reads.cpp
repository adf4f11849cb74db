#include "store/bindings/godot/native/reads.hpp"

#include "projections/goals/conditions.hpp"
#include "projections/rules/measures.hpp"
#include "projections/state/handles.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/parse.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/handle.hpp"
#include "store/bindings/godot/native/reports.hpp"

namespace waymark::godot {
namespace {

using detail::MeasureInfo;

/// Null unless the handle is a save's and the rules have the id.
const waymark::Handle* look_up(Handle& native, Kind kind, const Variant& id) {
    auto* save = native.as<waymark_save>();
    if (save == nullptr) return nullptr;
    const Result<waymark::Handle>& found = native.ids.handle(save->save, kind, id);
    return found ? &*found : nullptr;
}

/// For an id that `look_up` did not find. A save is told if it never had it, and a handler may then free the handle.
void report_mistake(Handle& native, Kind kind, const Variant& id) {
    auto* save = native.as<waymark_save>();
    if (save == nullptr) return;
    const Variant message = std::string_view(native.ids.handle(save->save, kind, id).error().message);
    const std::string& text = native.ids.utf8(id);
    if (!text.ends_with('*') && detail::inside(save->save.state()).names[kind].find(text) == detail::no_ordinal)
        Variant(native.on_mistake).call("call", {message});
}

const GameState* game_state_of(const Handle* native) {
    const waymark_state* state = Handle::state_of(native);
    return state != nullptr ? &detail::c::state_of(state) : nullptr;
}

std::optional<Amount> level_by_id(const GameState& state, const MeasureInfo& row, const std::string& id) {
    if (row.subject == Kind::stat) return state.stat(id);
    const detail::Ordinal ordinal = detail::inside(state).names[*row.subject].find(id);
    return ordinal != detail::no_ordinal ? level(detail::inside(state), row.measure, ordinal) : std::nullopt;
}

std::optional<Amount> level_of(Handle* native, const MeasureInfo& row, const Variant& id) {
    if (native == nullptr) return std::nullopt;
    if (const auto* handle = look_up(*native, *row.subject, id))
        return native->as<waymark_save>()->save.read(row.measure, *handle);
    const GameState* state = game_state_of(native);
    const auto level = state != nullptr ? level_by_id(*state, row, id.text()) : std::nullopt;
    report_mistake(*native, *row.subject, id);
    return level;
}

Variant read_through_handle(const Call& call) {
    return read_measure(Handle::of(call[0]), *static_cast<const MeasureInfo*>(call.method.detail), call[1]);
}

/// The bytes if Godot's own serialiser made the value, and otherwise what its JSON says.
Variant read_stored(const Call& call) {
    const GameState* state = game_state_of(Handle::of(call[0]));
    if (state == nullptr) return {};
    const std::string key = call[1].text();
    const Packed* packed = state->packed(key);
    if (packed != nullptr && packed->encoding == Encoding::godot) return Variant::of_bytes(packed->bytes);
    const bool is_as_written = packed != nullptr && packed->encoding == Encoding::json;
    const auto json = detail::parse_json(is_as_written ? packed->bytes : state->json(key).value_or("null"));
    return json ? to_variant(*json) : Variant();
}

/// The game's own values are null in it, since the script has its own way to read them.
Variant read_state(const Call& call) {
    const GameState* state = game_state_of(Handle::of(call[0]));
    if (state == nullptr) return Variant::empty(types::dictionary);
    detail::Node all = detail::state_to_node(detail::inside(*state));
    for (detail::Node& value : std::ranges::find(all.children, "values", &detail::Node::key)->children)
        value.type = detail::Node::Type::null;
    // The entries' data are still text.
    const auto tree = detail::parse_json(detail::to_json(all));
    return tree ? to_variant(*tree) : Variant::empty(types::dictionary);
}

Variant check_id(const Call& call) {
    Handle* native = Handle::of(call[0]);
    if (native == nullptr || call[2].integer() < 0 || std::cmp_greater_equal(call[2].integer(), detail::kind_count))
        return {};
    const auto kind = static_cast<Kind>(call[2].integer());
    if (look_up(*native, kind, call[1]) == nullptr) report_mistake(*native, kind, call[1]);
    return {};
}

}  // namespace

Variant read_measure(Handle* native, const MeasureInfo& row, const Variant& id) {
    const std::optional<Amount> level = level_of(native, row, id);
    if (row.subject == Kind::stat || row.subject == Kind::value) return level ? to_variant(*level) : Variant();
    const Amount number = level.value_or(0);
    if (row.subject == Kind::currency) return to_variant(number);
    return has_trait(row.measure, MeasureInfo::yes_or_no) ? Variant(!number.is_zero())
                                                          : Variant(number.to_integer().value_or(0));
}

std::vector<Method> read_methods() {
    static const auto names = [] {
        std::array<std::string, detail::measure_table.size()> all;
        for (const MeasureInfo& row : detail::measure_table)
            all[static_cast<std::size_t>(row.measure)] = "read_" + std::string(row.name);
        return all;
    }();
    const Parameter handle{"handle"};
    const Parameter id{"id", types::name};
    std::vector<Method> methods{
        {.name = "read_stored", .body = read_stored, .parameters = {handle, id}, .is_static = true},
        {.name = "read_state", .body = read_state, .parameters = {handle}, .is_static = true},
        {.name = "check_id",
         .body = check_id,
         .parameters = {handle, id, {"kind", types::integer}},
         .is_static = true}};
    for (const MeasureInfo& row : detail::measure_table) {
        if (!has_trait(row.measure, MeasureInfo::per_thing) || !row.subject) continue;
        methods.push_back({.name = names[static_cast<std::size_t>(row.measure)].c_str(),
                           .body = read_through_handle,
                           .parameters = {handle, id},
                           .is_static = true,
                           .detail = &row});
    }
    return methods;
}

}  // namespace waymark::godot
