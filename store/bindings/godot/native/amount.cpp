#include "store/bindings/godot/native/amount.hpp"

namespace waymark::godot {
namespace {

struct AmountInstance : Instance {
    waymark_amount value{};
};

waymark_amount own_amount(const Call& call) { return static_cast<AmountInstance*>(call.instance)->value; }

/// Invalid if it cannot be read.
waymark_amount operand(const Variant& value) {
    waymark_amount amount;
    (void)read_amount(value, amount);
    return amount;
}

bool is_valid(waymark_amount amount) { return amount.exponent != WAYMARK_INVALID_EXPONENT; }

Variant spell(waymark_amount amount, waymark_style style) {
    char text[WAYMARK_AMOUNT_TEXT_SIZE];
    waymark_amount_text(amount, style, text, sizeof text);
    return {text};
}

template <waymark_amount (*operation)(waymark_amount)>
Variant unary(const Call& call) {
    return to_variant(operation(own_amount(call)));
}

template <waymark_amount (*operation)(waymark_amount, waymark_amount)>
Variant binary(const Call& call) {
    return to_variant(operation(own_amount(call), operand(call[0])));
}

/// `detail` lists the orders that pass. As with NaN, none does if either side is invalid.
Variant is_ordered(const Call& call) {
    const waymark_amount other = operand(call[0]);
    const char order = "<=>"[waymark_amount_compare(own_amount(call), other) + 1];
    return is_valid(own_amount(call)) && is_valid(other) &&
           std::string_view(call.method.detail).find(order) != std::string_view::npos;
}

constexpr Method comparison(const char* name, const char* orders) {
    return {.name = name, .result = types::boolean, .body = is_ordered, .parameters = {{{"other"}}}, .detail = orders};
}

Variant from_parts(const Call& call) {
    return to_variant(waymark_amount_multiply(operand(call[0]), {1, call[1].integer()}));
}

Variant geometric_cost(const Call& call) {
    return to_variant(waymark_geometric_cost(operand(call[0]), operand(call[1]), call[2].integer(), call[3].integer()));
}

Variant max_affordable(const Call& call) {
    return waymark_max_affordable(own_amount(call), operand(call[0]), operand(call[1]), call[2].integer());
}

/// A result of the C API has 18 digits.
waymark_amount mantissa_of(waymark_amount amount) {
    return {amount.coefficient, is_valid(amount) ? -17 : amount.exponent};
}

constexpr Method amount_methods[]{
    {"of", types::object, [](const Call& call) { return to_variant(operand(call[0])); }, {{{"value"}}}, true},
    {"from_parts", types::object, from_parts, {{{"mantissa"}, {"exponent", types::integer}}}, true},
    {"add", types::object, binary<waymark_amount_add>, {{{"other"}}}},
    {"subtract", types::object, binary<waymark_amount_subtract>, {{{"other"}}}},
    {"multiply", types::object, binary<waymark_amount_multiply>, {{{"other"}}}},
    {"divide", types::object, binary<waymark_amount_divide>, {{{"other"}}}},
    {"floor", types::object, unary<waymark_amount_floor>},
    {"ceil", types::object, unary<waymark_amount_ceil>},
    {"pow", types::object, binary<waymark_amount_pow_amount>, {{{"power"}}}},
    {"sqrt", types::object, unary<waymark_amount_sqrt>},
    {"log10", types::object, unary<waymark_amount_log10>},
    {"geometric_cost",
     types::object,
     geometric_cost,
     {{{"first"}, {"ratio"}, {"owned", types::integer}, {"count", types::integer, Parameter::Default::one}}},
     true},
    {"max_affordable", types::integer, max_affordable, {{{"first"}, {"ratio"}, {"owned", types::integer}}}},
    {"compare",
     types::integer,
     [](const Call& call) { return Variant(waymark_amount_compare(own_amount(call), operand(call[0]))); },
     {{{"other"}}}},
    comparison("equals", "="),
    comparison("is_at_least", ">="),
    comparison("is_above", ">"),
    comparison("is_at_most", "<="),
    comparison("is_below", "<"),
    {"is_valid", types::boolean, [](const Call& call) { return Variant(is_valid(own_amount(call))); }},
    {"to_float", types::real, [](const Call& call) { return Variant(waymark_amount_to_double(own_amount(call))); }},
    {"get_mantissa", types::real,
     [](const Call& call) { return Variant(waymark_amount_to_double(mantissa_of(own_amount(call)))); }},
    {"get_exponent", types::integer,
     [](const Call& call) { return Variant(own_amount(call).coefficient == 0 ? 0 : own_amount(call).exponent + 17); }},
    {"display", types::string, [](const Call& call) { return spell(own_amount(call), WAYMARK_STYLE_SHORT_DOWN); }},
    {"display_price", types::string, [](const Call& call) { return spell(own_amount(call), WAYMARK_STYLE_SHORT_UP); }},
};

void amount_to_string(void* instance, GDExtensionBool* valid, void* text) {
    spell(static_cast<AmountInstance*>(static_cast<Instance*>(instance))->value, WAYMARK_STYLE_EXACT)
        .store(types::string, text);
    *valid = 1;
}

}  // namespace

constinit const Class amount_class{.name = "WaymarkAmount",
                                   .parent = "RefCounted",
                                   .make = []() -> Instance* { return new AmountInstance; },
                                   .methods = amount_methods,
                                   .to_string = amount_to_string};

waymark_code read_amount(const Variant& value, waymark_amount& amount) {
    switch (value.type()) {
        case types::integer: amount = {value.integer(), 0}; return WAYMARK_OK;
        case types::real: amount = waymark_amount_from_double(value.real()); return WAYMARK_OK;
        case types::object:
            if (const Instance* instance = instance_of(value, amount_class)) {
                amount = static_cast<const AmountInstance*>(instance)->value;
                return WAYMARK_OK;
            }
            // Another class's text may be rounded.
            return waymark_amount_parse("<an object that is no WaymarkAmount>", &amount);
        default: return waymark_amount_parse(value.text().c_str(), &amount);
    }
}

Variant to_variant(waymark_amount amount) {
    auto& made = static_cast<AmountInstance&>(instantiate(amount_class));
    made.value = waymark_amount_add(amount, {});  // This gives it the form of a result.
    return Variant::object(made.owner);
}

}  // namespace waymark::godot
