#include "projections/text/packed_value.hpp"

#include <boost/algorithm/hex.hpp>

#include "events/amount_parts.hpp"
#include "projections/text/godot_bytes.hpp"
#include "projections/text/parse.hpp"

namespace waymark::detail {

std::string_view name_of_encoding(Encoding encoding) {
    for (const auto& [known, name] : encodings) {
        if (known == encoding) return name;
    }
    return {};
}

std::string to_hexadecimal(std::string_view bytes) { return boost::algorithm::hex_lower(std::string(bytes)); }

std::optional<std::string> from_hexadecimal(std::string_view digits) try {
    return boost::algorithm::unhex(std::string(digits));
} catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
}

std::string stored_form(Encoding encoding, std::string_view bytes) {
    return std::string(1, static_cast<char>(encoding)).append(bytes);
}

std::optional<Packed> from_stored_form(std::string_view stored) {
    if (stored.empty() || name_of_encoding(static_cast<Encoding>(stored.front())).empty()) return std::nullopt;
    return Packed{static_cast<Encoding>(stored.front()), std::string(stored.substr(1))};
}

std::string json_view(const Packed& packed) {
    if (packed.encoding == Encoding::json) {
        if (auto json = canonical_json(packed.bytes)) return std::move(*json);
    } else if (packed.encoding == Encoding::godot) {
        if (auto json = godot_bytes_as_json(packed.bytes)) return std::move(*json);
    }
    return R"({"$bytes":")" + to_hexadecimal(packed.bytes) + "\"}";
}

std::optional<Amount> number_in(const Packed& packed) {
    // A bound keeps large values from being parsed. It has room for every integer below 1e400, written out.
    constexpr std::size_t longest_number = 512;
    if (packed.encoding == Encoding::bytes || packed.bytes.size() > longest_number) return std::nullopt;
    const auto view = parse_json(json_view(packed));
    if (!view) return std::nullopt;
    const bool is_tagged = view->children.size() == 1 && view->children.front().key.starts_with('$') &&
                           view->children.front().key != "$bytes";
    if (!is_tagged && !view->is(Node::Type::number)) return std::nullopt;
    const std::string& text = is_tagged ? view->children.front().text : view->text;
    if (text == "Infinity" || text == "-Infinity") {
        const Amount largest =
            Amount(AmountParts::ceiling - 1).scaled(AmountParts::max_magnitude - AmountParts::digits);
        return text == "Infinity" ? largest : -largest;
    }
    const auto number = Amount::parse(text);
    return number ? std::optional(*number) : std::nullopt;
}

}  // namespace waymark::detail
