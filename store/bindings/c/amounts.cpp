#include "events/amount_parts.hpp"
#include "store/bindings/c/boundary.hpp"

namespace waymark::detail::c {

Amount from_c(waymark_amount amount) noexcept {
    if (amount.exponent == WAYMARK_INVALID_EXPONENT) return AmountParts::invalid();
    return Amount(amount.coefficient).scaled(amount.exponent);
}

waymark_amount to_c(Amount amount) noexcept {
    if (!amount.valid()) return {0, WAYMARK_INVALID_EXPONENT};
    if (amount.is_zero()) return {};
    return {AmountParts::coefficient(amount), AmountParts::exponent(amount)};
}

}  // namespace waymark::detail::c

using namespace waymark;
using namespace waymark::detail::c;

waymark_code waymark_amount_parse(const char* text, waymark_amount* amount) {
    return guarded([&] {
        required(amount, "amount") = {0, WAYMARK_INVALID_EXPONENT};
        *amount = to_c(value_of(Amount::parse(text_of(text, "text"))));
        return Status{};
    });
}

waymark_amount waymark_amount_from_double(double value) {
    return value_or_zero([&] { return to_c(Amount(value)); });
}
waymark_amount waymark_amount_from_float(float value) {
    return value_or_zero([&] { return to_c(Amount(value)); });
}
double waymark_amount_to_double(waymark_amount amount) {
    return value_or_zero([&] { return from_c(amount).to_double(); });
}

size_t waymark_amount_text(waymark_amount amount, waymark_style style, char* buffer, size_t size) {
    write_text({}, buffer, size);
    return value_or_zero([&] {
        const Amount value = from_c(amount);
        const auto chosen = enum_of(style, WAYMARK_STYLE_SHORT_UP, "style");
        if (chosen == WAYMARK_STYLE_EXACT) return write_text(value.to_string(), buffer, size);
        return write_text(value.display(chosen == WAYMARK_STYLE_SHORT_UP ? Round::up : Round::down), buffer, size);
    });
}

waymark_amount waymark_amount_add(waymark_amount left, waymark_amount right) {
    return to_c(from_c(left) + from_c(right));
}
waymark_amount waymark_amount_subtract(waymark_amount left, waymark_amount right) {
    return to_c(from_c(left) - from_c(right));
}
waymark_amount waymark_amount_multiply(waymark_amount left, waymark_amount right) {
    return to_c(from_c(left) * from_c(right));
}
waymark_amount waymark_amount_divide(waymark_amount left, waymark_amount right) {
    return to_c(from_c(left) / from_c(right));
}
waymark_amount waymark_amount_pow(waymark_amount base, int64_t power) { return to_c(from_c(base).pow(power)); }

waymark_amount waymark_amount_pow_amount(waymark_amount base, waymark_amount power) {
    return value_or_zero([&] { return to_c(from_c(base).pow(from_c(power))); });
}

waymark_amount waymark_amount_sqrt(waymark_amount amount) {
    return value_or_zero([&] { return to_c(from_c(amount).sqrt()); });
}

waymark_amount waymark_amount_log10(waymark_amount amount) {
    return value_or_zero([&] { return to_c(from_c(amount).log10()); });
}

waymark_amount waymark_geometric_cost(waymark_amount first, waymark_amount ratio, int64_t owned, int64_t count) {
    return value_or_zero([&] { return to_c(geometric_cost(from_c(first), from_c(ratio), owned, count)); });
}

int64_t waymark_max_affordable(waymark_amount balance, waymark_amount first, waymark_amount ratio, int64_t owned) {
    return value_or_zero([&] { return max_affordable(from_c(balance), from_c(first), from_c(ratio), owned); });
}

waymark_amount waymark_amount_floor(waymark_amount amount) { return to_c(from_c(amount).floor()); }
waymark_amount waymark_amount_ceil(waymark_amount amount) { return to_c(from_c(amount).ceil()); }

int32_t waymark_amount_compare(waymark_amount left, waymark_amount right) {
    const auto order = from_c(left) <=> from_c(right);
    return static_cast<int32_t>(std::is_gt(order)) - static_cast<int32_t>(std::is_lt(order));
}
