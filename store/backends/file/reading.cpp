#include "store/backends/file/reading.hpp"

#include <algorithm>

#include "projections/text/node.hpp"
#include "store/backends/file/tail.hpp"
#include "store/log/compare.hpp"
#include "store/log/record_search.hpp"

namespace waymark::detail {
namespace {

constexpr int tries_beside_writer = 500;

/// The result of `work`, or nothing if it meets damage.
template <class Work>
auto unless_damaged(Work work) -> std::optional<decltype(work())> {
    auto result = guarded(work);
    if (!result && result.error().code == ErrorCode::damaged) return std::nullopt;
    return or_throw(std::move(result));
}

std::optional<Head> head_of(const std::shared_ptr<const File>& file) {
    return file ? unless_damaged([&] { return final_head(*file); }).value_or(std::nullopt) : std::nullopt;
}

/// The tail's commits after the packed chunks of `file`, if they follow on from those.
std::optional<RecordFile> with_tail(const std::shared_ptr<const File>& file, const Tail& tail) {
    const auto packed = file ? PackedFile::up_to(file, start_of(tail.commits.front())) : nullptr;
    if (!packed) return std::nullopt;
    const auto records = std::make_shared<RecentRecords>(packed, packed->end().seq);
    for (const auto& commit : tail.commits) records->add(commit);
    return RecordFile{packed, records};
}

/// Compares the history with another that lies in `part`, as an import would.
void weigh(FileReading& found, const RecordFile& other, const Path& part, const Storage& storage) {
    const StoredHistory ours(found.history.records);
    const StoredHistory theirs(other.records);
    if (has_all_events_of(ours, theirs)) return;
    if (has_all_play_of(ours, theirs)) {
        // A sync client has brought a trimmed file, and the game has asked for no more history than that.
        if (storage.history_limit && ours.head().trimmed > theirs.head().trimmed) return;
        found.drops_events = true;
        if (fills_gap(theirs, ours))
            found.conflict = utf8_of(part.filename()) + ": it holds old events that the file has lost";
        if (lacks_reward_of(ours, theirs))
            found.conflict = utf8_of(part.filename()) + ": it holds a reward that the file has not been paid";
        return;
    }
    const bool is_ahead = has_all_play_of(theirs, ours);
    found.conflict = utf8_of(part.filename()) + ": it holds " +
                     (is_ahead ? "later play than the file, which an older one has replaced"
                               : "another history than the file, which is a fork");
    if (is_ahead) found.history = other;
}

[[noreturn]] void refuse_headless(const OneFile& save, const File* file) {
    if (file == nullptr) throw_error(ErrorCode::damaged, "the file is missing, but its second copy is beside it");
    const std::string start = file->read(0, file_header_bytes);
    // A power cut or a broken download may have wiped its start.
    const bool wiped = start.find_first_not_of('\0') == start.npos || file_header(FileKind::history).starts_with(start);
    if (save.subject().is_export && !wiped && !has_signature(start, FileKind::history)) {
        throw_error(ErrorCode::invalid_input,
                    in_quotes(save.subject().shown) +
                        " is neither a save nor an exported file, nor a save code, which starts with \"WMcode\"");
    }
    check_format(!start.empty(), "it is empty");
    check_file_header(start, FileKind::history);
    throw_error(ErrorCode::damaged, "its end is missing or unreadable");
}

/// How much of the second copy, which ends with a head, the file has too.
CopyMark shared_part(const FileReading& found, const RecordFile& copy) {
    const bool shared = PackedFile::up_to(found.file, start_of(end_of(*copy.records))) != nullptr;
    return shared && copy.packed->end().seq <= found.history.records->head().packed ? copy.packed->end() : CopyMark{};
}

FileReading read_once(const OneFile& save) {
    Disk& disk = save.disk();
    const bool half_replaced = save.is_half_replaced();
    FileReading found{open_if_there(disk, save.root()),
                      open_if_there(disk, half_replaced ? save.next_copy() : save.copy())};
    // The heads are read before the tail, so a writer cannot put them ahead of it.
    const auto file_head = head_of(found.file);
    const auto copy_head = head_of(found.copy);
    const std::shared_ptr<const File> tail_file = half_replaced ? nullptr : open_if_there(disk, save.tail());
    const auto tail = tail_file ? read_tail(*tail_file) : std::nullopt;
    found.has_tail = tail_file != nullptr;
    const auto is_in_tail = [&](const Head& head) { return tail && std::ranges::count(tail->heads, head) > 0; };

    const auto continued = tail ? with_tail(found.file, *tail) : std::nullopt;
    if (continued && (!file_head || is_in_tail(*file_head))) {
        check_format(file_head || !outruns_tail(*found.file, continued->packed->end().bytes, tail->heads.back()),
                     "its end is unreadable, and its tail breaks off before that");
        found.history = *continued;
        found.tail_bytes = tail->bytes;
        found.copied = tail->copied;
    } else {
        if (!file_head) refuse_headless(save, found.file.get());
        found.history = read_record_file(found.file);
        if (const auto other = tail && !continued ? with_tail(found.copy, *tail) : continued) {
            weigh(found, *other, save.tail(), save.storage());
        } else if (tail && !StoredHistory(found.history.records).may_pass(tail->heads.back().last)) {
            found.conflict = utf8_of(save.tail().filename()) + ": it is the end of another history than the file's";
        }
        // The tail is of no use, perhaps because it is damaged before the file's end. It may go on beyond that.
        const auto history = [&] { return StoredHistory(found.history.records); };
        // Or it ends in a gap of the history, where nothing shows whether it is the same play.
        const auto has_more = [&] {
            return hides_events(tail_file, tail ? tail->bytes : 0, history) ||
                   (!continued && found.history.records->head().trimmed == 0 && fills_gap(*tail_file, history()));
        };
        if (tail_file && unless_damaged(has_more) != false) found.drops_events = found.tail_hides_events = true;
    }
    if (!found.copy || (copy_head && is_in_tail(*copy_head))) return found;
    const auto is_readable = unless_damaged([&] {
        const RecordFile copy = read_record_file(found.copy);
        const Head ours = found.history.records->head();  // Weighing may replace the history.
        const Head& theirs = copy.records->head();
        if (theirs.last != ours.last || theirs.missing != ours.missing) weigh(found, copy, save.copy(), save.storage());
        // While there is a tail, a checkpoint may have left the copy half written.
        if (!found.has_tail && theirs.missing == ours.missing && theirs.trimmed == ours.trimmed)
            found.copied = shared_part(found, copy);
        return true;
    });
    if (is_readable || found.tail_bytes > 0 || !found.conflict.empty()) return found;
    found.has_damage = true;
    if (unless_damaged([&] { return has_all_events_in(StoredHistory(found.history.records), found.copy); }) == false)
        found.conflict = utf8_of(save.copy().filename()) + ": it is damaged, and holds events that the file lacks";
    return found;
}

/// A writer that makes a reading wrong changes this.
auto fingerprint(const OneFile& save) {
    const auto end = [&](const Path& part) {
        const auto file = open_if_there(save.disk(), part);
        return file ? unless_damaged([&] { return read_end(*file, head_record_bytes); }) : std::nullopt;
    };
    return std::tuple(save.disk().identity(save.root()), save.is_half_replaced(), end(save.root()), end(save.copy()));
}

}  // namespace

bool outruns_tail(const File& file, std::uint64_t from, const Head& end_of_tail) {
    bool outruns = false;
    each_intact_record(file, from, file.size(), [&](std::uint64_t /*offset*/, std::string_view record) {
        outruns = peek_frame(record)->seq > end_of_tail.last.seq;
        return !outruns;
    });
    return outruns;
}

FileReading read_files(const OneFile& save) {
    for (int attempt = 0; attempt < tries_beside_writer; ++attempt) {
        const auto before = fingerprint(save);
        auto found = guarded([&] { return read_once(save); });
        // What a tail and the packed chunks hold stays true whatever a writer does next.
        const bool from_tail = found && found->tail_bytes > 0 && found->conflict.empty();
        if (from_tail || fingerprint(save) == before) return or_throw(std::move(found));
    }
    throw_error(ErrorCode::in_use, "a writer keeps changing it faster than it can be read");
}

std::shared_ptr<const Records> OneFile::read() const { return read_files(*this).history.records; }

Head OneFile::head() const {
    // After a clean close, the two files end alike and nothing else is there.
    const auto own = head_of(open_if_there(disk(), root()));
    if (own && own == head_of(open_if_there(disk(), copy())) && !exists(tail())) return *own;
    return read()->head();
}

}  // namespace waymark::detail
