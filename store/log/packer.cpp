#include "store/log/packer.hpp"

#include "projections/state/apply.hpp"
#include "store/log/headline.hpp"
#include "store/log/snapshot.hpp"

namespace waymark::detail {
namespace {

/// A chunk also ends once its events refer to this much text.
constexpr std::size_t chunk_text_bytes = std::size_t{256} << 10U;
/// Opening reads all that follows the last snapshot, and a few events with large values can be this much.
constexpr std::uint64_t far_bytes = std::uint64_t{2} << 20U;

std::size_t text_bytes(const Event& event, const TextTable& texts) {
    return (event.name | event.data) == 0 ? 0 : texts[event.name].size() + texts[event.data].size();
}

bool may_change_headline(EventType type) {
    return type == EventType::rules_adopted || subject_kind(type) == Kind::goal;
}

}  // namespace

Packer::Packer(const Storage& storage, Start start)
    : storage_(storage),
      head_(std::move(start.head)),
      state_(std::move(start.state)),
      loose_(std::move(start.loose)),
      marks_(std::move(start.marks)),
      packed_hash_(start.packed_hash),
      sealed_hash_(extend_hash(packed_hash_, loose_.events, loose_.texts)),
      written_{state_.seq, sealed_hash_} {
    for (const Event& event : loose_.events) loose_text_bytes_ += text_bytes(event, loose_.texts);
    commit_.loose_before = head_.loose_chunks;
}

void Packer::add(std::span<const Event> events, const TextTable& texts) {
    std::size_t start = 0;
    bool ends_checkpoint = false;
    for (std::size_t end = 1; end <= events.size(); ++end) {
        const Event& event = events[end - 1];
        loose_text_bytes_ += text_bytes(event, texts);
        headline_stale_ = headline_stale_ || may_change_headline(event.type);
        const bool full = loose_.size() + end - start >= storage_.chunk_events || loose_text_bytes_ >= chunk_text_bytes;
        // A snapshot right at a checkpoint makes going back to it as quick as an opening.
        ends_checkpoint = ends_checkpoint || (event.type == EventType::checkpoint_set &&
                                              earns_snapshot(state_.seq + end - start - head_.snapshot_seq));
        if ((!full && !ends_checkpoint) || event.ends != Boundary::action) continue;
        take(events.subspan(start, end - start), texts);
        pack(std::exchange(ends_checkpoint, false));
        start = end;
    }
    take(events.subspan(start), texts);
}

void Packer::mark(const SyncMark& mark) {
    if (marks_.empty() || marks_.back() != mark) marks_.push_back(mark);
}

void Packer::mark_end(const EventBatch& run) {
    mark({.seq = state_.seq, .run_hash = run.empty() ? 0 : extend_hash(sealed_hash_, run.events, run.texts)});
}

std::vector<SyncMark> Packer::pending_marks() const {
    return {std::ranges::lower_bound(marks_, written_.seq, {}, &SyncMark::seq), marks_.end()};
}

void Packer::take(std::span<const Event> events, const TextTable& texts) {
    if (events.empty()) return;
    check_format(events.front().time >= state_.time, "an event's time is out of order");
    or_throw(fold(state_, events, texts));
    sealed_hash_ = extend_hash(sealed_hash_, events, texts);
    loose_.append(events, texts);
}

// The second test keeps the snapshots of a very large state from filling the save.
bool Packer::earns_snapshot(std::uint64_t events) const {
    constexpr std::uint64_t usual_event_bytes = 8;
    return events >= storage_.checkpoint_events &&
           std::max(events * usual_event_bytes, bytes_since_snapshot_) >= head_.snapshot_bytes;
}

void Packer::pack(bool at_checkpoint) {
    commit_.packed.push_back(encoder_.encode(RecordKind::chunk, {head_.packed, packed_hash_}, sealed_hash_,
                                             loose_.events, loose_.texts, state_.format, marks_));
    marks_.erase(marks_.begin(), std::ranges::lower_bound(marks_, state_.seq, {}, &SyncMark::seq));

    // The bytes since the last snapshot are estimated from this chunk's.
    const std::uint64_t events = state_.seq - head_.snapshot_seq;
    const std::uint64_t bytes = events * commit_.packed.back().size() / loose_.size();
    bytes_since_snapshot_ += commit_.packed.back().size();
    const bool is_far = events >= storage_.snapshot_events || bytes >= far_bytes;
    if (at_checkpoint || (is_far && bytes >= head_.snapshot_bytes * storage_.snapshot_ratio)) {
        bytes_since_snapshot_ = 0;
        std::string snapshot = encode_snapshot(state_, sealed_hash_);
        head_.snapshot_seq = state_.seq;
        head_.snapshot_bytes = static_cast<std::uint32_t>(snapshot.empty() ? limits::unpacked_bytes : snapshot.size());
        if (!snapshot.empty()) commit_.packed.push_back(std::move(snapshot));
    }

    written_ = {state_.seq, sealed_hash_};
    head_.packed = state_.seq;
    head_.loose_chunks = 0;
    packed_hash_ = sealed_hash_;
    loose_.clear();
    loose_text_bytes_ = 0;
}

void Packer::write_loose(bool closing) {
    const bool has_new = state_.seq > written_.seq;
    if (!has_new && !(closing && head_.loose_chunks > 1)) return;
    if (closing || head_.loose_chunks >= storage_.loose_chunks) {
        written_ = {head_.packed, packed_hash_};
        head_.loose_chunks = 0;
    }
    const auto events = std::span{loose_.events}.last(state_.seq - written_.seq);
    commit_.loose =
        encoder_.encode(RecordKind::chunk, written_, sealed_hash_, events, loose_.texts, state_.format, marks_);
    written_ = {state_.seq, sealed_hash_};
    ++head_.loose_chunks;
}

Commit Packer::finish(const EventBatch& run, bool closing, std::int64_t now) {
    check_format(state_.rules != nullptr, "a history must start with its rules");
    if (state_.seq - written_.seq >= storage_.large_commit) pack(false);
    write_loose(closing);
    if (closing) commit_.closing_snapshot = encode_snapshot(state_, sealed_hash_);

    const Position last{state_.seq + run.size(), extend_hash(sealed_hash_, run.events, run.texts)};
    if (!run.empty())
        commit_.run = encoder_.encode(RecordKind::run, written_, last.hash, run.events, run.texts, state_.format);
    if (last != head_.last) head_.written_at = now;
    if (std::exchange(headline_stale_, false)) head_.headline = headline_of(state_);
    head_.headline.fields = summary_fields_after(state_, run);
    head_.format = std::max(head_.format, state_.format);
    for (const Event& event : run.events) head_.format = std::max(head_.format, format_of(event.type));
    ++head_.revision;
    head_.sealed = state_.seq;
    head_.last = last;
    head_.time = run.empty() ? state_.time : run.events.back().time;
    commit_.head = head_;
    commit_.head_record = encode_head(head_);
    return std::exchange(commit_, {.loose_before = head_.loose_chunks});
}

}  // namespace waymark::detail
