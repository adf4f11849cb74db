#include "events/codec/column.hpp"

#include <zstd.h>

#include "events/codec/failure.hpp"

namespace waymark::detail {
namespace {

constexpr char plain = 0;
constexpr char compressed = 1;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t smallest_worth_trying = 65536;  // Seeds with plain columns are the easier to mutate.
#else
constexpr std::size_t smallest_worth_trying = 64;
#endif

template <class Context>
std::shared_ptr<Context> own(Context* context, std::size_t (*release)(Context*)) {
    if (context == nullptr) throw std::bad_alloc();
    return {context, release};
}

std::shared_ptr<ZSTD_CCtx> make_compressor() {
    auto context = own(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    // Columns of a few values in random order are full of short repeats, which save nothing and are slow to read.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, 10);
    return context;
}

}  // namespace

std::string_view ColumnPacker::pack(std::string_view content) {
    if (content.empty()) return {};
    if (content.size() >= smallest_worth_trying) {
        if (!context_) context_ = make_compressor();
        packed_.resize(1 + ZSTD_compressBound(content.size()));
        packed_[0] = compressed;
        const std::size_t size =
            ZSTD_compress2(context_.get(), &packed_[1], packed_.size() - 1, content.data(), content.size());
        if (ZSTD_isError(size) == 0 && size <= content.size() - content.size() / 8) return {packed_.data(), 1 + size};
    }
    return packed_.assign(1, plain).append(content);
}

void ColumnUnpacker::unpack(std::string_view column, std::size_t limit, std::string& content) {
    if (column.empty()) return content.clear();
    const char tag = column.front();
    column.remove_prefix(1);
    check_format(tag == plain || tag == compressed, "a column is packed in an unknown way");
    const auto size = tag == plain ? column.size() : ZSTD_getFrameContentSize(column.data(), column.size());
    check_format(size <= limit, "a column would unpack to more than its limit");
    if (tag == plain) {
        content.assign(column);
        return;
    }
    if (!context_) context_ = own(ZSTD_createDCtx(), ZSTD_freeDCtx);
    content.resize(size);
    check_format(ZSTD_decompressDCtx(context_.get(), content.data(), size, column.data(), column.size()) == size,
                 "a column cannot be decompressed");
}

}  // namespace waymark::detail
