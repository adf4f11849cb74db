#include <algorithm>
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

/// Real time at 60 frames a second, so that the caches are as cold as sleeping leaves them. Each frame accrues
/// three currencies, and earns or buys once.
Figures frames_at_game_pace() {
    constexpr int frames = 4000;
    Save save = *Save::open(empty_place_for("frames"), idle_rules());
    Player player;
    std::vector<double> seconds;
    seconds.reserve(frames);
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) {
        const Step step = player.next();
        std::this_thread::sleep_until(start + std::chrono::milliseconds(step.time));
        seconds.push_back(seconds_of([&] {
            take(save, step);
            for (int currency = 0; currency < 3; ++currency)
                require(save.accrue(currency_id(currency), step.amount, "income"));
        }));
    }
    return percentiles(std::move(seconds));
}

Figures json_saves() {
    const auto peer = open_peer("json", empty_place_for("json"));
    const detail::State& state = recording().start;
    std::vector<double> seconds(1000);
    for (double& one : seconds) one = seconds_of([&] { peer->commit(0, {}, state); });
    return percentiles(std::move(seconds));
}

}  // namespace

void measure_frames() {
    measure("frame/waymark", 1, frames_at_game_pace);
    measure("frame/json", 1, json_saves);
}

}  // namespace waymark::bench
