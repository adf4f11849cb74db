#include "store/bindings/godot/native/amount.hpp"

#include <atomic>
#include <limits>

#include "events/amount_parts.hpp"
#include "store/bindings/c/boundary.hpp"

namespace waymark::godot {
namespace {

using detail::AmountParts;

struct AmountInstance : Instance {
    Amount value;
};

/// In the order of `Notation`.
constexpr std::array notation_names{"NOTATION_STANDARD", "NOTATION_SUFFIXES", "NOTATION_LETTERS", "NOTATION_SCIENTIFIC",
                                    "NOTATION_ENGINEERING"};
std::atomic<Notation> chosen_notation = Notation::standard;

Amount own(const Call& call) { return static_cast<AmountInstance*>(call.instance)->value; }

/// Invalid if it cannot be read.
Amount operand(const Call& call, std::size_t index = 0) {
    const Result<Amount> amount = read_amount(call[index]);
    return amount ? *amount : AmountParts::invalid();
}

/// `detail` lists the orders that pass. As with NaN, none does if either side is invalid.
Variant is_ordered(const Call& call) {
    const Amount other = operand(call);
    const char order = own(call) < other ? '<' : own(call) == other ? '=' : '>';
    return own(call).valid() && other.valid() &&
           std::string_view(static_cast<const char*>(call.method.detail)).find(order) != std::string_view::npos;
}

Method comparison(const char* name, const char* orders, const char* help) {
    return {name, types::boolean, is_ordered, {{{"other"}}}, help, false, false, orders};
}

Variant to_int(const Call& call) {
    using Limits = std::numeric_limits<std::int64_t>;
    const Amount whole = own(call).is_negative() ? own(call).ceil() : own(call).floor();
    return whole.to_integer().value_or(!whole.valid() ? 0 : whole.is_negative() ? Limits::min() : Limits::max());
}

std::int64_t exponent_of(Amount amount) {
    return amount.is_zero() || !amount.valid() ? 0 : AmountParts::exponent(amount) + AmountParts::digits - 1;
}

/// The one that was chosen, unless the value is one of the constants.
Notation notation_of(const Variant& value) {
    const bool is_known =
        value.type() == types::integer && value.integer() >= 0 && value.integer() < std::ssize(notation_names);
    return is_known ? static_cast<Notation>(value.integer()) : chosen_notation.load();
}

template <Round direction>
Variant display(const Call& call) {
    return std::string_view(own(call).display(direction, notation_of(call[0])));
}

Variant set_notation(const Call& call) {
    chosen_notation = notation_of(call[0]);
    return {};
}

#define WAYMARK_BODY(...) []([[maybe_unused]] const Call& call) -> Variant { return __VA_ARGS__; }

std::vector<Method> amount_methods() {
    using namespace types;
    const Parameter other{"other"};
    const Parameter notation{"notation", nil, Parameter::Default::empty};
    return {
        {"of",
         object,
         WAYMARK_BODY(to_variant(operand(call))),
         {{{"value"}}},
         "From an [int], a [float] or a [String]. What cannot be read gives an amount that is not valid.",
         true},
        {"from_parts",
         object,
         WAYMARK_BODY(to_variant(operand(call).scaled(call[1].integer()))),
         {{{"mantissa"}, {"exponent", integer}}},
         "The mantissa times ten to the exponent.",
         true},
        {"add", object, WAYMARK_BODY(to_variant(own(call) + operand(call))), {other}, "The sum."},
        {"subtract", object, WAYMARK_BODY(to_variant(own(call) - operand(call))), {other}, "The difference."},
        {"multiply", object, WAYMARK_BODY(to_variant(own(call) * operand(call))), {other}, "The product."},
        {"divide",
         object,
         WAYMARK_BODY(to_variant(own(call) / operand(call))),
         {other},
         "The quotient. Dividing by zero gives an amount that is not valid."},
        {"floor", object, WAYMARK_BODY(to_variant(own(call).floor())), {}, "Rounded down to a whole amount."},
        {"ceil", object, WAYMARK_BODY(to_variant(own(call).ceil())), {}, "Rounded up to a whole amount."},
        {"pow",
         object,
         WAYMARK_BODY(to_variant(own(call).pow(operand(call)))),
         {{{"power"}}},
         "To a power, which may be a fraction."},
        {"sqrt", object, WAYMARK_BODY(to_variant(own(call).sqrt())), {}, "The square root."},
        {"log10", object, WAYMARK_BODY(to_variant(own(call).log10())), {}, "The logarithm to base ten."},
        {"geometric_cost",
         object,
         WAYMARK_BODY(
             to_variant(geometric_cost(operand(call), operand(call, 1), call[2].integer(), call[3].integer()))),
         {{{"first"}, {"ratio"}, {"owned", integer}, {"count", integer, Parameter::Default::one}}},
         "What [param count] more cost together, if the first ever costs [param first] and each costs [param ratio] "
         "times the one before.",
         true},
        {"max_affordable",
         integer,
         WAYMARK_BODY(max_affordable(own(call), operand(call), operand(call, 1), call[2].integer())),
         {{{"first"}, {"ratio"}, {"owned", integer}}},
         "The largest count whose [method geometric_cost] this amount covers."},
        {"compare",
         integer,
         WAYMARK_BODY(own(call) < operand(call)    ? -1
                      : own(call) == operand(call) ? 0
                                                   : 1),
         {other},
         "-1, 0 or 1. An amount that is not valid is above every other."},
        comparison("equals", "=", "Use this, since [code]==[/code] compares objects."),
        comparison("is_at_least", ">=", "Whether this is as much or more."),
        comparison("is_above", ">", "Whether this is more."),
        comparison("is_at_most", "<=", "Whether this is as much or less."),
        comparison("is_below", "<", "Whether this is less."),
        {"is_valid",
         boolean,
         WAYMARK_BODY(own(call).valid()),
         {},
         "False after an overflow, a division by zero or unreadable text. That spreads through arithmetic, and every "
         "action refuses it."},
        {"to_float", real, WAYMARK_BODY(own(call).to_double()), {}, "The nearest [float], or infinity past 1e308."},
        {"to_int", integer, to_int, {}, "Without its fraction. Past the range of an [int], the nearest that there is."},
        {"get_mantissa",
         real,
         WAYMARK_BODY(own(call).scaled(-exponent_of(own(call))).to_double()),
         {},
         "1.5 of 1.5e400."},
        {"get_exponent", integer, WAYMARK_BODY(exponent_of(own(call))), {}, "400 of 1.5e400."},
        {"display",
         string,
         display<Round::down>,
         {notation},
         "Three digits for players, such as [code]1.23K[/code], rounded down as a balance should be. Without a "
         "[param notation], that of [method set_notation]."},
        {"display_price",
         string,
         display<Round::up>,
         {notation},
         "As [method display], but rounded up, so that what looks affordable is."},
        {"set_notation",
         nil,
         set_notation,
         {{{"notation", integer}}},
         "Chooses how every amount is displayed: [code]NOTATION_STANDARD[/code] (45.6K, 1.2e34), "
         "[code]NOTATION_SUFFIXES[/code] (12Dc), [code]NOTATION_LETTERS[/code] (12ag), "
         "[code]NOTATION_SCIENTIFIC[/code] (4.56e4) or [code]NOTATION_ENGINEERING[/code] (45.6e3).",
         true},
    };
}

#undef WAYMARK_BODY

void amount_to_string(void* instance, GDExtensionBool* valid, void* text) {
    const Amount amount = static_cast<AmountInstance*>(static_cast<Instance*>(instance))->value;
    Variant(std::string_view(amount.to_string())).store(types::string, text);
    *valid = 1;
}

}  // namespace

constinit const Class amount_class{
    .name = "WaymarkAmount",
    .parent = "RefCounted",
    .make = []() -> Instance* { return new AmountInstance; },
    .list_methods = amount_methods,
    .brief = "A decimal number of 18 digits, which can pass 1e308.",
    .help =
        "It never changes: each operation gives a new one, with the same digits on every machine. Wherever one is "
        "taken, so is an [int], a [float] or a [String] such as [code]\"1.5e400\"[/code]. [code]str(amount)[/code] "
        "is its exact text.",
    .enumeration = "Notation",
    .constants = notation_names,
    .to_string = amount_to_string};

Result<Amount> read_amount(const Variant& value) {
    switch (value.type()) {
        case types::integer: return Amount(value.integer());
        case types::real: return Amount(value.real());
        case types::object:
            if (const Instance* instance = instance_of(value, amount_class))
                return static_cast<const AmountInstance*>(instance)->value;
            // Another class's text may be rounded.
            return Error{ErrorCode::invalid_input, "an object that is no WaymarkAmount is not an amount"};
        default: return Amount::parse(value.text());
    }
}

Variant to_variant(Amount amount) {
    auto& made = static_cast<AmountInstance&>(instantiate(amount_class));
    made.value = amount;
    return Variant::object(made.owner);
}

Variant to_variant(waymark_amount amount) { return to_variant(detail::c::from_c(amount)); }

Variant to_variant_if_valid(waymark_amount amount) {
    return amount.exponent != WAYMARK_INVALID_EXPONENT ? to_variant(amount) : Variant();
}

}  // namespace waymark::godot
