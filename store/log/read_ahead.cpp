#include "store/log/read_ahead.hpp"

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "store/platform/disk.hpp"

namespace waymark::detail {
namespace {

/// A thread pays off when so many events have been read, and so many more remain.
constexpr Seq long_scan = 65536;

void expand(const Columns& columns, Chunk& chunk) {
    expand_chunk(columns, chunk.batch);
    chunk.before = columns.before;
    chunk.after = columns.after;
}

/// Chunks change hands in groups, so that the threads seldom wake each other.
struct Group {
    static constexpr std::size_t full_bytes = std::size_t{1} << 20U;
    static constexpr std::size_t full_count = 64;

    struct Part {
        Columns columns;
        Chunk chunk;
    };

    std::vector<Part> parts;
    /// Whether the chunks are filled in, or only their columns.
    bool expanded = false;
    std::size_t count = 0;
    std::size_t bytes = 0;
    bool last = false;
    std::exception_ptr failure;
};

class ReadAhead {
public:
    ReadAhead() = default;
    ReadAhead(const ReadAhead&) = delete;
    ReadAhead& operator=(const ReadAhead&) = delete;
    ~ReadAhead() {
        announce([&] { stopped_ = true; });
        if (thread_.joinable()) thread_.join();
    }

    /// False if the system has no thread to give.
    bool start(const Records& records, Seq after) {
        try {
            thread_ = std::thread([this, &records, after] { produce(records, after); });
            return true;
        } catch (const std::system_error&) {
            return false;
        }
    }

    bool consume(const ChunkVisitor& visit) {
        for (Chunk own{};;) {
            wait_until([&] { return consumed_ < produced_; });
            const Group& group = ring_[consumed_ % ring_.size()];
            for (std::size_t i = 0; i < group.count; ++i) {
                if (!group.expanded) expand(group.parts[i].columns, own);
                if (!visit(group.expanded ? group.parts[i].chunk : own)) return false;
            }
            if (group.failure) std::rethrow_exception(group.failure);
            if (group.last) return true;
            announce([&] { ++consumed_; });
        }
    }

private:
    void produce(const Records& records, Seq after) {
        ColumnUnpacker unpacker;
        Group* group = ring_.data();
        try {
            records.each_chunk(after, [&](std::string_view record) {
                if (group->count == group->parts.size()) group->parts.emplace_back();
                auto& [columns, chunk] = group->parts[group->count];
                unpack_chunk(record, RecordKind::chunk, unpacker, columns);
                if (group->expanded) expand(columns, chunk);
                ++group->count;
                group->bytes += columns.bytes() + (columns.after.seq - columns.before.seq) * sizeof(Event);
                if (group->bytes >= Group::full_bytes || group->count == Group::full_count) group = hand_over();
                return group != nullptr;
            });
        } catch (...) {
            if (group != nullptr) group->failure = std::current_exception();
        }
        if (group == nullptr) return;
        group->last = true;
        announce([&] { ++produced_; });
    }

    /// Returns the next group to fill, or null if the scan has stopped.
    Group* hand_over() {
        announce([&] { ++produced_; });
        bool stopped = false;
        std::size_t lead = 0;
        wait_until([&] {
            lead = produced_ - consumed_;
            return (stopped = stopped_) || lead < ring_.size();
        });
        if (stopped) return nullptr;
        Group& group = ring_[produced_ % ring_.size()];
        if (group.bytes > 2 * Group::full_bytes) group.parts.clear();  // Or a huge chunk's memory would stay taken.
        group.count = group.bytes = 0;
        group.expanded = lead + 1 == ring_.size();
        return &group;
    }

    template <class Change>
    void announce(Change change) {
        {
            const std::lock_guard lock(mutex_);
            change();
        }
        changed_.notify_all();
    }

    template <class Condition>
    void wait_until(Condition condition) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, condition);
    }

    std::array<Group, 4> ring_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t produced_ = 0;
    std::size_t consumed_ = 0;
    bool stopped_ = false;
    std::thread thread_;
};

}  // namespace

bool each_decoded_chunk(const Records& records, Seq after, const ChunkVisitor& visit) {
    ColumnUnpacker unpacker;
    Columns columns;
    Chunk chunk{};
    ReadAhead ahead;
    bool going = true;
    bool handed_over = false;
    records.each_chunk(after, [&](std::string_view record) {
        unpack_chunk(record, RecordKind::chunk, unpacker, columns);
        expand(columns, chunk);
        going = visit(chunk);
        const Seq reached = columns.after.seq;
        handed_over = has_threads && going && reached > after + long_scan &&
                      reached + long_scan < records.head().sealed && ahead.start(records, reached);
        return going && !handed_over;
    });
    return handed_over ? ahead.consume(visit) : going;
}

}  // namespace waymark::detail
