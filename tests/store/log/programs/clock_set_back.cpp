// Play reaches the disk by itself even if the wall clock is set back while the writer waits.
// usage: clock_set_back FOLDER
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>
#include <iostream>
#include <thread>
#include <waymark/safekeeping.hpp>
#include <waymark/save.hpp>

// Each reading is an hour ahead of the kernel's clock, as if that had been set back just afterwards.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
    const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    if (clock == CLOCK_REALTIME) time->tv_sec += 3600;
    return result;
}

int main(int count, char** words) try {
    using namespace waymark;
    using namespace std::chrono_literals;
    if (count != 2) return 2;
    std::filesystem::remove_all(words[1]);
    const auto place = std::filesystem::path(words[1]) / "save";
    const auto rules = Rules::parse("game = { id = 'mine' }\ncurrency = [{ id = 'gold' }]");
    auto save = Save::open(place, rules, {.store = Store::file});
    if (!save || !save->earn("gold", 1)) return 2;
    for (int look = 0; look < 600; ++look) {
        if (const auto stored = summarize(place); stored && stored->seq == save->state().seq()) return 0;
        std::this_thread::sleep_for(50ms);
    }
    std::cerr << "the play was not written\n";
    return 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
}
