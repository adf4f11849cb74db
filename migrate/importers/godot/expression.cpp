#include "migrate/importers/godot/expression.hpp"

#include <charconv>
#include <waymark/result.hpp>

#include "events/limits.hpp"

namespace waymark::detail::godot {
namespace {

using Type = Variant::Type;
using Outcome = std::optional<Variant>;

bool is_float(const Variant& number) { return number.text.find_first_of(".eE") != std::string::npos; }

std::optional<Amount> amount_of(const Outcome& value) {
    if (!value || !value->is(Type::number)) return std::nullopt;
    const auto amount = Amount::parse(value->text);
    return amount ? std::optional(*amount) : std::nullopt;
}

/// An int drops its fraction.
Outcome number(Amount amount, bool as_float) {
    if (!amount.valid()) return std::nullopt;
    if (!as_float) amount = amount.is_negative() ? amount.ceil() : amount.floor();
    Variant value{Type::number, amount.to_string()};
    if (as_float && !is_float(value)) value.text += ".0";
    return value;
}

Outcome number_literal(std::string text) {
    std::erase(text, '_');
    const int radix = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : 10;
    if (radix == 10) return Variant{Type::number, std::move(text)};
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(text.data() + 2, text.data() + text.size(), value, radix);
    return failure == std::errc{} && end == text.data() + text.size() ? number(value, false) : std::nullopt;
}

/// `operation` is one of + - * / and ^ for a whole power.
Outcome arithmetic(const Outcome& left, char operation, const Outcome& right) {
    const auto a = amount_of(left);
    const auto b = amount_of(right);
    if (!a || !b) return std::nullopt;
    const bool as_float = is_float(*left) || is_float(*right);
    switch (operation) {
        case '+': return number(*a + *b, as_float);
        case '-': return number(*a - *b, as_float);
        case '*': return number(*a * *b, as_float);
        case '/': return number(*a / *b, as_float);
        default: return b->to_integer() ? number(a->pow(*b->to_integer()), as_float) : std::nullopt;
    }
}

Outcome call(std::string_view function, std::vector<Variant> arguments) {
    if (function == "pow" && arguments.size() == 2)
        return arithmetic(converted(arguments[0], "float"), '^', arguments[1]);
    if (arguments.size() != 1) return std::nullopt;
    if (function == "preload" || function == "load") return Variant{Type::call, "preload", std::move(arguments)};
    if (function == "int" || function == "float" || function == "String" || function == "StringName")
        return converted(std::move(arguments[0]), function);
    return std::nullopt;
}

class Evaluator {
public:
    Evaluator(std::string_view expression, const ConstantLookup& lookup) : in_(expression, '#'), lookup_(lookup) {}

    Outcome run() {
        Outcome value = sum();
        if (value && in_.take("as ")) value = converted(std::move(*value), in_.take_word());
        return in_.peek() == '\0' ? value : std::nullopt;
    }

private:
    Outcome chain(std::string_view operations, Outcome (Evaluator::*operand)()) {
        Outcome value = (this->*operand)();
        while (value && operations.find(in_.peek()) != std::string_view::npos) {
            const char operation = in_.advance(1).front();
            value = arithmetic(value, operation, (this->*operand)());
        }
        return value;
    }

    Outcome sum() { return chain("+-", &Evaluator::product); }
    Outcome product() { return chain("*/", &Evaluator::signed_power); }

    Outcome signed_power() {
        if (depth_ >= limits::nesting) return std::nullopt;
        ++depth_;
        Outcome value = in_.take("-") ? arithmetic(number(0, false), '-', signed_power()) : primary();
        while (value && in_.take("**")) value = arithmetic(value, '^', primary());
        --depth_;
        return value;
    }

    Outcome primary() {
        in_.take("+");
        if (in_.at_number()) return number_literal(std::string(in_.take_number()));
        if (in_.at_string()) {
            auto text = in_.take_string();
            return text ? Outcome({Type::string, std::move(*text)}) : std::nullopt;
        }
        if (in_.take("[")) return list("]");
        if (!in_.take("(")) return named(in_.take_word());
        Outcome value = sum();
        return in_.take(")") ? value : std::nullopt;
    }

    Outcome named(std::string_view word) {
        if (word == "null") return Variant{};
        if (word == "true" || word == "false") return Variant{Type::boolean, std::string(word)};
        if (in_.take(".")) return lookup_(word, in_.take_word());
        if (!in_.take("(")) return lookup_("", word);
        Outcome arguments = list(")");
        return arguments ? call(word, std::move(arguments->items)) : std::nullopt;
    }

    Outcome list(std::string_view closer) {
        Variant values{Type::list};
        while (!in_.take(closer)) {
            Outcome value = sum();
            if (!value || (!in_.take(",") && in_.peek() != closer.front())) return std::nullopt;
            values.items.push_back(std::move(*value));
        }
        return values;
    }

    Scanner in_;
    const ConstantLookup& lookup_;
    int depth_ = 0;
};

}  // namespace

std::optional<Variant> evaluate(std::string_view expression, const ConstantLookup& lookup) {
    return Evaluator(expression, lookup).run();
}

Variant converted(Variant value, std::string_view type) {
    const auto amount = amount_of(value);
    return amount && (type == "int" || type == "float") ? *number(*amount, type == "float") : std::move(value);
}

}  // namespace waymark::detail::godot
