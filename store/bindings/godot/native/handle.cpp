#include "store/bindings/godot/native/handle.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "projections/rules/rule_set.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/godot_bytes.hpp"
#include "store/bindings/c/objects.hpp"
#include "store/bindings/godot/native/action_reader.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/arguments.hpp"
#include "store/bindings/godot/native/help.hpp"
#include "store/bindings/godot/native/reads.hpp"
#include "store/bindings/godot/native/reports.hpp"
#include "store/bindings/godot/native/values.hpp"

namespace waymark::godot {
namespace {

using AnyFunction = void (*)();

/// Returns the code, and leaves a returned value in `result`. Functions of one signature share it.
template <class Returned, class... Parameters>
waymark_code call_function(AnyFunction erased, Arguments& arguments, Variant& result) {
    const auto function = reinterpret_cast<Returned (*)(Parameters...)>(erased);
    // Braces evaluate in order.
    const std::tuple<Parameters...> values{arguments.next<Parameters>()...};
    if constexpr (std::is_same_v<Returned, waymark_code>) {
        return std::apply(function, values);
    } else if constexpr (std::is_void_v<Returned>) {
        std::apply(function, values);
    } else if constexpr (std::is_integral_v<Returned>) {
        result = static_cast<std::int64_t>(std::apply(function, values));
    } else if constexpr (std::is_same_v<Returned, const char*>) {
        result = std::apply(function, values);
    } else {
        result = to_variant(std::apply(function, values));
    }
    return WAYMARK_OK;
}

struct Function {
    AnyFunction address;
    /// Null if a script has no use for it, and no way to give its arguments or to take its result.
    waymark_code (*call)(AnyFunction, Arguments&, Variant&);
    /// As the table has it.
    std::string_view result;
};

/// On the web the page's worker makes the searches, which are the functions that take a guide. So the linker drops
/// them.
template <class Pointer>
constexpr bool is_left_out = false;
template <class Returned, class... Rest>
constexpr bool is_left_out<Returned (*)(waymark_guide*, Rest...)> = is_on_the_web;

template <auto function>
constexpr auto address_of = is_left_out<decltype(function)> ? nullptr : function;

template <class Returned, class... Parameters>
Function function_of(Returned (*address)(Parameters...), std::string_view result) {
    Function function{reinterpret_cast<AnyFunction>(address), nullptr, result};
    constexpr bool is_returnable =
        std::is_void_v<Returned> || std::is_same_v<Returned, const char*> || std::is_integral_v<Returned> ||
        (!std::is_arithmetic_v<Returned> && requires(Returned (*give)()) { to_variant(give()); });
    if constexpr (is_returnable && (Arguments::can_give<Parameters> && ...))
        function.call = call_function<Returned, Parameters...>;
    return function;
}

const Function* find_function(std::string_view name) {
#define WAYMARK_SECTION(...)
#define WAYMARK_VERBS
#define WAYMARK_CALL(Returned, name, ...) {#name, function_of(address_of<waymark_##name>, #Returned)},
#define WAYMARK_BY_HAND WAYMARK_CALL
    static const std::unordered_map<std::string_view, Function> functions{
#include "store/bindings/tables/calls.inl"
    };
#undef WAYMARK_SECTION
#undef WAYMARK_VERBS
#undef WAYMARK_CALL
#undef WAYMARK_BY_HAND
    const auto found = functions.find(name);
    // A handle frees itself.
    return found != functions.end() && found->second.call != nullptr && !name.ends_with("_free") ? &found->second
                                                                                                 : nullptr;
}

/// Gives the code, and what the function returned or stored.
Variant invoke(const Call& call) {
    const Function* function = find_function(call[0].text());
    if (function == nullptr || function->address == nullptr) return Variant::list({WAYMARK_INTERNAL, {}});
    Arguments arguments(call[1]);
    Variant result;
    const waymark_code code = function->call(function->address, arguments, result);
    return Variant::list({code, result.type() == types::nil ? arguments.take_output(function->result) : result});
}

/// Gives the code, and the line.
Variant to_line(const Call& call) {
    std::string line;
    const waymark_code code = detail::c::guarded([&]() -> Status {
        ActionReader reader(call[1]);
        line = reader.read(call[0]).to_json();
        if (reader.warnings.empty()) return {};
        return Error{ErrorCode::invalid_input, reader.warnings.front().to_string()};
    });
    return Variant::list({code, std::string_view(line)});
}

/// Rules that cannot be used, for a cause that only Godot knows.
Variant unusable_rules(const Call& call) {
    auto loaded = std::make_shared<detail::LoadedRules>();
    loaded->status = Error{ErrorCode::invalid_input, call[0].text()};
    return Handle::wrap(new waymark_rules{detail::Handles::wrap<Rules>(std::move(loaded))},
                        Handle::kind_of<waymark_rules>);
}

Variant unmet(const Call& /*call*/) {
    return to_variant(detail::c::node_of(waymark_error_unmet()), "List<Requirement>");
}

Variant survey(const Call& call) { return static_cast<std::int32_t>(detail::survey_godot_bytes(call[0].bytes())); }

Variant report_mistakes(const Call& call) {
    static_cast<Handle*>(call.instance)->on_mistake = call[0];
    return {};
}

std::vector<Method> native_methods() {
    const auto write_json = [](const Call& call) { return Variant(std::string_view(to_json(call[0], call[1]))); };
    const auto reload_help = [](const Call&) {
        load_help();
        return Variant();
    };
    std::vector<Method> methods = read_methods();
    methods.insert(
        methods.end(),
        {
            {"invoke",
             types::array,
             invoke,
             {{{"function", types::string}, {"arguments", types::array}}},
             nullptr,
             true},
            {"to_json", types::string, write_json, {{{"value"}, {"replace", types::callable}}}, nullptr, true},
            {"to_line", types::array, to_line, {{{"action"}, {"encode", types::callable}}}, nullptr, true},
            {"unusable_rules", types::nil, unusable_rules, {{{"cause", types::string}}}, nullptr, true},
            {"unmet", types::nil, unmet, {}, nullptr, true},
            {"survey", types::integer, survey, {{{"bytes", types::bytes}}}, nullptr, true},
            {"load_help", types::nil, reload_help, {}, nullptr, true},
            {"report_mistakes", types::nil, report_mistakes, {{{"to", types::callable}}}},
        });
    return methods;
}

}  // namespace

constinit const Class native_class{"WaymarkNative",
                                   "RefCounted",
                                   []() -> Instance* { return new Handle; },
                                   native_methods,
                                   "The addon's own way into its library.",
                                   "Games have no use for it, and it may change in any release."};

std::string_view result_shape_of(std::string_view function) {
    const Function* found = find_function(function);
    return found != nullptr ? found->result : "";
}

Variant Handle::wrap(void* pointer, const Kind& kind) {
    if (pointer == nullptr) return {};
    auto& handle = static_cast<Handle&>(instantiate(native_class));
    handle.pointer = pointer;
    handle.kind = &kind;
    return Variant::object(handle.owner);
}

}  // namespace waymark::godot
