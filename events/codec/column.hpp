#pragma once

#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace waymark::detail {

/// Stores bytes behind a tag, compressed if that saves enough to be worth the time of reading them back.
class ColumnPacker {
public:
    /// Valid until the next call.
    [[nodiscard]] std::string_view pack(std::string_view content);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
    std::string packed_;
};

class ColumnUnpacker {
public:
    /// Throws `Failure` if the column is malformed, or before unpacking more than `limit` bytes.
    void unpack(std::string_view column, std::size_t limit, std::string& content);

private:
    std::shared_ptr<ZSTD_DCtx_s> context_;
};

}  // namespace waymark::detail
