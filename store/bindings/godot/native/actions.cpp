#include "store/bindings/godot/native/actions.hpp"

#include <vector>

#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/handle.hpp"

namespace waymark::godot {
namespace {

/// The UTF-8 of the texts that were given lately, since Godot allocates for each conversion.
class TextCache {
public:
    /// Takes a String, a StringName or nil. The result lasts until the next call.
    const char* utf8(const Variant& value) {
        if (value.type() == types::nil) return "";
        const void* identity = value.text_identity();
        if (identity == nullptr) return "";
        for (const Entry& entry : entries_) {
            if (entry.identity == identity) return entry.utf8.c_str();
        }
        return add(value, identity);
    }

private:
    struct Entry {
        /// Keeps the identity from being reused, and a String from being changed in place.
        Variant value;
        const void* identity;
        std::string utf8;
    };

    const char* add(const Variant& value, const void* identity) {
        if (entries_.size() == 64) entries_.clear();
        entries_.push_back({value, identity, value.text()});
        return entries_.back().utf8.c_str();
    }

    std::vector<Entry> entries_;
};

struct ActionsInstance : Instance {
    Variant handle;
    waymark_save* save = nullptr;
    TextCache ids;
    TextCache reasons;
    Name currency_changed{"currency_changed"};
    Name stat_changed{"stat_changed"};
};

ActionsInstance& actions_of(const Call& call) { return *static_cast<ActionsInstance*>(call.instance); }

/// Calls a static function of the script, which may free the object.
Variant hand_to_script(const Call& call, const char* function, const Variant& argument) {
    constexpr std::int64_t err_unconfigured = 3;
    const Variant self = Variant::object(call.instance->owner);
    const Variant error = self.call("get_script").call(function, {self, argument});
    return error.type() == types::integer ? error : Variant(err_unconfigured);
}

using AmountAction = waymark_code (*)(waymark_save*, const char*, waymark_amount, const char*);

template <AmountAction action>
waymark_code act_on_amount(const Call& call) {
    ActionsInstance& self = actions_of(call);
    waymark_amount amount;
    const waymark_code code = read_amount(call[1], amount);
    return code != WAYMARK_OK ? code : action(self.save, self.ids.utf8(call[0]), amount, self.reasons.utf8(call[2]));
}

/// A merged call that made no event completed no goal, so it has only `signal` to tell.
Variant perform_directly(const Call& call, waymark_code (*act)(const Call&), Name& signal) {
    const waymark_state* state = waymark_save_state(actions_of(call).save);
    const std::uint64_t before = waymark_state_seq(state);
    const waymark_code code = act(call);
    if (code == WAYMARK_OK && waymark_state_seq(state) == before && !has_connections(*call.instance, signal))
        return code;
    return hand_to_script(call, "_conclude", code);
}

/// The action line is `detail` as its `do`, and each argument under its parameter's name, unless that is "" by default.
Variant perform_as_line(const Call& call) {
    Variant line = Variant::dictionary({{"do", call.method.detail}});
    for (std::size_t i = 0; i < call.method.arity(); ++i) {
        const Parameter& parameter = call.method.parameters[i];
        const bool left_out = parameter.fallback == Parameter::Default::empty && !call[i].boolean();
        if (!left_out) line.set(parameter.name, call[i]);
    }
    return hand_to_script(call, "_perform", line);
}

constexpr Parameter reason{"why", types::string, Parameter::Default::empty};
constexpr Parameter copies{"count", types::integer, Parameter::Default::one};
constexpr Parameter named(const char* name) { return {name, types::name}; }

constexpr Method action(const char* name, const char* verb, decltype(Method::parameters) parameters,
                        Variant (*body)(const Call&) = perform_as_line) {
    return {name, types::integer, body, parameters, false, true, verb};
}

template <AmountAction function>
constexpr Method currency_action(const char* name) {
    return action(name, nullptr, {named("currency"), {"amount"}, reason}, [](const Call& call) {
        return perform_directly(call, act_on_amount<function>, actions_of(call).currency_changed);
    });
}

template <AmountAction function>
constexpr Method stat_action(const char* name) {
    return action(name, nullptr, {named("stat"), {"amount", types::nil, Parameter::Default::one}, reason},
                  [](const Call& call) {
                      return perform_directly(call, act_on_amount<function>, actions_of(call).stat_changed);
                  });
}

Variant attach(const Call& call) {
    actions_of(call).handle = call[0];
    actions_of(call).save = Handle::unwrap<waymark_save>(call[0]);
    return {};
}

constexpr Method action_methods[]{
    {"_attach", types::nil, attach, {{{"handle"}}}},
    action("perform", nullptr, {{{"action"}}},
           [](const Call& call) { return hand_to_script(call, "_perform", call[0]); }),
    currency_action<waymark_earn>("earn"),
    currency_action<waymark_accrue>("accrue"),
    currency_action<waymark_spend>("spend"),
    currency_action<waymark_drain>("drain"),
    currency_action<waymark_refund>("refund"),
    stat_action<waymark_note>("note"),
    stat_action<waymark_track>("track"),
    action("tick", "tick", {}),
    action("buy", "buy", {named("generator"), {"cost", types::dictionary, Parameter::Default::empty}, copies, reason}),
    action("sell", "sell",
           {named("generator"), {"refund", types::dictionary, Parameter::Default::empty}, copies, reason}),
    action("set_owned", "generator", {named("generator"), {"owned", types::integer}}),
    action("set_unlocked", "generator", {named("generator"), {"unlocked", types::boolean}}),
    action("set_available", "generator", {named("generator"), {"available", types::boolean}}),
    action("set_flag", "flag", {named("flag"), {"value", types::boolean, Parameter::Default::one}}),
    action("learn", "learn", {named("knowledge")}),
    action("set_value", "set", {named("key"), {"value"}, {"path", types::string, Parameter::Default::empty}}),
    action("reset", "reset", {named("reset"), reason}),
    action("group", "group", {Parameter{"actions", types::array}, reason}),
    action("checkpoint", "checkpoint", {named("name")}),
    action("rewind", "rewind", {named("name")}),
    action("rewind_to", "rewind", {Parameter{"seq", types::integer}}),
    action("go", "go", {named("place"), {"via", types::name, Parameter::Default::empty}}),
    action("take", "take", {named("item"), copies}),
    action("drop", "drop", {named("item"), copies}),
    action("install", "install", {named("item")}),
    action("uninstall", "uninstall", {named("item")}),
    action("begin", "begin", {named("recipe")}),
    action("cancel", "cancel", {named("recipe")}),
    action("use", "use", {named("recipe"), copies}),
};

}  // namespace

constinit const Class actions_class{"WaymarkActions", "Node", []() -> Instance* { return new ActionsInstance; },
                                    action_methods};

}  // namespace waymark::godot
