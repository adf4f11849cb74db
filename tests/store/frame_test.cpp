#include <cstdlib>
#include <new>

#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;

// The sanitizers bring an allocator of their own.
#ifndef WAYMARK_SANITIZED

namespace {
thread_local std::size_t allocations = 0;
}  // namespace

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

TEST_CASE_METHOD(Workshop, "steady income allocates nothing on the game's thread") {
    Save save = open();
    std::size_t heard = 0;
    if (GENERATE(false, true)) save.on_currency([&](const CurrencyChange&) { ++heard; });
    bool accepted = true;
    const auto play = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            save.set_time(save.time() + 16);
            accepted = save.accrue("wood", 0.37, "the forest grows by itself") && accepted;
            if (frame % 100 == 0) accepted = save.earn("wood", 1, "a reason too long for a short string") && accepted;
        }
    };
    play(1000);
    const std::size_t before = allocations;
    play(100'000);
    const std::size_t after = allocations;
    CHECK(after == before);
    CHECK(before > 0);
    CHECK(accepted);
}

#endif
