#include "projections/text/lines.hpp"

#include <rapidjson/encodedstream.h>

#include "events/limits.hpp"
#include "events/utf8.hpp"

namespace waymark::detail {
namespace {

/// A `ByteSource` as a RapidJSON byte stream, which gives zeros past its end.
struct ByteStream {
    using Ch = char;

    const ByteSource& source;
    std::vector<char> block = std::vector<char>(std::size_t{64} << 10U);
    std::size_t at = 0;
    std::size_t size = 0;
    Status status{};
    bool source_ended = false;
    bool past_end = false;

    void fill(std::size_t wanted) {
        if (at == size) at = size = 0;
        while (size < wanted && !source_ended) {
            const auto count = source(std::span(block).subspan(size));
            if (!count) status = count.error();
            source_ended = !count || *count == 0;
            if (count) size += *count;
        }
    }
    const char* Peek4() {
        fill(4);
        return size < 4 ? nullptr : block.data();
    }
    char Take() {
        if (at == size) fill(1);
        past_end = at == size;
        return past_end ? '\0' : block[at++];
    }
};

}  // namespace

Status read_lines(const ByteSource& source, const std::function<bool(std::string_view)>& visit) {
    using namespace waymark_rapidjson;
    constexpr char undecodable = '\xFF';
    ByteStream bytes{source};
    // RapidJSON needs a mark or two ASCII characters, but the second of a TOML comment may be any.
    const char* start = bytes.Peek4();
    const bool narrow = start == nullptr || (start[0] != 0 && start[1] != 0);
    AutoUTFInputStream<unsigned, ByteStream> in(bytes, narrow ? kUTF8 : start[0] == 0 ? kUTF16BE : kUTF16LE);

    std::string line;
    while (!bytes.past_end) {
        unsigned character = in.Peek();
        if (character == '\n' || character == '\r') {
            if (!visit(line)) return {};
            line.clear();
            if (in.Take() == '\r' && in.Peek() == '\n') in.Take();
        } else if (line.size() > limits::text_file_bytes) {
            in.Take();
        } else if (in.GetType() == kUTF8) {
            line += static_cast<char>(in.Take());
        } else if (AutoUTF<unsigned>::Decode(in, &character)) {
            append_utf8(line, character);
        } else {
            line += undecodable;
        }
    }
    if (in.Peek() != 0) line += undecodable;
    if (bytes.status) visit(line);
    return bytes.status;
}

}  // namespace waymark::detail
