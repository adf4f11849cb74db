#include "store/recovery/salvage.hpp"

#include <algorithm>
#include <tuple>

#include "projections/state/apply.hpp"
#include "store/log/stored_history.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t window_bytes = std::size_t{256} << 10U;

}  // namespace

void Salvage::search(std::unique_ptr<File> opened) {
    const File& file = *files_.emplace_back(std::move(opened));
    const std::uint64_t size = std::min(file.size(), limits::file_bytes);
    // A file full of false frames must not make this read it over and over.
    std::uint64_t patience = 8 * size;
    for (std::uint64_t start = 0; start < size;) {
        const std::string window = read_around_faults(file, start, window_bytes + Frame::bytes);
        std::uint64_t next = 0;
        for (std::size_t at = 0; (at = window.find(Frame::mark, next)) < window_bytes;) {
            next = at + 1;
            const auto frame = peek_frame(std::string_view(window).substr(at));
            if (!frame || frame->size > patience || start + at + frame->size > size) continue;
            const std::string record = at + frame->size <= window.size()
                                           ? window.substr(at, frame->size)
                                           : read_around_faults(file, start + at, frame->size);
            patience -= frame->size;
            if (!is_intact(record)) continue;
            note(file, start + at, record);
            next = at + frame->size;
        }
        start += std::max<std::uint64_t>(next, window_bytes);
    }
}

void Salvage::note(const File& file, std::uint64_t offset, std::string_view record) {
    if (chunks_.size() + runs_.size() >= limits::records_in_file) {
        throw_error(ErrorCode::too_large, "it has more records than a save may have");
    }
    const RecordKind kind = peek_frame(record)->kind;
    const Status read = guarded([&] {
        if (kind == RecordKind::head) note(decode_head(record));
        if (kind != RecordKind::chunk && kind != RecordKind::run) return;
        Columns columns;
        unpack_chunk(record, kind, unpacker_, columns);
        (kind == RecordKind::run ? runs_ : chunks_)
            .push_back({columns.before, columns.after.seq, columns.start_time, &file, offset, record.size(), kind});
    });
    if (!read && read.error().code != ErrorCode::damaged) or_throw(read);
}

void Salvage::note(const Head& head) {
    const auto reach = [](const Head& of) { return std::tie(of.last.seq, of.time, of.revision); };
    if (reach(head) > reach(furthest_)) furthest_ = head;
}

void Salvage::assemble(const std::optional<Head>& vouched) {
    if (vouched) note(*vouched);
    // Merging leaves chunks that overlap. Of those that start together, the longest is tried first.
    std::ranges::sort(chunks_, [](const Find& left, const Find& right) {
        return std::tie(left.before.seq, right.last) < std::tie(right.before.seq, left.last);
    });
    State state;
    Position end;
    for (const Find& find : chunks_) {
        if (find.before.seq > end.seq) break;
        if (find.last <= end.seq) continue;
        const auto chunk = guarded([&] { return find.read(); });
        if (!chunk && chunk.error().code != ErrorCode::damaged) throw Failure(chunk.error());
        if (!chunk || chunk->hash_at(end.seq) != end.hash) continue;
        const auto events = std::span{chunk->batch.events}.last(find.last - end.seq);
        if (events.front().time < state.time || !fold(state, events, chunk->batch.texts)) break;
        chain_.push_back(find);
        end = chunk->after;
    }
    sealed_ = end.seq;
    if (state.seq == end.seq) add_run(end, state);

    for (const Find& find : chunks_) {
        if (find.last <= furthest_.last.seq) continue;
        furthest_.last = {find.last, 0};
        furthest_.time = std::max(furthest_.time, find.start_time);
    }
}

void Salvage::add_run(Position end, const State& state) {
    // A run only grows, in time and in events. Failing that, the head knows which version was the last.
    std::optional<std::tuple<bool, GameTime, Seq>> best;
    for (const Find& find : runs_) {
        if (find.before != end || find.start_time < state.time) continue;
        const auto rank = guarded([&] {
            const Chunk run = find.read();
            check_open_run(run.batch);
            for (const Event& event : run.batch.events) {
                check_format(event.subject < state.currencies.size(), "the open run is of an unknown currency");
            }
            return std::tuple(run.after == furthest_.last, find.start_time, find.last);
        });
        if (!rank || (best && *rank <= *best)) continue;
        if (best) chain_.pop_back();
        chain_.push_back(find);
        best = *rank;
    }
}

Status Salvage::scan(Seq after, const BatchVisitor& visit) const {
    return guarded([&] {
        for (const Find& find : chain_) {
            if (find.last <= after) continue;
            const Chunk chunk = find.read();
            const Seq first = std::exchange(after, find.last) + 1;
            if (!visit(std::span{chunk.batch.events}.last(find.last - first + 1), chunk.batch.texts, first)) return;
        }
    });
}

}  // namespace waymark::detail
