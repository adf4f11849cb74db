#include "store/log/queue.hpp"

#include <future>

#include "tests/store/log/helpers.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

TEST_CASE("the unwritten queue is bounded") {
    Queue queue;
    queue.report(Error{ErrorCode::io, "the disk is full"}, 0);
    const EventBatch thousand{std::vector<Event>(1000), {}};
    std::size_t held = 0;
    for (; queue.make_room() && held <= Queue::most_events; held += thousand.size()) queue.push(thousand, {});
    CHECK(held == Queue::most_events);
    CHECK(code_of(queue.make_room()) == ErrorCode::queue_full);

    CHECK(queue.take().sealed.size() == held);
    CHECK(queue.make_room().ok());
}

TEST_CASE("a committer beside the game takes each event once, in order, with the run that follows it", "[threads]") {
    constexpr GameTime count = 200'000;
    Queue queue;
    std::future<bool> pushed = std::async(std::launch::async, [&] {
        for (GameTime time = 0; time < count; ++time) {
            if (!queue.make_room()) return false;
            queue.push({{{.time = time}}, {}}, {{{.time = time + 1}}, {}});
        }
        return true;
    });
    bool in_order = true;
    for (GameTime next = 0; next < count;) {
        const Queue::Buffer& taken = queue.take();
        for (const Event& event : taken.sealed.events) in_order = event.time == next++ && in_order;
        if (!taken.empty()) in_order = taken.run.size() == 1 && taken.run.events[0].time == next && in_order;
    }
    CHECK(pushed.get());
    CHECK(in_order);
    CHECK(queue.take().empty());
}
