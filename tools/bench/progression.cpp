// What stats, the wider conditions, rates and rewinds cost.
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <new>

#include "tools/bench/workload.hpp"

namespace {

thread_local std::uint64_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace waymark::bench {

namespace {

constexpr int frame_currencies = 30;

/// Ten kinds of goal in turn. The thresholds are spread so that about half complete, throughout play.
Rules progression_rules(int goals) {
    constexpr std::array kinds{
        "requires = [{{ stat = 'kills_*', at_least = {0} }}]",
        "requires = [{{ currency = 'c0', measure = 'earned', since = 'ascend', above = {0} }}]",
        "requires = [{{ sum = [{{ currency = 'c0' }}, {{ currency = 'c1' }}], at_least = {0} }}]",
        "requires = [{{ not = {{ currency = 'c1', below = {0} }} }}, {{ not = {{ flag = 'cheated' }} }}]",
        "requires = [{{ of = [{{ flag = 'cheated' }}, {{ stat = 'best', above = {0} }}, {{ resets = 'ascend', above = "
        "0 }}], at_least = 2 }}]",
        "requires = [{{ currency = 'c1', at_least = {{ stat = 'level', times = {0} }} }}]",
        "requires = [{{ measure = 'time', at_least = {0} }}, {{ generator = 'press', measure = 'purchased', since = "
        "'ascend', exactly = 0 }}]",
        "requires = [{{ stat = 'best', exactly = {0}.5 }}]",
        "on = {{ do = 'earn', currency = 'c0', at_least = {0} }}",
        "on = {{ do = 'note' }}, requires = [{{ stat = 'debt', at_most = -{0} }}]"};
    std::string text =
        "game = { id = 'progression' }\nflag = [{ id = 'cheated' }]\ngenerator = [{ id = 'press' }]\n"
        "stat = [{ id = 'kills_*' }, { id = 'debt' }, { id = 'best', combine = 'max' }, { id = 'level', combine = "
        "'last' }]\n"
        "reset = [{ id = 'ascend', currencies = ['c0'] }]\ncurrency = [";
    for (int currency = 0; currency < frame_currencies; ++currency) text += fmt::format("{{ id = 'c{}' }},", currency);
    text += "]\ngoal = [\n";
    for (int goal = 0; goal < goals; ++goal) {
        const std::int64_t threshold = std::int64_t{4'000'000} * (goal / 10 * 10 + 5) / goals;
        text += fmt::format("{{ id = 'g{}', ", goal) +
                fmt::format(fmt::runtime(kinds.at(goal % kinds.size())), threshold) + " },\n";
    }
    Rules rules = Rules::parse(text + "]\n");
    require(rules.status().ok() && rules.warnings().empty(), "the benchmark's rules have a mistake");
    return rules;
}

Figures event_with_new_goals(int goals) {
    Save save = *Save::open(empty_place_for("new-goals"), progression_rules(goals));
    require(save.note("level", 1));
    const double seconds = seconds_of([&] {
        for (std::int64_t turn = 1; turn <= 1'000'000; ++turn) {
            save.set_time(2 * turn);
            require(save.earn("c0", 3));
            require(save.earn("c1", 2));
            require(save.spend("c0", 1));
            require(save.note(turn % 2 == 0 ? "kills_orc" : "kills_elf", 2));
            require(save.note("best", 2 * turn));
            require(save.note("debt", -2));
            if (turn % 250'000 == 0) require(save.reset("ascend"));
        }
        require(save.flush());
    });
    return {{"seconds", seconds / static_cast<double>(save.state().seq())}};
}

Figures wide_frame() {
    constexpr int game_seconds = 600;
    Save save = *Save::open(empty_place_for("wide"), progression_rules(10));
    std::vector<std::string> ids;
    ids.reserve(frame_currencies);
    for (int currency = 0; currency < frame_currencies; ++currency) ids.push_back(fmt::format("c{}", currency));
    const Amount income = 0.37;
    const auto play_seconds = [&](int first, int last) {
        for (int frame = first * 60; frame < last * 60; ++frame) {
            save.set_time(GameTime{frame} * 1000 / 60);
            for (const std::string& id : ids) require(save.accrue(id, income));
            require(save.drain("c0", income / 2));
            require(save.track("kills_orc", income));
        }
    };
    play_seconds(0, 10);
    const Seq events = save.state().seq();
    const std::uint64_t allocated = allocations;
    const double seconds = seconds_of([&] { play_seconds(10, 10 + game_seconds); });
    const auto more = static_cast<double>(allocations - allocated);
    return {{"seconds", seconds / game_seconds / 60},
            {"allocations", more},
            {"events_per_second", static_cast<double>(save.state().seq() - events) / game_seconds}};
}

/// Each currency has a rate, and a goal that it meets after `goal_at` seconds and one more for each before it.
Save save_with_rates(int rates, std::int64_t goal_at) {
    std::string text = "game = { id = 'rates' }\n";
    for (int i = 0; i < rates; ++i) {
        text += fmt::format("[[currency]]\nid = 'c{0}'\n[[goal]]\nid = 'g{0}'\n", i);
        text += fmt::format("requires = [{{ currency = 'c{}', at_least = {} }}]\n", i, 3 * (goal_at + i));
    }
    Save save = *Save::open(empty_place_for("rates"), Rules::parse(text), {.store = Store::file});
    for (int i = 0; i < rates; ++i) require(save.set_rate(fmt::format("c{}", i), 3));
    return save;
}

/// A hundred hours at 60 frames a second.
Figures clock_with_rates(int rates) {
    constexpr GameTime frames = GameTime{100} * 60 * 60 * 60;
    Save save = save_with_rates(rates, 1'000'000);
    const auto play_frames = [&](GameTime first, GameTime last) {
        for (GameTime frame = first; frame < last; ++frame) require(save.set_time(frame * 1000 / 60));
    };
    play_frames(0, 600);
    require(save.flush());
    const auto size = std::filesystem::file_size(place_for("rates"));
    const std::uint64_t allocated = allocations;
    const double seconds = seconds_of([&] { play_frames(600, frames); });
    const auto more = static_cast<double>(allocations - allocated);
    require(save.flush());
    const double bytes =
        static_cast<double>(std::filesystem::file_size(place_for("rates"))) - static_cast<double>(size);
    return {{"seconds", seconds / frames}, {"allocations", more}, {"bytes", bytes}};
}

/// One step of the clock, in which 1,000 goals complete.
Figures absence(GameTime hours) {
    Save save = save_with_rates(1000, hours * 1800);
    const double seconds = seconds_of([&] { require(save.set_time(hours * 3'600'000)); });
    require(save.state().completed("g999"), "the absence completed too few goals");
    return {{"seconds", seconds}};
}

/// With a checkpoint at each of three depths.
std::filesystem::path save_with_checkpoints(Store store, const std::string& name) {
    std::filesystem::path path = place_for(name);
    if (std::filesystem::exists(path)) return path;
    Save save = *Save::open(path, idle_rules(), {.store = store});
    Player player;
    for (const std::uint64_t events :
         {long_history / 10 + 777, long_history / 2 + 20'000, long_history - 500, long_history}) {
        play(save, events, events_per_sync, [&] { return player.next(); });
        if (events < long_history) require(save.checkpoint(std::to_string(events)));
    }
    require(save.close());
    return path;
}

/// The first rewind after an opening, to the checkpoint that takes longest.
Figures rewinding(Store store, const std::string& name) {
    constexpr int times = 10;
    const std::filesystem::path path = save_with_checkpoints(store, name);
    const Rules rules = idle_rules();
    double opening = 0;
    double slowest = 0;
    const auto checkpoints = Save::open(path, rules)->state().checkpoints();
    for (const auto& checkpoint : checkpoints) {
        double seconds = 0;
        for (int i = 0; i < times; ++i) {
            std::optional<Save> save;
            opening += seconds_of([&] { save = *Save::open(path, rules); });
            seconds += seconds_of([&] { require(save->rewind(checkpoint.first)); });
        }
        slowest = std::max(slowest, seconds / times);
    }
    return {{"seconds", slowest}, {"opening", opening / times / static_cast<double>(checkpoints.size())}};
}

}  // namespace

void measure_progression() {
    for (const int goals : {10, 10'000})
        measure("new-goals/" + std::to_string(goals), 7, [goals] { return event_with_new_goals(goals); });
    measure("wide-frame", 3, wide_frame);
    for (const int rates : {3, 1000})
        measure("rates/" + std::to_string(rates), 3, [rates] { return clock_with_rates(rates); });
    measure("away/hour", 5, [] { return absence(1); });
    measure("away/year", 5, [] { return absence(GameTime{365} * 24); });
    measure("rewind/waymark", 5, [] { return rewinding(Store::folder, "rewound"); });
    measure("rewind/waymark-file", 5, [] { return rewinding(Store::file, "rewound-file"); });
}

}  // namespace waymark::bench
