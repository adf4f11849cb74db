#include "store/bindings/godot/native/actions.hpp"

#include "store/bindings/c/objects.hpp"
#include "store/bindings/godot/native/action_reader.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/frame.hpp"
#include "store/bindings/godot/native/handle.hpp"
#include "store/bindings/godot/native/reads.hpp"
#include "store/bindings/godot/native/signals.hpp"

namespace waymark::godot {
namespace {

using detail::ActionField;
using detail::VerbInfo;

struct ActionsInstance : Instance {
    /// Keeps `handle`.
    Variant object;
    Handle* handle = nullptr;
    Variant encode;
    Subscriptions subscriptions;
    /// What the clock is owed of a millisecond.
    double spare_time = 0;

    [[nodiscard]] waymark_save* save() const {
        return handle != nullptr ? static_cast<waymark_save*>(handle->pointer) : nullptr;
    }
};

ActionsInstance& actions_of(const Call& call) { return *static_cast<ActionsInstance*>(call.instance); }
const VerbInfo& verb_of(const Call& call) { return *static_cast<const VerbInfo*>(call.method.detail); }

/// Calls a static function of the script, which may free the object.
Variant hand_to_script(const Variant& self, const char* function, const Variant& code = WAYMARK_CLOSED,
                       bool has_rewound = false) {
    constexpr std::int64_t err_unconfigured = 3;
    const Variant script = self.object() != nullptr ? self.call("get_script") : Variant();
    const Variant error = script.call(function, {self, code, has_rewound});
    return error.type() == types::integer ? error : Variant(err_unconfigured);
}

/// The script is needed only for a failure or a signal.
template <class Deed>
Variant act(const Call& call, Verb verb, const Deed& deed) {
    ActionsInstance& self = actions_of(call);
    if (verb == Verb::checkpoint) {
        const Variant object = Variant::object(self.owner);
        hand_to_script(object, "_gather");
        if (object.object() == nullptr) return hand_to_script(object, "_conclude");
    }
    self.subscriptions.refresh(self, self.save());
    const waymark_code code = self.save() != nullptr ? deed(self) : WAYMARK_CLOSED;
    if (code == WAYMARK_OK && verb != Verb::rewind && waymark_waiting(self.save()) == 0) return code;
    return hand_to_script(Variant::object(self.owner), "_conclude", code, verb == Verb::rewind);
}

/// For a verb with only a subject and a number.
Variant perform_by_handle(const Call& call) {
    const VerbInfo& verb = verb_of(call);
    const std::size_t reason = call.method.arity() - 1;
    return act(call, verb.verb, [&](ActionsInstance& self) {
        return detail::c::guarded([&] {
            IdCache& ids = self.handle->ids;
            Save& save = self.save()->save;
            const auto subject = verb.kind ? ids.handle(save, *verb.kind, call[0]) : waymark::Handle::none;
            const Amount number = reason == 2 ? detail::or_throw(read_amount(call[1])) : Amount(1);
            return subject ? save.perform(verb.verb, *subject, number, ids.utf8(call[reason])) : subject.error();
        });
    });
}

template <class Read>
Variant perform_what_is_read(const Call& call, const Read& read) {
    const Variant self = Variant::object(call.instance->owner);
    const Variant encode = actions_of(call).encode;
    ActionReader reader(encode);
    Action action;
    const waymark_code code = actions_of(call).save() == nullptr ? WAYMARK_CLOSED : detail::c::guarded([&] {
        action = read(reader);
        return Status();
    });
    // Reading a value may warn, and a handler may free the save.
    if (code != WAYMARK_OK || self.object() == nullptr) return hand_to_script(self, "_conclude", code);
    return act(call, action.verb, [&](ActionsInstance& actions) {
        return detail::c::guarded([&] {
            for (Warning& warning : reader.warnings) warn(*actions.save(), std::move(warning));
            return actions.save()->save.perform(action);
        });
    });
}

/// Each argument is a member under its parameter's name, unless it is empty by default and still is.
Variant perform_as_action(const Call& call) {
    std::array<ActionReader::Member, most_parameters> members{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < call.method.arity(); ++i) {
        const Parameter& parameter = call.method.parameters[i];
        const bool is_empty = parameter.type == types::nil ? call[i].type() == types::nil : !call[i].boolean();
        if (parameter.fallback != Parameter::Default::empty || !is_empty) members[count++] = {parameter.name, &call[i]};
    }
    return perform_what_is_read(
        call, [&](ActionReader& reader) { return reader.read(verb_of(call), {members.data(), count}); });
}

Variant perform_prepared(const Call& call) {
    return act(call, Verb::tick, [&](ActionsInstance& self) {
        return detail::c::guarded([&] {
            return perform_frame(self.save()->save, self.object, call[0], call[1], self.handle->ids.utf8(call[2]));
        });
    });
}

waymark_code move_clock(ActionsInstance& self, double seconds) {
    if (!(seconds > 0)) return WAYMARK_OK;
    constexpr double most = 1e18;  // An integer must hold it.
    const double passed = std::min(self.spare_time + seconds * 1000, most);
    const auto whole = static_cast<std::int64_t>(passed);
    const waymark_code code = waymark_set_time(self.save(), waymark_time(self.save()) + whole);
    if (code == WAYMARK_OK) self.spare_time = passed - static_cast<double>(whole);
    return code;
}

Variant advance_time(const Call& call) {
    return act(call, Verb::tick, [&](ActionsInstance& self) { return move_clock(self, call[0].real()); });
}

Variant set_time(const Call& call) {
    return act(call, Verb::tick,
               [&](ActionsInstance& self) { return waymark_set_time(self.save(), call[0].integer()); });
}

/// For what the script does to an open save from a method, in which no handler may free it. The signals then wait.
Variant listen(const Call& call) {
    ActionsInstance& self = actions_of(call);
    self.subscriptions.refresh(self, self.save());
    return move_clock(self, call[0].real());
}

constexpr Parameter reason{"why", types::string, Parameter::Default::empty};
constexpr Parameter copies{"count", types::integer, Parameter::Default::one};
constexpr Parameter named(const char* name) { return {name, types::name}; }

Parameter parameter_for(const ActionField& field) {
    const auto type_of = []<class T>(T Action::*) {
        if (std::is_same_v<T, std::int64_t>) return types::integer;
        if (std::is_same_v<T, bool>) return types::boolean;
        if (std::is_same_v<T, std::string>) return types::name;
        if (std::is_same_v<T, std::vector<Price>>) return types::dictionary;
        return std::is_same_v<T, std::vector<Action>> ? types::array : types::nil;
    };
    const Type type = std::visit(type_of, field.member);
    const bool is_one = field.is(ActionField::one_by_default) || &field == &detail::field::on;
    return {literal(field.key), type,
            field.is(ActionField::required) ? Parameter::Default::none
            : is_one                        ? Parameter::Default::one
                                            : Parameter::Default::empty};
}

Method method_of(Verb verb, const char* name, decltype(Method::parameters) parameters, const char* help = nullptr) {
    const VerbInfo& row = detail::info_of(verb);
    return {
        name, types::integer, perform_as_action, parameters, help != nullptr ? help : literal(row.help), false, true,
        &row};
}

/// Its subject, its fields and a reason. `force` is left to `perform`.
Method method_of(const VerbInfo& row) {
    Method method = method_of(row.verb, literal(row.method), {});
    std::size_t count = 0;
    if (!row.subject.empty()) method.parameters[count++] = named(literal(row.subject));
    for (const ActionField* field : row.fields) {
        if (field != &detail::field::force) method.parameters[count++] = parameter_for(*field);
    }
    method.parameters[count] = reason;
    if (row.is_simple() && row.kind.has_value() != row.subject.empty() && (row.kind || count == 0))
        method.body = perform_by_handle;
    return method;
}

/// The reads of every frame are here, since a function of the script would cost several times as much.
Method read_of(Measure measure, const char* name, Type result, const char* subject, const char* help) {
    const auto body = [](const Call& call) {
        return read_measure(actions_of(call).handle, *static_cast<const detail::MeasureInfo*>(call.method.detail),
                            call[0]);
    };
    const auto* row = &*std::ranges::find(detail::measure_table, measure, &detail::MeasureInfo::measure);
    return {.name = name, .result = result, .body = body, .parameters = {named(subject)}, .help = help, .detail = row};
}

Variant attach(const Call& call) {
    ActionsInstance& self = actions_of(call);
    self.object = call[0];
    self.handle = Handle::of(call[0]);
    self.encode = call[1];
    self.spare_time = 0;
    self.subscriptions.restart(self, call[2].boolean() ? WAYMARK_HEAR_EVERYTHING : WAYMARK_HEAR_SINCE_OPENING);
    return {};
}

Variant take_next_signal(const Call& call) {
    ActionsInstance& self = actions_of(call);
    self.subscriptions.start(self, self.save());
    return take_signal(self.save());
}

std::vector<Method> action_methods() {
    constexpr auto empty = Parameter::Default::empty;
    std::vector<Method> methods{
        {"_attach",
         types::nil,
         attach,
         {{{"handle"}, {"encode", types::callable}, {"hear_everything", types::boolean}}}},
        {"_take_signal", types::nil, take_next_signal},
        {"_listen", types::integer, listen, {{{"and_advance", types::real}}}},
        {"advance_time",
         types::integer,
         advance_time,
         {{{"seconds", types::real}}},
         "Moves the clock on, as for time spent away. Rates earn what they bring, and each goal completes at its "
         "moment. A step past the clock's limit is refused.",
         false,
         true},
        {"set_time_msec",
         types::integer,
         set_time,
         {{{"now", types::integer}}},
         "As [method advance_time], to a time. The clock never runs backwards, and 2^53 ms is refused.",
         false,
         true},
        {"perform_frame",
         types::integer,
         perform_prepared,
         {{{"frame"}, {"amounts", types::array}, reason}},
         "Makes the calls of a [WaymarkFrame], with an amount each. They merge, goals are checked once at the end, and "
         "a drain stops at 0.",
         false,
         true},
        {.name = "perform",
         .result = types::integer,
         .body =
             [](const Call& call) {
                 return perform_what_is_read(call, [&](ActionReader& reader) { return reader.read(call[0]); });
             },
         .parameters = {{{"action"}}},
         .help =
             R"(Any action, as a [Dictionary] or a line of JSON: [code]{"do": "go", "place": "dock", "force": true}[/code].)",
         .returns_error = true},
        method_of(Verb::buy, "buy", {named("generator"), {"cost", types::dictionary, empty}, copies, reason}),
        method_of(Verb::sell, "sell", {named("generator"), {"refund", types::dictionary, empty}, copies, reason}),
        method_of(Verb::set, "set_value", {named("key"), {"value"}, {"path", types::string, empty}, reason},
                  "Stores a value of the game's own, which [method WaymarkSave.get_value] gives back as it was. "
                  "[code]null[/code] removes it. A [param path] such as [code]/party/0/name[/code] replaces that part "
                  "of it, and [code]/-[/code] appends to an array."),
        method_of(Verb::generator, "set_owned", {named("generator"), {"owned", types::integer}},
                  "Sets how many are owned."),
        method_of(Verb::generator, "set_unlocked", {named("generator"), {"unlocked", types::boolean}},
                  "Unlocks or locks a generator."),
        method_of(Verb::generator, "set_available", {named("generator"), {"available", types::boolean}},
                  "Offers a generator, or stops offering it."),
        method_of(
            Verb::group, "redeem", {Parameter{"receipt", types::string}, {"actions", types::array}, reason},
            "A [method group] that is done once in this save, as for a purchase. A second time it is refused with "
            "[constant ERR_ALREADY_EXISTS]. The actions may only change things that survive rewinds."),
        method_of(Verb::rewind, "rewind_to", {Parameter{"seq", types::integer}},
                  "Makes the state that after an event, and erases nothing."),
        read_of(Measure::balance, "balance", types::object, "currency", "See [method WaymarkState.balance]."),
        read_of(Measure::owned, "get_owned", types::integer, "generator", "See [method WaymarkState.get_owned]."),
        read_of(Measure::flag, "has_flag", types::boolean, "flag", "See [method WaymarkState.has_flag]."),
        read_of(Measure::goal, "is_completed", types::boolean, "goal", "See [method WaymarkState.is_completed]."),
    };
    for (const VerbInfo& row : detail::verbs) {
        const bool is_by_hand =
            std::ranges::count(methods, row.method, [](const Method& one) { return std::string_view(one.name); }) > 0;
        if (!is_by_hand && row.verb != Verb::set && row.verb != Verb::store) methods.push_back(method_of(row));
    }
    return methods;
}

}  // namespace

constinit const Class actions_class{
    .name = "WaymarkActions",
    .parent = "Node",
    .make = []() -> Instance* { return new ActionsInstance; },
    .list_methods = action_methods,
    .brief = "The actions of a [WaymarkSave], and its quickest reads.",
    .help =
        "Each action is atomic: refused, it changes nothing, and [method WaymarkSave.get_error_message] says why. An "
        "amount is an [int], a [float], a [String] such as [code]\"1.5e400\"[/code], or a [WaymarkAmount]. "
        "[code]why[/code] is free text for the debugger."};

}  // namespace waymark::godot
