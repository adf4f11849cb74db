#include "store/log/new_history.hpp"

namespace waymark::detail {
namespace {

/// A commit is made whenever this much has come.
constexpr std::size_t events_in_memory = 65536;
constexpr std::size_t text_in_memory = std::size_t{2} << 20U;

void pack(const NewHistory& history, const Storage& storage, const std::function<void(const Commit&)>& write) {
    Packer packer(storage, {});
    for (const SyncMark& mark : history.marks) packer.mark(mark);
    EventBatch run;
    std::size_t held_events = 0;
    std::size_t held_text = 0;
    const auto take = [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        std::size_t count = std::min<Seq>(events.size() - 1, history.until - first) + 1;
        while (count < events.size() && events[count - 1].ends != Boundary::action) ++count;
        const std::size_t sealed = first > history.sealed ? 0 : std::min<Seq>(count, history.sealed - first + 1);
        packer.add(events.first(sealed), texts);
        run.append(events.subspan(sealed, count - sealed), texts);
        held_events += sealed;
        held_text += texts.bytes();
        if (held_events >= events_in_memory || held_text > text_in_memory) {
            write(packer.finish(run, false, history.written_at));
            held_events = held_text = 0;
        }
        return first + count <= history.until;
    };
    // A failure to write is not the source's, so it must not pass through its `scan`.
    Status taken;
    or_throw(history.events.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        bool going = false;
        taken = guarded([&] { going = take(events, texts, first); });
        return going;
    }));
    or_throw(taken);
    write(packer.finish(run, true, history.written_at));
}

void copy_records(const Records& records, const std::function<void(const Commit&)>& write) {
    Commit commit;
    std::size_t held = 0;
    const auto write_up_to = [&](const Head& head) {
        const std::uint64_t revision = commit.head.revision + 1;
        commit.head = head;
        commit.head.revision = revision;
        commit.head.packed = head.sealed;
        commit.head.loose_chunks = 0;
        commit.head_record = encode_head(commit.head);
        write(commit);
        commit.packed.clear();
        held = 0;
    };
    each_record(records, 0, [&](std::string_view record) {
        const RecordKind kind = peek_frame(record)->kind;
        if (kind == RecordKind::chunk && held > text_in_memory) {
            const Seq reached = peek_frame(commit.packed.back())->seq;
            write_up_to({.sealed = reached,
                         .last = {reached},
                         .snapshot_seq = reached,
                         .missing = std::min(records.head().missing, reached)});
        }
        if (kind == RecordKind::chunk || kind == RecordKind::snapshot) commit.packed.emplace_back(record);
        if (kind == RecordKind::run) commit.run = record;
        held += record.size();
        return true;
    });
    write_up_to(records.head());
}

}  // namespace

Commits commits_of(const NewHistory& history, const Storage& storage) {
    return [history, &storage](const auto& write) { pack(history, storage, write); };
}

Commits commits_of(const StoredHistory& history, const Storage& storage) {
    if (history.head().missing > 0) return [&history](const auto& write) { copy_records(history.records(), write); };
    return [&history, &storage](const auto& write) {
        auto marks = history.subject().explaining([&] { return marks_after(history.records(), 0); });
        pack({history, history.sealed_seq(), history.head().written_at, ~Seq{0}, std::move(marks)}, storage, write);
    };
}

}  // namespace waymark::detail
