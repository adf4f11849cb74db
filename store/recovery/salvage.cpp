#include "store/recovery/salvage.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include "store/log/record_file.hpp"
#include "store/log/record_search.hpp"
#include "store/log/snapshot.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_branches = 100;

Seq end_seq(const Piece& piece) { return piece.after.seq; }

bool any_passes(const std::vector<Branch>& branches, Position position) {
    if (branches.size() > most_branches) throw_error(ErrorCode::too_large, "it holds more histories than a save may");
    return std::ranges::any_of(branches, [&](const Branch& branch) { return branch.passes(position); });
}

}  // namespace

void Salvage::search(std::unique_ptr<File> opened) {
    const File& file = *files_.emplace_back(std::move(opened));
    std::uint64_t end = 0;
    each_intact_record(file, 0, file.size(), [&](std::uint64_t offset, std::string_view record) {
        note(file, offset, record);
        end = offset + record.size();
        return true;
    });
    const auto torn = peek_frame(read_around_faults(file, end, Frame::bytes));
    if (torn && torn->kind == RecordKind::head && end + torn->size >= file.size()) torn_heads_.push_back(torn->seq);
}

void Salvage::note(const File& file, std::uint64_t offset, std::string_view record) {
    if (pieces_.size() + others_.size() + heads_.size() >= 3 * limits::records_in_file) {
        throw_error(ErrorCode::too_large, "it has more records than a save may have");
    }
    const RecordKind kind = peek_frame(record)->kind;
    const Status read = guarded([&] {
        if (kind == RecordKind::head) return heads_.push_back(decode_head(record));
        if (kind == RecordKind::witness) return heads_.push_back(decode_witness(record).head);
        const Piece piece{extent_of(record),
                          kind,
                          &file,
                          offset,
                          record.size(),
                          kind == RecordKind::snapshot && has_trim_note(record)};
        if (kind != RecordKind::run) pieces_.push_back(piece);
        if (kind != RecordKind::chunk) others_.push_back(piece);
    });
    if (!read && read.error().code != ErrorCode::damaged) or_throw(read);
}

/// Of the chunks that end there the longest, or else one that passes through it, cut there.
std::optional<Piece> Salvage::leading_to(Position position) const {
    for (auto piece = std::ranges::lower_bound(pieces_, position.seq, {}, end_seq);
         piece != pieces_.end() && piece->after.seq - position.seq < limits::chunk_events; ++piece) {
        if (piece->before.seq >= position.seq || !Branch{{*piece}}.passes(position)) continue;
        Piece cut = *piece;
        cut.after = position;
        return cut;
    }
    return std::nullopt;
}

/// No hash says what came before a gap. A piece in the same file as the later ones is of the same history.
const Piece* Salvage::before_gap(const std::vector<Piece>& later, Gaps gaps) const {
    std::set<const File*> files;
    for (const Piece& piece : later) files.insert(piece.file);
    const Piece* in_any = nullptr;
    const Position start = later.back().before;
    for (auto piece = std::ranges::lower_bound(pieces_, start.seq, {}, end_seq); piece != pieces_.begin();) {
        --piece;
        if (in_any == nullptr && gaps == Gaps::cross) in_any = &*piece;
        if (files.contains(piece->file)) return &*piece;
    }
    return in_any;
}

/// The same, or else a snapshot of that event.
std::optional<Piece> Salvage::ending_at(Position position) const {
    if (auto chunk = leading_to(position)) return chunk;
    const auto there = std::ranges::equal_range(pieces_, position.seq, {}, end_seq);
    const auto snapshot = std::ranges::find(there, position, &Piece::after);
    return snapshot == there.end() ? std::nullopt : std::optional(*snapshot);
}

std::optional<Piece> Salvage::marked_before(Seq seq, std::span<const SyncMark> marks) const {
    for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
        if (auto piece = mark->seq < seq ? ending_at({mark->seq, mark->hash}) : std::nullopt) return piece;
    }
    return std::nullopt;
}

/// Where trimming made the gap, its marks say what came before, and no other file is taken on trust.
void Salvage::add_marks_at(Position position, std::vector<SyncMark>& marks, Gaps& gaps) const {
    for (const Piece& piece : std::ranges::equal_range(pieces_, position.seq, {}, end_seq)) {
        if (!piece.has_note || piece.after != position) continue;
        gaps = Gaps::cross_within_file;
        const auto note = guarded([&] { return trim_note_in(piece.record()); });
        if (note && *note) marks.insert(marks.end(), (*note)->marks.begin(), (*note)->marks.end());
    }
    std::ranges::stable_sort(marks, {}, &SyncMark::seq);
}

Branch Salvage::walk_back(const Piece& last, Gaps gaps) const {
    Branch branch{{last}};
    std::vector<Piece>& pieces = branch.pieces;
    std::vector<SyncMark> marks;
    while (pieces.back().before.seq > 0) {
        const Position start = pieces.back().before;
        auto earlier = leading_to(start);
        if (!earlier && gaps != Gaps::stop) {
            add_marks_at(start, marks, gaps);
            earlier = marked_before(start.seq, marks);
            const Piece* beyond = before_gap(pieces, gaps);
            if (beyond != nullptr && (!earlier || beyond->after.seq > earlier->after.seq)) earlier = *beyond;
        }
        if (!earlier) break;
        pieces.push_back(*earlier);
    }
    std::ranges::reverse(pieces);
    return branch;
}

std::optional<Position> Salvage::sealed_end(const Head& head) const {
    if (head.last.seq == head.sealed) return head.last;
    for (const Piece& piece : others_) {
        if (piece.kind == RecordKind::run && piece.after == head.last) return piece.before;
    }
    return std::nullopt;
}

const Piece& Salvage::own_end(const std::vector<Position>& anchors) const {
    for (const Position anchor : anchors) {
        std::vector<Branch> tried;
        for (auto piece = pieces_.rbegin(); piece != pieces_.rend() && piece->after.seq >= anchor.seq; ++piece) {
            if (!any_passes(tried, piece->after) && tried.emplace_back(walk_back(*piece, Gaps::stop)).passes(anchor))
                return *piece;
        }
    }
    return pieces_.back();
}

std::shared_ptr<const Records> Salvage::history_at(const Head& head) const {
    const auto end = sealed_end(head);
    const auto last = end ? ending_at(*end) : std::nullopt;
    if (!last) return nullptr;
    std::vector<Piece> fitting = others_;
    std::erase_if(fitting,
                  [&](const Piece& piece) { return piece.kind == RecordKind::run && piece.after != head.last; });
    auto records = walk_back(*last, Gaps::cross_within_file).usable_part(fitting, head, true);
    if (records && records->head().last == head.last) return records;
    // A trimmed file has its rules in a snapshot, which is of no use amid the events of a file that has lost them.
    for (const auto& file : files_) {
        const auto is_in_file = [&](const Piece& piece) { return piece.file == file.get(); };
        Salvage alone;
        std::ranges::copy_if(pieces_, std::back_inserter(alone.pieces_), is_in_file);
        std::ranges::copy_if(others_, std::back_inserter(alone.others_), is_in_file);
        if (std::ranges::none_of(alone.others_, &Piece::has_note)) continue;
        if (auto own = alone.history_at(head)) return own;
    }
    return nullptr;
}

Head Salvage::furthest_of(const Branch& branch, bool is_only_branch) const {
    Head furthest{.last = {branch.end().seq, 0}, .time = branch.pieces.empty() ? 0 : branch.pieces.back().start_time};
    const auto reach = [](const Head& of) { return std::tie(of.last.seq, of.time, of.revision); };
    for (const Head& head : heads_) {
        // With several branches, only a head at its very end is known to be this one's.
        if (reach(head) >= reach(furthest) && (is_only_branch || sealed_end(head) == branch.end())) furthest = head;
    }
    return furthest;
}

bool Salvage::has_head_from(Seq seq) const {
    return std::ranges::any_of(heads_, [&](const Head& head) { return head.last.seq >= seq; });
}

bool Salvage::has_torn_head_at(Seq seq) const { return std::ranges::count(torn_heads_, seq) > 0; }

void Salvage::sort() {
    std::ranges::stable_sort(pieces_, {},
                             [](const Piece& piece) { return std::tie(piece.after.seq, piece.before.seq); });
}

std::vector<Branch> Salvage::branches(const std::vector<Position>& anchors) {
    if (pieces_.empty()) return {Branch{}};
    sort();
    std::vector<Branch> found{walk_back(own_end(anchors), Gaps::cross)};
    for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
        if (!any_passes(found, piece->after)) found.push_back(walk_back(*piece, Gaps::cross_within_file));
    }
    return found;
}

std::shared_ptr<const Records> refilled(const StoredHistory& trimmed, const StoredHistory& other) {
    if (trimmed.head().trimmed == 0) return nullptr;
    Salvage both;
    for (const StoredHistory* side : {&trimmed, &other})
        both.search(std::make_unique<MemoryFile>(file_bytes_of(side->records())));
    both.sort();
    const auto joined = both.history_at(trimmed.head());
    const bool has_more = joined && (joined->head().missing < trimmed.head().missing ||
                                     joined->snapshot_after(0) != trimmed.records().snapshot_after(0));
    return has_more ? records_in(file_bytes_of(*joined)) : nullptr;
}

}  // namespace waymark::detail
