#include "tests/fuzz/fuzzer.hpp"

namespace waymark::test {
namespace {

void check_spelling(Amount amount) {
    (void)amount.display(Round::up);
    (void)amount.to_double();
    (void)amount.to_integer();
    if (!amount.valid()) return;
    const auto again = Amount::parse(amount.to_string());
    expect(again && *again == amount, "an amount reads back exactly");
}

}  // namespace

void fuzz(std::string_view input) {
    const std::size_t space = input.find(' ');
    const auto left = Amount::parse(input.substr(0, space));
    if (!left) return;
    check_spelling(*left);
    const auto right = Amount::parse(input.substr(space + 1));
    if (!right) return;
    expect(*left + *right == *right + *left && *left * *right == *right * *left, "the order of operands is no matter");
    const std::int64_t power = right->to_integer().value_or(2);
    for (const Amount result : {*left + *right, *left - *right, *left * *right, *left / *right, left->pow(power),
                                left->scaled(power), left->floor(), left->ceil()}) {
        check_spelling(result);
    }
}

}  // namespace waymark::test
