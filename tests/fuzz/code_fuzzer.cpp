#include <zstd.h>

#include "events/codec/code_text.hpp"
#include "store/log/code.hpp"
#include "store/recovery/recovery.hpp"
#include "tests/fuzz/fuzzer.hpp"

/// The input is tried as the text of a code, and as what a code unpacks to.
void waymark::test::fuzz(std::string_view input) {
    using namespace detail;
    std::string packed(ZSTD_compressBound(input.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), input.data(), input.size(), 1));
    for (const std::string& text : {std::string(input), code_text(packed)}) {
        (void)guarded([&] {
            const StoredHistory history(decode_code(text, nullptr));
            use(check_history(history).state);
            (void)compare_histories(history, history);
            (void)encode_code(history);
        });
    }
}
