#pragma once

#include <string>
#include <string_view>

namespace waymark::detail {

/// Turns bytes, arriving in pieces of any size, into UTF-8 with LF line ends and no leading byte-order mark.
/// UTF-16 and UTF-32 are known by their mark or by the zero bytes of an ASCII first character.
/// What cannot be decoded comes out as invalid UTF-8, so that the reader can name its line.
class TextDecoder {
public:
    /// Appends to `out` all that `bytes` completes.
    void feed(std::string_view bytes, std::string& out);
    /// Appends what was held back, at the end of the input.
    void finish(std::string& out);

private:
    void detect_encoding();
    void decode(std::string_view bytes, std::string& out);
    void put_narrow(std::string_view bytes, std::string& out);
    void put_unit(char32_t unit, std::string& out);

    std::string held_;
    std::size_t unit_bytes_ = 0;  ///< 0 until the encoding is known.
    bool big_endian_ = false;
    bool after_return_ = false;
    char32_t high_surrogate_ = 0;
};

}  // namespace waymark::detail
