#include "store/log/queue.hpp"

#include <future>

#include "tests/store/log/helpers.hpp"
#include "tests/store/log/support/fragile_disk.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

TEST_CASE("while the disk refuses, the unwritten queue is bounded") {
    FragileDisk disk(1);
    const Player player(1);
    const auto journal = player.open("/save", disk.storage({.writer_thread = false}));
    const EventBatch thousand{std::vector<Event>(1000, {.ends = Boundary::action, .subject = 0, .amount = 1}), {}};
    disk.fail_after(0);
    journal->append(thousand, {});
    CHECK(code_of(journal->flush()) == ErrorCode::io);

    std::size_t held = 0;
    for (; journal->make_room() && held <= Queue::most_events; held += thousand.size()) journal->append(thousand, {});
    CHECK(held == Queue::most_events);
    CHECK(code_of(journal->make_room()) == ErrorCode::queue_full);

    disk.stop_failing();
    CHECK(journal->make_room().ok());
    CHECK(journal->health().durable == player.state().seq + thousand.size() + held);
}

TEST_CASE("a committer beside the game takes each event once, in order, with the run that follows it", "[threads]") {
    constexpr GameTime count = 200'000;
    Queue queue;
    std::future<void> pushed = std::async(std::launch::async, [&] {
        for (GameTime time = 0; time < count; ++time) {
            queue.push({{{.time = time}}, {}}, {{{.time = time + 1}}, {}});
        }
    });
    bool in_order = true;
    for (GameTime next = 0; next < count;) {
        const Queue::Buffer& taken = queue.take();
        for (const Event& event : taken.sealed.events) in_order = event.time == next++ && in_order;
        if (!taken.empty()) in_order = taken.run.size() == 1 && taken.run.events[0].time == next && in_order;
    }
    pushed.get();
    CHECK(in_order);
    CHECK(queue.take().empty());
}
