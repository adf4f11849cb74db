#include "store/bindings/godot/native/frame.hpp"

#include "events/codec/failure.hpp"
#include "projections/rules/verbs.hpp"
#include "store/bindings/godot/native/amount.hpp"

namespace waymark::godot {
namespace {

struct FrameInstance : Instance {
    std::vector<std::pair<Verb, std::string>> calls;
    /// Its handles are those of one opening of one save: the WaymarkNative of this instance id, if that is not 0.
    PreparedFrame prepared;
    GDObjectInstanceID prepared_for = 0;
    /// Reused, so that a frame allocates nothing.
    std::vector<Amount> numbers;
};

Variant add_call(const Call& call) {
    auto& frame = *static_cast<FrameInstance*>(call.instance);
    frame.calls.emplace_back(static_cast<const detail::VerbInfo*>(call.method.detail)->verb, call[0].text());
    frame.prepared_for = 0;
    return {};
}

std::vector<Method> frame_methods() {
    std::vector<Method> methods;
    for (const detail::VerbInfo& row : detail::verbs) {
        if (!row.is(detail::VerbInfo::merges) || !row.kind) continue;
        methods.push_back({.name = literal(row.method),
                           .body = add_call,
                           .parameters = {{{literal(row.subject), types::name}}},
                           .help = "Adds a call of the action of this name.",
                           .detail = &row});
    }
    return methods;
}

}  // namespace

constinit const Class frame_class{
    .name = "WaymarkFrame",
    .parent = "RefCounted",
    .make = []() -> Instance* { return new FrameInstance; },
    .list_methods = frame_methods,
    .brief = "The calls that a game makes in every frame.",
    .help = "List them once, and give their amounts to [method WaymarkActions.perform_frame] in the same order."};

Status perform_frame(Save& save, const Variant& owner, const Variant& frame, const Variant& amounts,
                     std::string_view why) {
    auto* self = static_cast<FrameInstance*>(instance_of(frame, frame_class));
    if (self == nullptr) return Error{ErrorCode::invalid_input, "a frame is a WaymarkFrame"};
    if (const GDObjectInstanceID id = engine.variant_get_object_instance_id(&owner); self->prepared_for != id) {
        self->prepared = detail::or_throw(save.prepare_frame(self->calls));
        self->prepared_for = id;
    }
    self->numbers.clear();
    Variant amount;
    for (Cursor cursor(amounts); cursor.next(amount);) self->numbers.push_back(detail::or_throw(read_amount(amount)));
    return save.perform_frame(self->prepared, self->numbers, 0, why);
}

}  // namespace waymark::godot
