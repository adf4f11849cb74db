#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "tools/bench/scorecard.hpp"

namespace waymark::bench {
namespace {

// Beside the build rather than in /tmp, which may be a memory file system that makes every sync free.
std::filesystem::path data_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "data"; }

/// Shows and keeps the median of each benchmark, or its only run.
class Collector final : public benchmark::ConsoleReporter {
public:
    Collector() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.repetitions > 1 && run.aggregate_name != "median") continue;
            Figures& figures = results[run.run_name.function_name];
            for (const auto& [name, counter] : run.counters) figures[name] = counter.value;
            ConsoleReporter::ReportRuns({run});
        }
    }

    Results results;
};

}  // namespace

std::filesystem::path place_for(const std::string& name) {
    std::filesystem::create_directories(data_folder());
    return data_folder() / name;
}

std::filesystem::path empty_place_for(const std::string& name) {
    std::filesystem::remove_all(place_for(name));
    return place_for(name);
}

double cpu_seconds_of(std::vector<std::string> words) {
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int refusal = posix_spawn(&child, argv[0], &streams, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    int status = -1;
    rusage usage{};
    require(refusal == 0 && wait4(child, &status, 0, &usage) == child && status == 0,
            (words[0] + " " + words[1] + " failed").c_str());
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void measure(const std::string& name, int repetitions, std::function<Figures()> run) {
    const auto body = [run = std::move(run)](benchmark::State& state) {
        while (state.KeepRunning()) {
            sync();  // Or this run would pay for the writes of the last.
            const Figures figures = run();
            state.SetIterationTime(figures.at("seconds"));
            for (const auto& [figure, value] : figures) state.counters[figure] = value;
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), body)
        ->Iterations(1)
        ->Repetitions(repetitions)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace waymark::bench

int main(int argc, char** argv) try {
    using namespace waymark::bench;
    // Shuffled repetitions share the machine's slow spells among the stores.
    std::string shuffle = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, shuffle.data());
    benchmark::Initialize(&++argc, arguments.data());
    const std::vector<std::string> words(arguments.begin() + 1, arguments.begin() + argc);
    if (words.size() == 4 && words[0] == "--memory-job") {
        run_memory_job(words[1], words[2], std::stoull(words[3]));
        return 0;
    }
    if (!words.empty() && (words.size() != 2 || words[0] != "--chart")) {
        std::cerr << "usage: waymark_bench [--chart FILE.svg] [--benchmark_filter=REGEX]\n";
        return 2;
    }

    // A second run waits, since it would share the data folder and the processor.
    require(flock(open("/proc/self/exe", O_RDONLY | O_CLOEXEC), LOCK_EX) == 0, "the benchmark cannot be locked");
    measure_throughput();
    measure_frames();
    measure_footprint();
    measure_quiet();
    measure_growth();
    measure_load_menu();
    measure_profile();
    measure_small_saves();
    measure_axes();
    measure_journey();
    measure_progression();
    std::filesystem::remove_all(data_folder());
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    std::filesystem::remove_all(data_folder());
    std::cout << '\n' << scorecard(collector.results);
    if (!words.empty()) std::ofstream(words[1]) << chart(collector.results);
} catch (const std::exception& failure) {
    std::cerr << "waymark_bench: " << failure.what() << '\n';
    return 1;
}
