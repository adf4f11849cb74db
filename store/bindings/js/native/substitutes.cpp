// The linker takes these in place of the libraries' own, which would bring in code that the module has no use for.
#include <charconv>

#include "events/paths.hpp"
#include "events/web_host.hpp"
#include "projections/text/text_file.hpp"
#include "store/platform/disk.hpp"

namespace waymark::detail {

/// Only the host has files.
Result<std::string> read_text_file(const std::filesystem::path& file, Undecodable undecodable) {
    const auto bytes = guarded([&] {
        const auto opened = system_disk().open(file, Access::read);
        return opened->read(0, static_cast<std::size_t>(opened->size()));
    });
    return bytes ? decode_text(*bytes, utf8_of(file), undecodable) : bytes;
}

}  // namespace waymark::detail

// `to_chars` with a fixed point has 100 KB of tables. Amounts ask only for the scientific form.
_LIBCPP_BEGIN_NAMESPACE_STD
to_chars_result __d2fixed_buffered_n(char* first, char* /*last*/, double /*value*/, uint32_t /*precision*/) {
    return {first, errc::value_too_large};
}
_LIBCPP_END_NAMESPACE_STD

WAYMARK_HOST(parse_number)(const char* text);

extern "C" {

/// Only `Amount::to_double` calls it.
double strtod(const char* text, char** /*end*/) { return host_parse_number(text); }

/// For the stack traces of Cap'n Proto's exceptions, which nothing shows.
char* __cxa_demangle(const char* /*name*/, char* /*buffer*/, size_t* /*size*/, int* status) {
    if (status != nullptr) *status = -2;
    return nullptr;
}

// Columns are compressed at level 1, in one call and without a dictionary, so these are never chosen.
size_t ZSTD_ldm_generateSequences(void*, void*, const void*, const void*, size_t) { __builtin_trap(); }
size_t ZSTD_ldm_blockCompress(void*, void*, void*, void*, int, const void*, size_t) { __builtin_trap(); }
size_t ZSTD_compressSuperBlock(void*, void*, size_t, const void*, size_t, unsigned) { __builtin_trap(); }
#define UNUSED(name) \
    size_t ZSTD_compressBlock_##name(void*, void*, void*, const void*, size_t) { __builtin_trap(); }
#define UNUSED_FAMILY(name) UNUSED(name) UNUSED(name##_dictMatchState) UNUSED(name##_extDict)
#define UNUSED_ROWS(name) UNUSED(name) UNUSED(name##_row)
#define UNUSED_LAZY(name) \
    UNUSED_ROWS(name)     \
    UNUSED_ROWS(name##_dictMatchState) UNUSED_ROWS(name##_extDict) UNUSED_ROWS(name##_dedicatedDictSearch)
// clang-format off
UNUSED(fast_dictMatchState) UNUSED(btultra2)
UNUSED_FAMILY(doubleFast) UNUSED_FAMILY(btlazy2) UNUSED_FAMILY(btopt) UNUSED_FAMILY(btultra)
UNUSED_LAZY(greedy) UNUSED_LAZY(lazy) UNUSED_LAZY(lazy2)
}
