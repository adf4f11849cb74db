// What a save asks of the device, in real time: syncs, bytes and wake-ups.
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "tools/bench/workload.hpp"

namespace waymark::bench {
namespace {

std::atomic<int> syncs = 0;

/// The bytes that this process has made the kernel write, or will.
double device_bytes() {
    std::ifstream io("/proc/self/io");
    std::string word;
    while (io >> word && word != "write_bytes:") {
    }
    double bytes = 0;
    require(static_cast<bool>(io >> bytes), "this kernel does not count what a process writes");
    return bytes;
}

/// How often the process's other threads have gone to sleep.
double wake_ups() {
    rusage all{};
    rusage own{};
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return static_cast<double>(all.ru_nvcsw - own.ru_nvcsw);
}

Figures quiet_guest(Store store) {
    using std::chrono::seconds;
    const auto place = empty_place_for("quiet") / "save";
    const Rules rules = idle_rules(0);
    require(Save::open(place, rules, {.store = store})->close());
    Save save = *Save::open(place, rules);
    Figures figures;

    int synced = syncs;
    require(save.earn(currency_id(0), 1));
    figures["seconds"] = seconds_of([&] { require(save.flush()); });
    figures["first_flush_syncs"] = syncs - synced;

    // Long enough for the loose chunks to be merged once.
    constexpr int frames = 70 * 60;
    constexpr double minutes = frames / 3600.0;
    Player player;
    synced = syncs;
    const double written = device_bytes();
    const auto start = std::chrono::steady_clock::now();
    for (GameTime frame = 0; frame < frames; ++frame) {
        save.set_time(frame * 1000 / 60);
        std::this_thread::sleep_until(start + std::chrono::milliseconds(save.time()));
        for (int currency = 0; currency < 3; ++currency)
            require(save.accrue(currency_id(currency), player.next().amount, "income"));
    }
    require(save.flush());
    figures["syncs_a_minute"] = (syncs - synced) / minutes;
    figures["MB_an_hour"] = (device_bytes() - written) / minutes * 60 / 1e6;

    std::this_thread::sleep_for(seconds(4));
    const double woken = wake_ups();
    std::this_thread::sleep_for(seconds(20));
    figures["wake_ups_a_minute"] = (wake_ups() - woken) * 3;
    return figures;
}

}  // namespace

void measure_quiet() {
    measure("quiet/waymark", 1, [] { return quiet_guest(Store::folder); });
    measure("quiet/waymark-file", 1, [] { return quiet_guest(Store::file); });
}

}  // namespace waymark::bench

// These replace the C library's, so RocksDB's syncs are counted too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] int fsync(int file) {
    ++waymark::bench::syncs;
    return static_cast<int>(syscall(SYS_fsync, file));
}

extern "C" [[gnu::visibility("default")]] int fdatasync(int file) {
    ++waymark::bench::syncs;
    return static_cast<int>(syscall(SYS_fdatasync, file));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
