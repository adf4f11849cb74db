#pragma once

#include <charconv>

// With string streams, toml++ would bring every locale facet into a WebAssembly module.
#define TOML_INT_CHARCONV 1
#define TOML_FLOAT_CHARCONV 1

/// libc++ lacks this. The parser is given no fractions to read: see toml_shield.hpp.
namespace std {
inline from_chars_result from_chars(const char* first, const char* /*last*/, double& /*value*/) {
    return {first, errc::invalid_argument};
}
}  // namespace std
