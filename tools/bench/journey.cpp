#include <algorithm>
#include <cstdlib>
#include <waymark/journey.hpp>

#include "events/paths.hpp"
#include "projections/journey/check.hpp"
#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"
#include "tools/bench/harness.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::bench {
namespace {

Figures check(const Rules& rules) {
    detail::journey::Findings findings;
    const double seconds = seconds_of([&] { findings = detail::journey::check(detail::inside(rules).rules); });
    return {{"seconds", seconds},
            {"exhaustive", findings.unknown.empty() ? 1 : 0},
            {"softlocks", findings.softlocks.size()}};
}

/// The first hint of a new game, and the mean of those that follow while the player does as they say.
Figures hint(const Rules& rules) {
    detail::Game game = detail::Game::start(detail::inside(rules).rules);
    Guide guide;
    Hint hint;
    const auto ask = [&] {
        const GameState state = detail::as_game_state(game.state());
        return seconds_of([&] { hint = guide.hint(state); });
    };
    const double first = ask();
    double following = 0;
    double moves = 0;
    for (; hint.next; ++moves) {
        require(game.perform(*hint.next));
        following += ask();
    }
    require(hint.status == HintStatus::done, "the hints did not lead to the win");
    return {{"seconds", first}, {"following_us", following / moves * 1e6}};
}

Figures ghost(const Rules& rules) {
    std::size_t moves = 0;
    const double seconds = seconds_of([&] { moves = Ghost::plan(rules)->moves().size(); });
    return {{"seconds", seconds}, {"moves", moves}};
}

}  // namespace

void measure_journey() {
    const auto measure_world = [](const std::string& name, int repetitions, const Rules& rules) {
        measure("check/" + name, repetitions, [rules] { return check(rules); });
        measure("hint/" + name, repetitions, [rules] { return hint(rules); });
        measure("ghost/" + name, repetitions, [rules] { return ghost(rules); });
    };
    measure_world("adventure", 3, Rules::load("examples/adventure/rules.toml"));
    for (const int scale : {1, 3, 10})
        measure_world(std::to_string(scale) + "x", 1, Rules::parse(LargeWorld(scale).rules()));
    measure_world("crafting", 3, Rules::parse(crafting_world(14)));
    measure_world("doors", 1, Rules::parse(keys_and_doors_world(120, false)));
    measure_world("shutting-doors", 1, Rules::parse(keys_and_doors_world(20, true)));
    measure_world("dozen-doors", 1, Rules::parse(keys_and_doors_world(48, true)));
    measure_world("temples", 1, Rules::parse(sealing_world(12)));

    // Real games are not the project's to ship, so they are measured where they lie.
    const char* folder = std::getenv("WAYMARK_CASES");
    if (folder == nullptr) return;
    const std::filesystem::path cases = detail::utf8_path(folder);
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(cases)) {
        if (entry.path().extension() == ".toml") files.push_back(entry.path());
    }
    std::ranges::sort(files);
    for (const std::filesystem::path& file : files) {
        const Rules rules = Rules::load(file);
        if (rules.status() && !detail::inside(rules).rules.win.id.empty() &&
            !detail::inside(rules).rules.recipes.empty())
            measure_world(detail::slashed(file.lexically_relative(cases).replace_extension()), 1, rules);
    }
}

}  // namespace waymark::bench
