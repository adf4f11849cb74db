#include "projections/text/decoder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "events/utf8.hpp"

namespace waymark::detail {
namespace {

using namespace std::string_view_literals;

constexpr char undecodable = '\xFF';
constexpr std::size_t longest_mark = 4;

struct Encoding {
    std::string_view mark;
    std::size_t unit_bytes;
    bool big_endian;
};

constexpr std::array<Encoding, 5> marked_encodings{{{"\xFF\xFE\0\0"sv, 4, false},
                                                    {"\0\0\xFE\xFF"sv, 4, true},
                                                    {"\xFF\xFE", 2, false},
                                                    {"\xFE\xFF", 2, true},
                                                    {"\xEF\xBB\xBF", 1, false}}};

/// Whether `start` is surely UTF-8 without a mark, so that a very short first line need not wait for more.
bool is_plain_start(std::string_view start) {
    return start.size() >= 2 && start[0] != 0 && start[1] != 0 && (start[0] & 0x80) == 0;
}

}  // namespace

void TextDecoder::feed(std::string_view bytes, std::string& out) {
    if (unit_bytes_ != 0) return decode(bytes, out);
    held_ += bytes;
    if (held_.size() < longest_mark && !is_plain_start(held_)) return;
    detect_encoding();
    decode(std::exchange(held_, {}), out);
}

void TextDecoder::finish(std::string& out) {
    if (unit_bytes_ == 0) {
        detect_encoding();
        decode(std::exchange(held_, {}), out);
    }
    if (!held_.empty() || high_surrogate_ != 0) out += undecodable;
    held_.clear();
    high_surrogate_ = 0;
}

void TextDecoder::detect_encoding() {
    for (const Encoding& encoding : marked_encodings) {
        if (!held_.starts_with(encoding.mark)) continue;
        held_.erase(0, encoding.mark.size());
        unit_bytes_ = encoding.unit_bytes;
        big_endian_ = encoding.big_endian;
        return;
    }
    const auto zeros = std::ranges::count(std::string_view(held_).substr(0, longest_mark), '\0');
    const bool half_zero = held_.size() >= 2 && (held_[0] == 0) != (held_[1] == 0);
    unit_bytes_ = zeros == 3 ? 4 : half_zero ? 2 : 1;
    big_endian_ = held_.starts_with('\0');
}

void TextDecoder::decode(std::string_view bytes, std::string& out) {
    if (unit_bytes_ == 1) return put_narrow(bytes, out);
    for (const char byte : bytes) {
        held_ += byte;
        if (held_.size() < unit_bytes_) continue;
        if (!big_endian_) std::ranges::reverse(held_);
        char32_t unit = 0;
        for (const char part : held_) unit = (unit << 8U) | static_cast<unsigned char>(part);
        held_.clear();
        put_unit(unit, out);
    }
}

void TextDecoder::put_narrow(std::string_view bytes, std::string& out) {
    while (!bytes.empty()) {
        if (after_return_ && bytes.front() == '\n') bytes.remove_prefix(1);
        const std::size_t end = bytes.find('\r');
        out += bytes.substr(0, end);
        after_return_ = end != std::string_view::npos;
        if (!after_return_) return;
        out += '\n';
        bytes.remove_prefix(end + 1);
    }
}

void TextDecoder::put_unit(char32_t unit, std::string& out) {
    const bool is_low = unit >= 0xDC00 && unit <= 0xDFFF;
    const char32_t high = std::exchange(high_surrogate_, 0);
    const bool after_return = std::exchange(after_return_, unit == '\r');
    if (high != 0 && is_low) return append_utf8(out, 0x10000 + ((high - 0xD800) << 10U) + (unit - 0xDC00));
    if (high != 0) out += undecodable;
    if (is_low || unit > 0x10FFFF) {
        out += undecodable;
    } else if (unit >= 0xD800 && unit <= 0xDBFF) {
        high_surrogate_ = unit;
    } else if (unit != '\n' || !after_return) {
        append_utf8(out, unit == '\r' ? U'\n' : unit);
    }
}

}  // namespace waymark::detail
