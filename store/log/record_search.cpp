#include "store/log/record_search.hpp"

#include <algorithm>

#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t window_bytes = std::size_t{32} << 10U;

}  // namespace

void each_intact_record(const File& file, std::uint64_t from, std::uint64_t until,
                        const std::function<bool(std::uint64_t, std::string_view)>& visit) {
    const std::uint64_t size = std::min(file.size(), limits::file_bytes);
    until = std::min(until, size);
    // A file full of false frames must not make this read it over and over.
    std::uint64_t may_read = 8 * std::min<std::uint64_t>(size, until - std::min(from, until) + limits::record_bytes);
    for (std::uint64_t start = from; start < until;) {
        const std::string window = read_around_faults(file, start, window_bytes + Frame::bytes);
        const std::uint64_t starts = std::min<std::uint64_t>(window_bytes, until - start);
        std::uint64_t next = 0;
        for (std::size_t at = 0; (at = window.find(Frame::mark, next)) < starts;) {
            next = at + 1;
            const auto frame = peek_frame(std::string_view(window).substr(at));
            if (!frame || frame->size > may_read || start + at + frame->size > size) continue;
            const std::string record = at + frame->size <= window.size()
                                           ? window.substr(at, frame->size)
                                           : read_around_faults(file, start + at, frame->size);
            may_read -= frame->size;
            if (!is_intact(record)) continue;
            if (!visit(start + at, record)) return;
            next = at + frame->size;
        }
        start += std::max<std::uint64_t>(next, window_bytes);
    }
}

std::optional<Head> final_head(const File& file) {
    const std::string end = read_end(file, head_record_bytes);
    for (auto at = end.find(Frame::mark); at != std::string::npos; at = end.find(Frame::mark, at + 1)) {
        const std::string_view record = std::string_view(end).substr(at);
        if (!is_intact(record)) continue;
        if (auto head = guarded([&] { return decode_head(record); })) return *head;
    }
    return std::nullopt;
}

Split split_after(const File& file, Seq seq, std::uint64_t size) {
    Split split{.next = size};
    // Returns whether the record lies before the split.
    const auto note = [&](std::uint64_t offset, std::string_view record) {
        const Frame frame = *peek_frame(record);
        if (frame.seq > seq || (frame.kind != RecordKind::chunk && frame.kind != RecordKind::snapshot)) {
            split.next = offset;
            return false;
        }
        split.last = record;
        split.last_end = offset + record.size();
        return true;
    };
    std::uint64_t high = size;
    while (high > split.last_end + 2 * window_bytes) {
        const std::uint64_t middle = split.last_end + (high - split.last_end) / 2;
        each_intact_record(file, middle, high, [&](std::uint64_t offset, std::string_view record) {
            note(offset, record);
            return false;
        });
        if (split.last_end <= middle) high = middle;
    }
    each_intact_record(file, split.last_end, high, note);
    return split;
}

}  // namespace waymark::detail
