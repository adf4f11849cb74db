#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

#include "events/event.hpp"
#include "events/trim_note.hpp"

namespace waymark::detail {

/// The texts that some events refer to. Clearing keeps the memory, so a reused table stops allocating.
class TextTable {
public:
    /// A text added recently is usually shared, but equal texts may have different refs.
    TextRef add(std::string_view text) { return text.empty() ? 0 : add_filled(text); }
    /// Valid until the next `add`. `ref` must be below `size()`.
    std::string_view operator[](TextRef ref) const {
        if (ref == 0) return {};
        const std::size_t start = ref == 1 ? 0 : ends_[ref - 2];
        return {bytes_.data() + start, ends_[ref - 1] - start};
    }
    /// A text of `bytes` zeros that no other event shares, so that it can be rewritten in place through `edit`.
    TextRef add_blank(std::size_t bytes);
    [[nodiscard]] char* edit(TextRef ref) { return bytes_.data() + (ref == 1 ? 0 : ends_[ref - 2]); }
    void reserve(std::size_t texts, std::size_t bytes) {
        ends_.reserve(texts);
        bytes_.reserve(bytes);
    }

    /// Counts the empty text.
    [[nodiscard]] std::size_t size() const { return ends_.size() + 1; }
    [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }
    void clear() {
        bytes_.clear();
        ends_.clear();
    }

private:
    TextRef add_filled(std::string_view text);

    std::string bytes_;
    std::vector<std::size_t> ends_;
    std::array<TextRef, 32> recent_{};
};

/// Consecutive events with their texts.
struct EventBatch {
    std::vector<Event> events;
    TextTable texts;

    [[nodiscard]] bool empty() const { return events.empty(); }
    [[nodiscard]] std::size_t size() const { return events.size(); }
    void clear() {
        events.clear();
        texts.clear();
    }
    /// Copies events whose texts are in `their_texts`, which must be another table.
    void append(std::span<const Event> more, const TextTable& their_texts);
    void append(const EventBatch& other) { append(other.events, other.texts); }
};

/// Receives whole actions, of which the first event is number `first`. Returns whether to go on.
using BatchVisitor = std::function<bool(std::span<const Event> events, const TextTable& texts, Seq first)>;

/// A stretch that cannot be folded: from the start of a gap to the next snapshot, which is of event `last`.
struct Skipped {
    Seq first = 0;
    Seq last = 0;
    /// The events in it that are gone. The rest are there, but the state that they start from is not.
    std::vector<Gap> lost{};
    /// Null unless it was trimming that removed them.
    std::shared_ptr<const TrimNote> note{};
};

struct State;

struct Resumption {
    Skipped skipped;
    /// At the end of it.
    std::shared_ptr<const State> state;
};

/// A history that can be read any number of times in bounded memory.
class EventSource {
public:
    virtual ~EventSource() = default;
    /// Visits every event after number `after`, in order. `after` is 0 or the end of an action. At a gap it fails as
    /// `not_found`.
    [[nodiscard]] virtual Status scan(Seq after, const BatchVisitor& visit) const = 0;
    /// How many events its gaps have lost.
    [[nodiscard]] virtual Seq missing() const { return 0; }
    /// Where to go on, if a gap follows event `after`.
    [[nodiscard]] virtual Result<Resumption> resume(Seq /*after*/) const {
        return Error{ErrorCode::not_found, "the history does not go on"};
    }
};

/// A history held in memory.
class MemorySource final : public EventSource {
public:
    EventBatch batch;

    [[nodiscard]] Status scan(Seq after, const BatchVisitor& visit) const override;
};

}  // namespace waymark::detail
