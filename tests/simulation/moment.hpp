#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <waymark/game_state.hpp>

#include "tests/simulation/version.hpp"
#include "tests/support/memory_game.hpp"

namespace waymark::test::simulation {

/// The actions and mishaps of one life.
inline constexpr std::size_t steps_in_life = 96;
/// Some actions, each known by its step.
using Steps = std::bitset<steps_in_life>;

/// Whether a goal has paid since a reset last listed it.
enum class Paid { no, yes, either };

/// A save just after an action or an opening. The moments of a life form a tree, since devices part and lose play.
struct Moment {
    GameState state;
    /// Null for a new game.
    const Moment* parent = nullptr;
    /// With keys. An opening has none.
    std::optional<Action> action{};
    /// Where a rewind went back to.
    const Moment* target = nullptr;
    std::size_t step = 0;

    // A moment starts with its parent's.
    /// The rules that the save has.
    std::shared_ptr<const Version> version{};
    /// The same play in a game that has had the goals of every version from its start, and meets no mishap. What live
    /// play completes there is what the player has earned, so the simulation needs no evaluator of its own.
    std::shared_ptr<const MemoryGame> control{};
    /// The actions that led here, abandoned or not.
    Steps played{};
    /// The last action was merged, so a later one may replace its events.
    bool in_run = false;
    /// Some run has merged several calls, so the history no longer shows all that play saw.
    bool blurred = false;
    bool has_gap = false;
    /// The game was opened with rules that it could not read.
    bool suspended = false;
    bool has_migrators = false;
    std::map<std::string, Paid> paid{};

    [[nodiscard]] bool lasts(const std::string& key) const {
        const auto thing = version->things.find(key);
        return thing != version->things.end() && thing->second.lasts;
    }
    /// The moment that a thing of this one went on from. Only for one with a parent.
    [[nodiscard]] const Moment& before(const std::string& key) const {
        return target != nullptr && !lasts(key) ? *target : *parent;
    }
    /// This moment or one before it, that the history can name by its `seq`.
    [[nodiscard]] const Moment& any_earlier(Dice& dice) const {
        // By its step, so that the choice stays when other steps are left out.
        const std::size_t back = dice.below(dice.one_in(2) ? 12 : steps_in_life);
        const Moment* found = this;
        while (found->parent != nullptr && (found->in_run || found->step + back > step)) found = found->parent;
        return *found;
    }

    [[nodiscard]] bool has_rates() const { return !detail::inside(state).rates.empty(); }
    /// Its state once the clock has moved on, with no goal completed on the way.
    [[nodiscard]] GameState state_at(GameTime time) const {
        detail::State later = detail::inside(state);
        later.time = time;
        return detail::as_game_state(std::move(later));
    }
    [[nodiscard]] bool completed(const std::string& goal) const { return state.completed(version->id(goal)); }
    [[nodiscard]] Amount earned(const std::string& currency) const {
        return state.currency(version->id(currency)).earned;
    }
};

}  // namespace waymark::test::simulation
