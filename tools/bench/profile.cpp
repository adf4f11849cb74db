// What a profile adds to a frame and to an opening. Each run measures the same game with one and `alone`.
#include <fmt/format.h>

#include <algorithm>
#include <waymark/waymark.hpp>

#include "tools/bench/harness.hpp"

namespace waymark::bench {
namespace {

/// A hundred achievements, ten lifetime totals and a record.
Rules sharing_rules() {
    std::string text = R"(game = { id = "sharing" }
currency = [{ id = "gold" }, { id = "wood" }, { id = "stone" }]
stat = [{ id = "total_*", shared = true }, { id = "best", combine = "max", shared = true }]
)";
    for (int i = 0; i < 100; ++i) {
        text += fmt::format(
            "[[goal]]\nid = 'goal_{}'\nshared = true\nrequires = [{{ stat = 'total_{}', at_least = {} }}]\n", i, i % 10,
            i * 2);
    }
    return Rules::parse(text);
}

/// Makes a slot that has been opened a hundred times, and has noted each total every time.
OpenOptions played(const Slots& slots, const Rules& rules, Store store, bool with_profile) {
    OpenOptions options{.store = store, .profile = with_profile ? slots.profile_path() : std::filesystem::path()};
    for (int session = 0; session < 100; ++session) {
        Save save = *Save::open(*slots.path("slot"), rules, options);
        for (int total = 0; total < 10; ++total) require(save.note(fmt::format("total_{}", total)));
    }
    return options;
}

/// The two take turns, so that the machine's slow spells fall on both. `run` is given whether to use the profile.
Figures medians_of(int rounds, const std::function<double(bool)>& run) {
    std::array<std::vector<double>, 2> seconds;
    for (int round = 0; round < 2 * rounds; ++round) seconds.at(round % 2).push_back(run(round % 2 == 1));
    for (std::vector<double>& list : seconds) std::ranges::sort(list);
    return {{"seconds", seconds[1][rounds / 2]}, {"alone", seconds[0][rounds / 2]}};
}

struct Pair {
    explicit Pair(Store store) : options{played(slots[0], rules, store, false), played(slots[1], rules, store, true)} {}

    [[nodiscard]] Save open(bool with_profile) const {
        return *Save::open(*slots.at(with_profile ? 1 : 0).path("slot"), rules, options.at(with_profile ? 1 : 0));
    }

    Rules rules = sharing_rules();
    std::array<Slots, 2> slots{Slots(empty_place_for("alone")), Slots(empty_place_for("sharing"))};
    std::array<OpenOptions, 2> options;
};

/// The mean of a minute's frames at 60 Hz, without pauses. Each has three incomes, a shared total and a shared record.
Figures shared_frames() {
    constexpr int frames = 3600;
    const Pair pair(Store::file);
    std::array saves{pair.open(false), pair.open(true)};
    return medians_of(41, [&](bool with_profile) {
        Save& save = saves.at(with_profile ? 1 : 0);
        const auto play = [&] {
            for (int frame = 0; frame < frames; ++frame) {
                require(save.set_time(save.time() + 16));
                for (const char* currency : {"gold", "wood", "stone"}) require(save.accrue(currency, 3));
                require(save.track("total_0", 1));
                require(save.track("best", save.time()));
            }
        };
        return seconds_of(play) / frames;
    });
}

Figures shared_openings(Store store) {
    const Pair pair(store);
    return medians_of(41, [&](bool with_profile) {
        std::optional<Save> save;
        return seconds_of([&] { save = pair.open(with_profile); });
    });
}

}  // namespace

void measure_profile() {
    measure("profile/frame", 1, shared_frames);
    measure("profile/open-folder", 1, [] { return shared_openings(Store::folder); });
    measure("profile/open-file", 1, [] { return shared_openings(Store::file); });
}

}  // namespace waymark::bench
