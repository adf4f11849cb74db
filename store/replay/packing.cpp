#include "store/replay/packing.hpp"

#include <zstd.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cstdlib>
#include <new>
#include <utility>
#include <waymark/result.hpp>

#include "events/amount_parts.hpp"
#include "projections/text/canonical.hpp"

namespace waymark::replay {

using namespace detail;

void Column::add_step(std::int64_t number) { add(number - std::exchange(last_, number)); }

Node Column::to_node() const { return verbatim_json("[" + text_ + "]"); }

std::size_t Parts::add(const Node& value) {
    namespace iterators = boost::archive::iterators;
    using Base64 = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    const std::string json = to_json(value);
    std::string packed(ZSTD_compressBound(json.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), json.data(), json.size(), 3);
    // With room for the worst case, only memory can be lacking.
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    html_.append(R"(<script type="text/plain">)")
        .append(Base64(packed.data()), Base64(packed.data() + size))
        .append("</script>\n");
    return count_++;
}

Node Parts::add_list(const std::vector<Node>& entries) {
    constexpr std::size_t part_bytes = 50'000;
    Node parts = Node::array();
    for (std::size_t next = 0; next < entries.size();) {
        const std::size_t first = next;
        Column part;
        while (next < entries.size() && part.bytes() < part_bytes) part.add(to_json(entries[next++]));
        parts.push(Node::object({{"first", first}, {"part", add(part.to_node())}}));
    }
    return parts;
}

void Phrase::add_numbers_in(std::string_view more) {
    while (!more.empty()) {
        const std::string_view word = more.substr(0, std::max<std::size_t>(1, more.find_first_of(" ,;)]}")));
        more.remove_prefix(word.size());
        const auto number = Amount::parse(word);
        text += number && number->to_string() == word ? spell(*number) : std::string(word);
    }
}

std::optional<std::int64_t> difference(Amount before, Amount step, Amount now) {
    constexpr std::int64_t largest = 5000;
    const std::int64_t exponent = AmountParts::exponent(before);
    if (before.is_zero() || step.is_zero() || AmountParts::exponent(now) != exponent) return std::nullopt;
    const std::int64_t shift = std::min<std::int64_t>(exponent - AmountParts::exponent(step), AmountParts::digits);
    if (shift < 0) return std::nullopt;
    const std::int64_t scaled = AmountParts::coefficient(step) / static_cast<std::int64_t>(powers_of_ten.at(shift));
    const std::int64_t change = AmountParts::coefficient(now) - AmountParts::coefficient(before);
    if (std::abs(change - scaled) < largest) return (change - scaled) * 2;
    if (std::abs(change + scaled) < largest) return (change + scaled) * 2 + 1;
    return std::nullopt;
}

Node pieces_of(std::string_view text, std::size_t gaps) {
    Node pieces = Node::array();
    for (std::size_t i = 0; i < gaps; ++i) {
        const std::size_t end = std::min(text.find(Phrase::gap), text.size());
        pieces.push(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    pieces.push(text);
    return pieces;
}

}  // namespace waymark::replay
