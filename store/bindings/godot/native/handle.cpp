#include "store/bindings/godot/native/handle.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/arguments.hpp"
#include "store/bindings/godot/native/values.hpp"

namespace waymark::godot {
namespace {

using AnyFunction = void (*)();

/// Returns the code, and leaves a returned value in `result`. Functions of one signature share it.
template <class Result, class... Parameters>
waymark_code call_function(AnyFunction erased, Arguments& arguments, Variant& result) {
    const auto function = reinterpret_cast<Result (*)(Parameters...)>(erased);
    // Braces evaluate in order.
    const std::tuple<Parameters...> values{arguments.next<Parameters>()...};
    if constexpr (std::is_same_v<Result, waymark_code>) {
        return std::apply(function, values);
    } else if constexpr (std::is_void_v<Result>) {
        std::apply(function, values);
    } else if constexpr (std::is_integral_v<Result> || std::is_same_v<Result, const char*>) {
        result = std::apply(function, values);
    } else {
        result = to_variant(std::apply(function, values));
    }
    return WAYMARK_OK;
}

struct Function {
    std::string_view name;
    AnyFunction address;
    waymark_code (*call)(AnyFunction, Arguments&, Variant&);
};

template <class Result, class... Parameters>
constexpr auto caller_of(Result (*)(Parameters...)) {
    return call_function<Result, Parameters...>;
}

#define WAYMARK_FUNCTION(name) {#name, reinterpret_cast<AnyFunction>(waymark_##name), caller_of(waymark_##name)}
const Function functions[]{
    WAYMARK_FUNCTION(close),
    WAYMARK_FUNCTION(code_name),
    WAYMARK_FUNCTION(compare),
    WAYMARK_FUNCTION(error_message),
    WAYMARK_FUNCTION(error_missing),
    WAYMARK_FUNCTION(export),
    WAYMARK_FUNCTION(export_overwriting),
    WAYMARK_FUNCTION(flush),
    WAYMARK_FUNCTION(ghost_advance),
    WAYMARK_FUNCTION(ghost_from_rules),
    WAYMARK_FUNCTION(ghost_from_state),
    WAYMARK_FUNCTION(ghost_plan),
    WAYMARK_FUNCTION(guide_cancel),
    WAYMARK_FUNCTION(guide_new),
    WAYMARK_FUNCTION(health),
    WAYMARK_FUNCTION(hint),
    WAYMARK_FUNCTION(history_bisect),
    WAYMARK_FUNCTION(history_diff),
    WAYMARK_FUNCTION(history_events),
    WAYMARK_FUNCTION(history_fork),
    WAYMARK_FUNCTION(history_last_seq),
    WAYMARK_FUNCTION(history_open),
    WAYMARK_FUNCTION(history_seq_at),
    WAYMARK_FUNCTION(history_state_at),
    WAYMARK_FUNCTION(history_why),
    WAYMARK_FUNCTION(import_as),
    WAYMARK_FUNCTION(last_winnable),
    WAYMARK_FUNCTION(migration),
    WAYMARK_FUNCTION(migrator_add),
    WAYMARK_FUNCTION(migrator_events),
    WAYMARK_FUNCTION(migrator_fail),
    WAYMARK_FUNCTION(open),
    WAYMARK_FUNCTION(perform),
    WAYMARK_FUNCTION(poll),
    WAYMARK_FUNCTION(preview_migration),
    WAYMARK_FUNCTION(repair),
    WAYMARK_FUNCTION(repair_report),
    WAYMARK_FUNCTION(repair_shortening),
    WAYMARK_FUNCTION(rescue_file),
    WAYMARK_FUNCTION(rules_check),
    WAYMARK_FUNCTION(rules_compile),
    WAYMARK_FUNCTION(rules_describe),
    WAYMARK_FUNCTION(rules_load),
    WAYMARK_FUNCTION(rules_parse),
    WAYMARK_FUNCTION(rules_text),
    WAYMARK_FUNCTION(save_export),
    WAYMARK_FUNCTION(set_time),
    WAYMARK_FUNCTION(slot_copy),
    WAYMARK_FUNCTION(slot_create_as),
    WAYMARK_FUNCTION(slot_path),
    WAYMARK_FUNCTION(slot_remove),
    WAYMARK_FUNCTION(slots_list),
    WAYMARK_FUNCTION(state_chapters),
    WAYMARK_FUNCTION(state_copy),
    WAYMARK_FUNCTION(state_currency),
    WAYMARK_FUNCTION(state_describe),
    WAYMARK_FUNCTION(state_fact),
    WAYMARK_FUNCTION(state_generator),
    WAYMARK_FUNCTION(state_lying),
    WAYMARK_FUNCTION(state_names),
    WAYMARK_FUNCTION(state_number),
    WAYMARK_FUNCTION(state_place),
    WAYMARK_FUNCTION(state_progress_of),
    WAYMARK_FUNCTION(state_stat),
    WAYMARK_FUNCTION(state_data),
    WAYMARK_FUNCTION(state_checkpoints),
    WAYMARK_FUNCTION(state_seq),
    WAYMARK_FUNCTION(state_time),
    WAYMARK_FUNCTION(state_unlocked_by),
    WAYMARK_FUNCTION(state_value),
    WAYMARK_FUNCTION(summarize),
    WAYMARK_FUNCTION(tick),
    WAYMARK_FUNCTION(time),
    WAYMARK_FUNCTION(verify),
};
#undef WAYMARK_FUNCTION

/// Gives the code, and what the function returned or stored.
Variant invoke(const Call& call) {
    const std::string name = call[0].text();
    const Function* function = std::ranges::find(functions, name, &Function::name);
    Arguments arguments(call[1]);
    Variant outcome = Variant::array(2);
    Variant& result = outcome.at(1);
    outcome.at(0) =
        function != std::end(functions) ? function->call(function->address, arguments, result) : WAYMARK_INTERNAL;
    if (result.type() == types::nil) result = arguments.take_output();
    return outcome;
}

constexpr Method native_methods[]{
    {"invoke", types::array, invoke, {{{"function", types::string}, {"arguments", types::array}}}, true},
    {"to_json",
     types::string,
     [](const Call& call) { return Variant(to_json(call[0], call[1]).c_str()); },
     {{{"value"}, {"replace", types::callable}}},
     true},
};

}  // namespace

constinit const Class native_class{"WaymarkNative", "RefCounted", []() -> Instance* { return new Handle; },
                                   native_methods};

Variant Handle::wrap(void* pointer, const Kind& kind) {
    if (pointer == nullptr) return {};
    auto& handle = static_cast<Handle&>(instantiate(native_class));
    handle.pointer = pointer;
    handle.kind = &kind;
    return Variant::object(handle.owner);
}

void* Handle::unwrap(const Variant& value, const Kind& kind) {
    const auto* handle = static_cast<const Handle*>(instance_of(value, native_class));
    return handle != nullptr && handle->kind == &kind ? handle->pointer : nullptr;
}

}  // namespace waymark::godot
