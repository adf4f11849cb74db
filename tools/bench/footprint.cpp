#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <waymark/safekeeping.hpp>

#include "store/log/archive.hpp"
#include "tools/bench/workload.hpp"

namespace waymark::bench {
namespace {

using Path = std::filesystem::path;

/// Allocated blocks, not lengths.
struct Usage {
    double bytes = 0;
    double second_copy_bytes = 0;
    double files = 0;

    explicit Usage(const Path& folder) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            struct stat status{};
            if (stat(entry.path().c_str(), &status) != 0) continue;
            const auto allocated = static_cast<double>(status.st_blocks) * 512;
            bytes += allocated;
            if (entry.path().filename().string().starts_with("copy")) second_copy_bytes += allocated;
            if (entry.is_regular_file()) ++files;
        }
    }
    [[nodiscard]] double without_second_copy() const { return bytes - second_copy_bytes; }
};

void play_new_save(const Path& folder, std::uint64_t events, std::uint64_t per_flush) {
    Save save = *Save::open(folder, idle_rules());
    Player player;
    play(save, events, per_flush, [&] { return player.next(); });
    require(save.close());
}

Figures size_of_events(std::uint64_t events, std::uint64_t per_flush) {
    const Path folder = empty_place_for("size");
    const double seconds = seconds_of([&] { play_new_save(folder, events, per_flush); });
    return {{"seconds", seconds},
            {"bytes_per_event", Usage(folder).without_second_copy() / static_cast<double>(events)}};
}

Figures size_of_a_hundred_hours() {
    const Path folder = empty_place_for("size");
    const double seconds = seconds_of([&] {
        Save save = *Save::open(folder, idle_rules());
        Player player;
        for (GameTime frame = 0; frame < GameTime{100} * 3600 * 60; ++frame) {
            save.set_time(frame * 1000 / 60);
            for (int currency = 0; currency < 3; ++currency)
                require(save.accrue(currency_id(currency), player.next().amount));
        }
        require(save.close());
    });
    return {{"seconds", seconds}, {"MB", Usage(folder).without_second_copy() / 1e6}};
}

Figures size_over_launches() {
    const Path folder = empty_place_for("size");
    const Rules rules = idle_rules();
    Figures figures;
    Player player;
    figures["seconds"] = seconds_of([&] {
        for (int launch = 0; launch < 500; ++launch) {
            Save save = *Save::open(folder, rules);
            play(save, save.state().seq() + 200, 200, [&] { return player.next(); });
            const Usage open(folder);
            require(save.close());
            const Usage closed(folder);
            if (launch == 0) figures["new_KB"] = std::max(open.bytes, closed.bytes) / 1e3;
            figures["most_files"] = std::max({figures["most_files"], open.files, closed.files});
        }
    });
    return figures;
}

/// Peak resident MB of a fresh process that does one job.
double peak_memory(std::string job, std::uint64_t events) {
    std::string program = "/proc/self/exe";
    std::string flag = "--memory-job";
    std::string save = place_for("memory");
    std::string count = std::to_string(events);
    const std::array<char*, 6> argv{program.data(), flag.data(), job.data(), save.data(), count.data(), nullptr};
    pid_t child = 0;
    int status = -1;
    require(posix_spawn(&child, program.c_str(), nullptr, nullptr, argv.data(), environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0,
            "a memory job failed");
    double kibibytes = 0;
    std::ifstream(save + ".peak") >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

Figures memory_at(std::uint64_t events) {
    Figures figures;
    empty_place_for("memory");
    const double idle = peak_memory("idle", 0);
    figures["seconds"] = seconds_of([&] {
        for (const std::string job : {"play", "replay", "migrate", "export"}) {
            figures[job] = peak_memory(job, events) - idle;
            figures["most"] = std::max(figures["most"], figures[job]);
        }
    });
    empty_place_for("memory");
    empty_place_for("memory.export");
    return figures;
}

}  // namespace

void run_memory_job(const std::string& job, const Path& save, std::uint64_t events) {
    detail::State state;
    if (job == "play") play_new_save(save, events, events);
    if (job == "replay") require(detail::replay(state, **detail::Archive::open(save)));
    if (job == "migrate") require(Save::open(save, idle_rules(100, true))->migration().replayed, "nothing was judged");
    if (job == "export") require(export_save(save, save.string() + ".export")->seq >= events, "the export is short");

    // getrusage would include the parent's peak.
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    status >> word;
    std::ofstream(save.string() + ".peak") << word;
}

void measure_footprint() {
    measure("size/batches", 1, [] { return size_of_events(long_history, events_per_sync); });
    measure("size/trickle", 1, [] { return size_of_events(200'000, 3); });
    measure("size/100hours", 1, size_of_a_hundred_hours);
    measure("size/launches", 1, size_over_launches);
    measure("memory/10M", 1, [] { return memory_at(long_history); });
    measure("memory/100M", 1, [] { return memory_at(10 * long_history); });
}

}  // namespace waymark::bench
