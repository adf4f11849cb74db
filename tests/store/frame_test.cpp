#include <csignal>
#include <cstdlib>
#include <new>
#include <thread>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;

// The sanitizers bring an allocator of their own.
#ifndef WAYMARK_SANITIZED

namespace {
thread_local std::size_t allocations = 0;
/// The number of the allocation that fails, or 0.
thread_local std::size_t refused_allocation = 0;
}  // namespace

void* operator new(std::size_t size) {
    if (++allocations == refused_allocation) throw std::bad_alloc();
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace {

bool play(Save& save, int frames) {
    bool accepted = true;
    for (int frame = 0; frame < frames; ++frame) {
        save.set_time(save.time() + 16);
        accepted = save.accrue("wood", 0.37, "the forest grows by itself") && accepted;
        if (frame % 100 == 0) accepted = save.earn("wood", 1, "a reason too long for a short string") && accepted;
    }
    return accepted;
}

}  // namespace

TEST_CASE_METHOD(Workshop, "steady income allocates nothing on the game's thread") {
    Save save = open();
    std::size_t heard = 0;
    if (GENERATE(false, true)) save.on_currency([&](const CurrencyChange&) { ++heard; });
    REQUIRE(play(save, 20'000));  // Until the balance rises so slowly that runs pass a second.
    const std::size_t before = allocations;
    const bool accepted = play(save, 100'000);
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(before > 0);
    CHECK(accepted);
}

TEST_CASE_METHOD(Workshop, "moving the clock under a rate allocates nothing, and neither does a prepared frame") {
    Save save = open("1", 1'000'000);
    if (GENERATE(false, true)) save.on_currency([](const CurrencyChange&) {});
    const PreparedFrame frame = must(save.prepare_frame({{Verb::accrue, "wood"}, {Verb::drain, "wood"}}));
    const std::array<Amount, 2> numbers{0.5, 0.25};
    const bool has_calls = GENERATE(false, true);
    bool accepted = true;
    const auto play_frames = [&](int frames) {
        for (int count = 0; count < frames; ++count) {
            accepted = save.set_rate("wood", 1.5, "a reason too long for a short string") && accepted;
            accepted =
                (has_calls ? save.perform_frame(frame, numbers, 16) : save.set_time(save.time() + 16)) && accepted;
        }
    };
    play_frames(1000);
    const std::size_t before = allocations;
    play_frames(10'000);
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(accepted);
}

TEST_CASE_METHOD(Workshop, "a wide frame makes one event a second for each thing, and allocates nothing") {
    std::vector<std::string> ids;
    std::string currencies;
    for (int i = 0; i < 30; ++i) currencies += "{ id = '" + ids.emplace_back("c" + std::to_string(i)) + "' },";
    Save save = must(Save::open(folder, rules_of("currency = [" + currencies + R"(]
        stat = [{ id = 'steps' }]
        reset = [{ id = 'r' }]
        goal = [{ id = 'g', requires = { currency = 'c0', measure = 'earned', since = 'r', above = { stat = 'steps', times = 9 } } }])")));
    save.on_stat([](const StatChange&) {});
    bool accepted = true;
    const auto play_seconds = [&](int seconds) {
        for (int frame = 0; frame < seconds * 50; ++frame) {
            accepted = save.track("steps", 1, "walking") && accepted;
            for (const std::string& id : ids) accepted = save.accrue(id, 0.37) && accepted;
            accepted = save.drain("c0", 0.1) && accepted;
            save.set_time(save.time() + 20);
        }
    };
    play_seconds(5);
    const Seq seq = save.state().seq();
    const std::size_t before = allocations;
    play_seconds(20);
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(save.state().seq() - seq == Seq{20} * 32);
    CHECK(accepted);
}

TEST_CASE_METHOD(Workshop, "an action that runs out of memory at any point is kept whole or not at all") {
    int refusals = 0;
    for (std::size_t nth = 1;; ++nth) {
        INFO("allocation " << nth);
        folder = scratch / std::to_string(nth);
        Save save = must(Save::open(folder, rules(), {.store = Store::file}));
        save.on_goal([](const Toggle&) {});
        must(save.accrue("wood", 0.5));
        refused_allocation = allocations + nth;
        bool accepted = false;
        try {
            accepted = save.earn("wood", 60, "a reason too long for a short string").ok();
        } catch (const std::bad_alloc&) {
            ++refusals;
        }
        const bool was_refused = allocations >= refused_allocation;
        refused_allocation = 0;
        must(save.accrue("wood", 2));
        const Amount live = save.state().balance("wood");
        CHECK(live == (accepted ? 62.5 : 2.5));
        CHECK(save.state().completed("saw") == accepted);
        must(save.close());
        CHECK(open().state().balance("wood") == live);
        if (!was_refused) break;
    }
    CHECK(refusals > 0);
}

#ifdef PR_SET_SYSCALL_USER_DISPATCH

namespace {

/// While this says so, the kernel turns this thread's next system call into a signal.
volatile char gate = SYSCALL_DISPATCH_FILTER_ALLOW;

template <class Work>
bool makes_system_call(Work work) {
    gate = SYSCALL_DISPATCH_FILTER_BLOCK;
    work();
    const bool caught = gate == SYSCALL_DISPATCH_FILTER_ALLOW;
    gate = SYSCALL_DISPATCH_FILTER_ALLOW;
    return caught;
}

}  // namespace

TEST_CASE_METHOD(Workshop, "steady income makes no system call on the game's thread, while the writer commits",
                 "[.system_calls]") {
    Save save = open();
    std::size_t heard = 0;
    if (GENERATE(false, true)) save.on_currency([&](const CurrencyChange&) { ++heard; });
    REQUIRE(play(save, 1000));
    if (prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, 0, 0, &gate) != 0) {
        skip("this kernel cannot report system calls");
        return;
    }
    const auto usual = std::signal(SIGSYS, [](int) { gate = SYSCALL_DISPATCH_FILTER_ALLOW; });
    CHECK(makes_system_call(std::this_thread::yield));
    bool accepted = true;
    bool called = false;
    Seq durable = save.health().durable;
    int commits = 0;
    const bool was_written = eventually([&] {
        called = makes_system_call([&] { accepted = play(save, 100) && accepted; }) || called;
        const Seq before = std::exchange(durable, save.health().durable);
        if (durable != before) ++commits;
        return commits == 3;
    });
    prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF, 0, 0, 0);
    std::signal(SIGSYS, usual);
    CHECK(was_written);
    CHECK_FALSE(called);
    CHECK(accepted);
}

#endif
#endif
