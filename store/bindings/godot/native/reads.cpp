#include "store/bindings/godot/native/reads.hpp"

#include "projections/goals/conditions.hpp"
#include "projections/rules/measures.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/parse.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/handle.hpp"
#include "store/bindings/godot/native/reports.hpp"

namespace waymark::godot {
namespace {

using detail::MeasureInfo;

/// Nothing unless the handle is an open save's and the rules have the id. A save is told of one that it never had.
std::optional<waymark::Handle> look_up(const Variant& source, Kind kind, const Variant& id) {
    auto* save = Handle::unwrap<waymark_save>(source);
    if (save == nullptr) return std::nullopt;
    auto& native = *static_cast<Handle*>(instance_of(source, native_class));
    const Result<waymark::Handle>& found = native.ids.handle(save->save, kind, id);
    if (found) return *found;
    const Variant message = std::string_view(found.error().message);
    const std::string& text = native.ids.utf8(id);
    if (!text.ends_with('*') && detail::inside(save->save.state()).names[kind].find(text) == detail::no_ordinal)
        Variant(native.on_mistake).call("call", {message});
    return std::nullopt;
}

const GameState* game_state_of(const Variant& source) {
    const waymark_state* state = Handle::state_of(source);
    return state != nullptr ? &detail::c::state_of(state) : nullptr;
}

std::optional<Amount> level_of(const Variant& source, const MeasureInfo& row, const Variant& id) {
    if (const auto handle = look_up(source, *row.subject, id))
        return Handle::unwrap<waymark_save>(source)->save.read(row.measure, *handle);
    const GameState* state = game_state_of(source);
    if (state == nullptr) return std::nullopt;
    if (row.subject == Kind::stat) return state->stat(id.text());
    const detail::Ordinal ordinal = detail::inside(*state).names[*row.subject].find(id.text());
    return ordinal != detail::no_ordinal ? level(detail::inside(*state), row.measure, ordinal) : std::nullopt;
}

Variant read_measure(const Call& call) {
    const auto& row = *static_cast<const MeasureInfo*>(call.method.detail);
    const std::optional<Amount> level = level_of(call[0], row, call[1]);
    if (row.subject == Kind::stat || row.subject == Kind::value) return level ? to_variant(*level) : Variant();
    const Amount number = level.value_or(0);
    if (row.subject == Kind::currency) return to_variant(number);
    return has_trait(row.measure, MeasureInfo::yes_or_no) ? Variant(!number.is_zero())
                                                          : Variant(number.to_integer().value_or(0));
}

/// The bytes if Godot's own serialiser made the value, and otherwise what its JSON says.
Variant read_stored(const Call& call) {
    const GameState* state = game_state_of(call[0]);
    if (state == nullptr) return {};
    const std::string key = call[1].text();
    const Packed* packed = state->packed(key);
    if (packed != nullptr && packed->encoding == Encoding::godot) return Variant::of_bytes(packed->bytes);
    const bool is_as_written = packed != nullptr && packed->encoding == Encoding::json;
    const auto json = detail::parse_json(is_as_written ? packed->bytes : state->json(key).value_or("null"));
    return json ? to_variant(*json) : Variant();
}

Variant check_id(const Call& call) {
    if (std::cmp_less(call[2].integer(), detail::kind_count) && call[2].integer() >= 0)
        look_up(call[0], static_cast<Kind>(call[2].integer()), call[1]);
    return {};
}

}  // namespace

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
        {.name = "check_id",
         .body = check_id,
         .parameters = {handle, id, {"kind", types::integer}},
         .is_static = true}};
    for (const MeasureInfo& row : detail::measure_table) {
        if (!has_trait(row.measure, MeasureInfo::per_thing) || !row.subject) continue;
        methods.push_back({.name = names[static_cast<std::size_t>(row.measure)].c_str(),
                           .body = read_measure,
                           .parameters = {handle, id},
                           .is_static = true,
                           .detail = &row});
    }
    return methods;
}

}  // namespace waymark::godot
