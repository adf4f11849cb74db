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

waymark_code waymark_amount_parse(const char* text, waymark_amount* result) {
    return guarded([&] {
        required(result, "result") = {0, WAYMARK_INVALID_EXPONENT};
        *result = to_c(unwrap(Amount::parse(text_of(text, "text"))));
        return Status{};
    });
}

size_t waymark_amount_text(waymark_amount amount, waymark_style style, char* buffer, size_t size) {
    write_text({}, buffer, size);
    return value_or_zero([&] {
        const Amount value = from_c(amount);
        const auto chosen = constant_of<Style>(style, WAYMARK_STYLE_SHORT_UP + 1, "style");
        if (chosen == WAYMARK_STYLE_EXACT) return write_text(value.to_string(), buffer, size);
        return write_text(value.display(chosen == WAYMARK_STYLE_SHORT_UP ? Round::up : Round::down), buffer, size);
    });
}
