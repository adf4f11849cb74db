// A frame that meets no requirement of a goal allocates nothing.
// Replacing `new` here replaces it in the library too.
#include <waymark/waymark.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>

namespace {

thread_local long allocations = 0;
thread_local bool exhausted = false;

/// Sixty frames a second, from where the clock stands.
bool play(waymark_save* save, int frames) {
    bool ok = true;
    for (int frame = 0; frame < frames; ++frame) {
        waymark_set_time(save, waymark_time(save) + 16);
        const waymark_amount income = waymark_amount_multiply({15, -1}, waymark_amount_from_double(0.016));
        ok = ok && waymark_accrue(save, "coin", income, nullptr) == WAYMARK_OK;
        ok = ok && waymark_earn(save, "écu", {1, 0}, nullptr) == WAYMARK_OK;
        ok = ok && waymark_state_currency(waymark_save_state(save), "coin").balance.coefficient > 0;
        while (waymark_poll(save) != nullptr) {
        }
    }
    return ok;
}

}  // namespace

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = exhausted ? nullptr : std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

int main(int count, char** arguments) {
    waymark_rules* rules = nullptr;
    waymark_save* save = nullptr;
    if (count != 2 || waymark_rules_load("rules.toml", &rules) != WAYMARK_OK) return 1;
    if (waymark_open((std::string(arguments[1]) + "/save").c_str(), rules, nullptr, &save) != WAYMARK_OK) return 1;
    const bool counted = allocations > 0;

    constexpr int frames = 1000;
    bool ok = play(save, frames);  // The first use of each currency may allocate.
    allocations = 0;
    ok = ok && play(save, frames);
    const long in_play = allocations;
    std::printf("%ld allocations in %d frames\n", in_play, frames);

    exhausted = true;
    waymark_data* report = nullptr;
    const bool out_of_memory_is_a_code = waymark_migration(save, &report) == WAYMARK_OUT_OF_MEMORY;
    exhausted = false;

    waymark_save_free(save);
    waymark_rules_free(rules);
    return counted && ok && in_play == 0 && out_of_memory_is_a_code ? 0 : 1;
}
