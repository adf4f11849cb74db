#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <string_view>

#include "events/codec/failure.hpp"

namespace waymark::detail {

static_assert(std::endian::native == std::endian::little,
              "saves are little-endian, and numbers are copied as they are");

template <class Number>
Number load(const char* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

template <class Number>
void store(char* bytes, Number number) {
    std::memcpy(bytes, &number, sizeof number);
}

/// Seven bits a byte, lowest first. The top bit says that more follow. Returns the end of what it wrote.
template <class Output>
Output write_varint(Output out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) *out++ = static_cast<char>(number | 0x80U);
    *out++ = static_cast<char>(number);
    return out;
}
inline void put_varint(std::string& out, std::uint64_t number) { write_varint(std::back_inserter(out), number); }

/// Maps 0, -1, 1, -2 to 0, 1, 2, 3.
inline std::uint64_t zigzag(std::int64_t number) {
    return (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63);
}
inline std::uint64_t unzigzag(std::uint64_t number) { return (number >> 1U) ^ (0 - (number & 1U)); }

/// Reads forwards, and fails as `damaged` rather than pass the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    [[nodiscard]] bool done() const { return next_ == end_; }

    [[gnu::always_inline]] std::uint64_t varint() {
        std::uint64_t number = byte();
        if (number < 0x80) [[likely]] {
            return number;
        }
        number &= 0x7FU;
        for (unsigned shift = 7;; shift += 7) {
            check_format(shift < 64, "a number in a chunk is too long");
            const std::uint64_t part = byte();
            number |= (part & 0x7FU) << shift;
            if (part < 0x80) return number;
        }
    }

    std::string_view take(std::uint64_t size) {
        check_format(size <= static_cast<std::uint64_t>(end_ - next_), "a column of a chunk is too short");
        return {std::exchange(next_, next_ + size), static_cast<std::size_t>(size)};
    }

private:
    [[gnu::always_inline]] std::uint8_t byte() {
        check_format(next_ != end_, "a column of a chunk is too short");
        return static_cast<std::uint8_t>(*next_++);
    }

    const char* next_;
    const char* end_;
};

}  // namespace waymark::detail
