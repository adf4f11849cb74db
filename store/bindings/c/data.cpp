#include <charconv>

#include "store/bindings/c/boundary.hpp"

using namespace waymark;
using namespace waymark::detail::c;
using detail::Node;

const waymark_data* waymark_data_get(const waymark_data* data, const char* key) {
    if (key == nullptr || !node_of(data).is(Node::Type::object)) return nullptr;
    const Node& member = node_of(data)[key];
    return member.is(Node::Type::null) ? nullptr : to_c(&member);
}

int64_t waymark_data_integer(const waymark_data* data) {
    // An amount would round a 19th digit.
    const std::string& text = node_of(data).text;
    std::int64_t whole = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (failure == std::errc{} && end == text.data() + text.size()) return whole;
    return from_c(waymark_data_amount(data)).to_integer().value_or(0);
}

waymark_amount waymark_data_amount(const waymark_data* data) {
    return value_or_zero([&] {
        if (node_of(data).is_true()) return to_c(Amount(1));
        const auto amount = Amount::parse(node_of(data).text);
        return to_c(amount ? *amount : Amount{});
    });
}

size_t waymark_data_json(const waymark_data* data, char* buffer, size_t size) {
    write_text({}, buffer, size);
    return value_or_zero([&] { return write_text(to_json(node_of(data)), buffer, size); });
}
