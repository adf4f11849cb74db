#include "store/log/read_ahead.hpp"

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace waymark::detail {
namespace {

/// A thread pays off when so many events have been read, and so many more remain.
constexpr Seq long_scan = 65536;

/// Decodes one chunk after another in the same memory.
struct Decoder {
    ColumnUnpacker unpacker;
    Columns columns;

    void decode(std::string_view record, Chunk& chunk) {
        unpack_chunk(record, RecordKind::chunk, unpacker, columns);
        expand_chunk(columns, chunk.batch);
        chunk.before = columns.before;
        chunk.after = columns.after;
    }
};

/// Chunks change hands in groups, so that the threads seldom wake each other.
struct Group {
    static constexpr std::size_t full_bytes = std::size_t{1} << 20U;
    static constexpr std::size_t full_count = 64;

    std::vector<Chunk> chunks;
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
        for (;;) {
            wait_until([&] { return consumed_ < produced_; });
            const Group& group = ring_[consumed_ % ring_.size()];
            for (std::size_t i = 0; i < group.count; ++i) {
                if (!visit(group.chunks[i])) return false;
            }
            if (group.failure) std::rethrow_exception(group.failure);
            if (group.last) return true;
            announce([&] { ++consumed_; });
        }
    }

private:
    void produce(const Records& records, Seq after) {
        Decoder decoder;
        Group* group = ring_.data();
        try {
            records.each_chunk(after, [&](std::string_view record) {
                if (group->count == group->chunks.size()) group->chunks.emplace_back();
                Chunk& chunk = group->chunks[group->count];
                decoder.decode(record, chunk);
                ++group->count;
                group->bytes += chunk.batch.size() * sizeof(Event) + chunk.batch.texts.bytes();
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
        wait_until([&] { return (stopped = stopped_) || produced_ - consumed_ < ring_.size(); });
        if (stopped) return nullptr;
        Group& group = ring_[produced_ % ring_.size()];
        if (group.bytes > 2 * Group::full_bytes) group.chunks.clear();  // Or a huge chunk's memory would stay taken.
        group.count = group.bytes = 0;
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
    Decoder decoder;
    Chunk chunk{};
    ReadAhead ahead;
    bool going = true;
    bool handed_over = false;
    records.each_chunk(after, [&](std::string_view record) {
        decoder.decode(record, chunk);
        going = visit(chunk);
        const Seq reached = chunk.after.seq;
        handed_over = going && reached > after + long_scan && reached + long_scan < records.head().sealed &&
                      ahead.start(records, reached);
        return going && !handed_over;
    });
    return handed_over ? ahead.consume(visit) : going;
}

}  // namespace waymark::detail
