#include <iomanip>
#include <iostream>

#include "examples/apiary/apiary.hpp"
#include "examples/apiary/modes.hpp"

using namespace waymark;

namespace {

void require(const Status& status) {
    if (!status) throw std::logic_error(status.error().message);
}

/// Buys whatever pays for itself soonest, counting the wait until it is affordable. Swarms once, at half time.
void take_turn(Apiary& game, const GameState& state) {
    require(game.gather());
    if (state.time() >= 1'800'000 && game.swarms().is_zero() && state.flag("swarming")) require(game.swarm());

    std::string best;
    Amount best_wait;
    for (const std::string& id : state.ids(Kind::generator)) {
        const Amount wait = game.price(id) / game.yield(id) + game.price(id) / (game.honey_per_second() + 1);
        if (state.generator(id).unlocked && (best.empty() || wait < best_wait)) {
            best = id;
            best_wait = wait;
        }
    }
    // It keeps a reserve, as the goals reward honey in store.
    if (state.balance("honey") >= game.price(best) * 2) require(game.buy(best));
}

std::string play_an_hour(const Rules& rules, const std::filesystem::path& folder) {
    Save save = *Save::open(folder, rules);
    const GameState& state = save.state();
    const auto say = [&](const std::string& news) {
        std::cout << "  " << std::setw(2) << std::setfill('0') << state.time() / 60'000 << ':' << std::setw(2)
                  << state.time() / 1000 % 60 << "  " << news << '\n';
    };
    save.on_goal([&](const Toggle& goal) {
        say((goal.on ? "completed: " : "open again after swarming: ") + state.name(Kind::goal, goal.id));
        for (const Kind kind : {Kind::generator, Kind::flag}) {
            for (const std::string& id : state.ids(kind)) {
                const auto goals = state.unlocked_by(kind, id);
                if (goal.on && !goals.empty() && goals.front().id == goal.id) say("  unlocked " + state.name(kind, id));
            }
        }
    });

    Apiary game(save);
    constexpr GameTime frames = GameTime{60} * 60 * 60;
    for (GameTime frame = 1; frame <= frames; ++frame) {
        require(game.frame(frame * 1000 / 60 - save.time()));
        if (frame % 120 == 0) take_turn(game, state);
    }
    require(save.close());
    std::cout << "  " << frames << " frames made " << state.seq() << " events and "
              << state.currency("honey").earned.display() << " honey.\n  digest " << state.digest() << '\n';
    return state.digest();
}

void require_same(const std::string& digest, const std::string& expected) {
    if (digest != expected) throw std::logic_error("the digest is " + digest + ", not " + expected);
    std::cout << "  digest " << digest << ": the same\n";
}

}  // namespace

void demonstrate(const std::filesystem::path& rules_folder, const std::filesystem::path& save_folder) {
    const Rules rules = Rules::load(rules_folder / "rules-1.0.toml");
    std::cout << "Playing an hour of Apiary " << rules.version() << " at 60 frames a second\n";
    const std::string digest = play_an_hour(rules, save_folder);

    std::cout << "\nReopening it from its snapshot\n";
    require_same(Save::open(save_folder, rules)->state().digest(), digest);

    std::cout << "\nReplaying it from the first event\n";
    require_same(verify(save_folder)->digest, digest);

    const Rules update = Rules::load(rules_folder / "rules-1.1.toml");
    std::cout << "\nUpdating to " << update.version() << '\n';
    const Save updated = *Save::open(save_folder, update);
    for (const std::string& line : updated.migration().describe()) std::cout << "  " << line << '\n';
}
