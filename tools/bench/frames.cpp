#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "tools/bench/peers.hpp"

namespace waymark::bench {
namespace {

Figures percentiles(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return {{"seconds", seconds[seconds.size() / 2]},
            {"p99.9", seconds[seconds.size() * 999 / 1000]},
            {"worst", seconds.back()}};
}

using Moment = std::chrono::steady_clock::time_point;

void sleep_until(Moment due) { std::this_thread::sleep_until(due); }

/// Keeps the core, and so its caches. That shows how much of a frame's cost is in fetching code and data again.
void spin_until(Moment due) {
    while (std::chrono::steady_clock::now() < due) {
    }
}

/// About as long as a frame's calls, and touches no memory. So its slowest runs are the machine's doing.
void idle_loop() {
    for (int turn = 0; turn < 30'000; ++turn) asm volatile("");
}

/// Real time at 60 frames a second. Each frame accrues three currencies, and earns or buys once.
Figures frames_at_game_pace(void (*wait_until)(Moment)) {
    constexpr int frames = 4000;
    Save save = *Save::open(empty_place_for("frames"), idle_rules());
    Player player;
    std::vector<double> seconds;
    std::vector<double> idle_seconds;
    seconds.reserve(frames);
    idle_seconds.reserve(frames);
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) {
        const Step step = player.next();
        wait_until(start + std::chrono::milliseconds(step.time));
        seconds.push_back(seconds_of([&] {
            take(save, step);
            for (int currency = 0; currency < 3; ++currency)
                require(save.accrue(currency_id(currency), step.amount, "income"));
        }));
        idle_seconds.push_back(seconds_of(idle_loop));
    }
    Figures figures = percentiles(std::move(seconds));
    for (const auto& [name, value] : percentiles(std::move(idle_seconds))) figures["idle_loop_" + name] = value;
    return figures;
}

/// The same pace, where the three incomes are rates: a frame moves the clock and reads one balance.
Figures frames_with_rates() {
    Save save = *Save::open(empty_place_for("frames"), idle_rules());
    Player player;
    for (int currency = 0; currency < 3; ++currency)
        require(save.set_rate(currency_id(currency), player.next().amount));
    const Handle shown = *save.handle(Kind::currency, currency_id(0));
    std::vector<double> seconds(4000);
    const auto start = std::chrono::steady_clock::now();
    for (double& frame : seconds) {
        const GameTime time = player.next().time;
        sleep_until(start + std::chrono::milliseconds(time));
        frame = seconds_of([&] {
            require(save.set_time(time));
            require(save.read(Measure::balance, shown).has_value(), "there is no balance");
        });
    }
    return percentiles(std::move(seconds));
}

/// A careful game without Waymark: it does the same sums itself, and four times a second copies its state for
/// another thread to write. `things` is how many generators it has beside that state.
Figures frames_with_snapshots(std::size_t things) {
    constexpr int frames = 4000;
    const auto peer = open_peer("json", empty_place_for("frames"));
    detail::State state = recording().start;
    state.generators.resize(state.generators.size() + things);
    detail::State copy = state;
    std::mutex mutex;
    std::condition_variable_any handed_over;
    bool is_waiting = false;
    const std::jthread writer([&](const std::stop_token& stop) {
        for (std::unique_lock lock(mutex); handed_over.wait(lock, stop, [&] { return is_waiting; }); is_waiting = false)
            peer->commit(0, {}, copy);
    });

    Player player;
    std::vector<double> seconds;
    seconds.reserve(frames);
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) {
        const Step step = player.next();
        sleep_until(start + std::chrono::milliseconds(step.time));
        seconds.push_back(seconds_of([&] {
            for (const int currency : {int{step.currency}, 0, 1, 2}) {
                state.currencies[currency].balance += step.amount;
                state.currencies[currency].earned += step.amount;
            }
            if (frame % 15 != 0 || !mutex.try_lock()) return;
            static_cast<detail::Progress&>(copy) = state;
            is_waiting = true;
            mutex.unlock();
            handed_over.notify_one();
        }));
    }
    return percentiles(std::move(seconds));
}

Figures json_saves() {
    const auto peer = open_peer("json", empty_place_for("frames"));
    const detail::State& state = recording().start;
    std::vector<double> seconds(1000);
    for (double& one : seconds) one = seconds_of([&] { peer->commit(0, {}, state); });
    return percentiles(std::move(seconds));
}

}  // namespace

void measure_frames() {
    measure("frame/waymark", 3, [] { return frames_at_game_pace(sleep_until); });
    measure("frame/rates", 3, frames_with_rates);
    measure("frame/awake", 1, [] { return frames_at_game_pace(spin_until); });
    measure("frame/snapshots", 3, [] { return frames_with_snapshots(1400); });
    measure("frame/json", 3, json_saves);
}

}  // namespace waymark::bench
