#pragma once

#include <chrono>
#include <ctime>
#include <filesystem>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>
#include <waymark/result.hpp>

namespace waymark::bench {

/// What one run measured: `seconds`, which is its time, and any other figures.
using Figures = std::map<std::string, double>;

/// Registers a Google Benchmark of one run, repeated. The scorecard takes the medians.
void measure(const std::string& name, int repetitions, std::function<Figures()> run);

/// A path in this run's folder, which is removed at the end.
std::filesystem::path place_for(const std::string& name);
/// The same, with whatever was there removed.
std::filesystem::path empty_place_for(const std::string& name);

template <class Work>
double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// `seconds`, and the `cpu` seconds of all threads.
template <class Work>
Figures times_of(Work work) {
    const std::clock_t start = std::clock();
    const double seconds = seconds_of(work);
    return {{"seconds", seconds}, {"cpu", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC}};
}

/// Runs a program, which must succeed, and drops its output.
double cpu_seconds_of(std::vector<std::string> words);

inline void require(bool condition, const char* what) {
    if (!condition) throw std::runtime_error(what);
}
inline void require(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

// Each registers the benchmarks of its file.
void measure_throughput();
void measure_frames();
void measure_footprint();
void measure_quiet();
void measure_growth();
void measure_load_menu();
void measure_profile();
void measure_small_saves();
void measure_axes();
void measure_journey();
void measure_progression();

/// Runs in a process of its own, and writes its peak memory beside the save.
void run_memory_job(const std::string& job, const std::filesystem::path& save, std::uint64_t events);

}  // namespace waymark::bench
