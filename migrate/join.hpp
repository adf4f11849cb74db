#pragma once

#include <optional>
#include <string>

#include "migrate/current_ids.hpp"
#include "projections/play/game.hpp"

namespace waymark::detail {

/// Gives a game the shared things of another save of it. They only grow, so joining again, or in another order, comes
/// to the same. This is how a slot and its profile give to each other, and how the sides of a fork are joined.
///
/// It emits nothing unless the game gains by it, and leaves the action open.
class Join {
public:
    enum class Cause {
        opening,  ///< A slot takes from its profile, which the next opening would do again.
        gift,
        /// The two are one save. Rewards are paid, and what only the other's newer rules know is kept dormant.
        fork,
    };

    /// `source` is a phrase for the debugger, such as `from the slot "one"`.
    Join(Game& game, const State& other, std::string source, Cause cause);

    void take_everything();
    /// One thing, by its ordinal in the other save.
    void take(Kind kind, Ordinal theirs);
    /// Records the file name of the game's profile. Call it first.
    void name_profile(std::string_view name);

    /// What the game's rules call a thing of the other save, whichever of the two has met its renames.
    [[nodiscard]] std::string own_id(Kind kind, const std::string& id);
    /// Whether the game takes such a thing.
    [[nodiscard]] bool is_wanted(Kind kind, Ordinal theirs, const std::string& id) const;
    /// Whether the other save was paid for a shared goal, and the game neither was nor is owed that.
    [[nodiscard]] bool lacks_reward();

private:
    void take_goal(Ordinal theirs, const std::string& id);
    void take_stat(Ordinal theirs, const std::string& id);
    void take_sum(Ordinal theirs, const std::string& id);
    [[nodiscard]] std::string origin(std::string_view theirs) const;
    void begin(std::string_view profile = {});
    void emit(Event event, const std::string& id, std::string_view why);

    Game& game_;
    const State& own_;
    const State& other_;
    std::string source_;
    Cause cause_;
    bool keeps_dormant_;
    bool has_begun_ = false;
    std::optional<CurrentIds> renamed_;
};

/// A save at its end, and how it came there.
struct Side {
    Game& game;
    const EventSource& history;
};

/// Gives the winner of a fork the loser's shared things, their rewards and its receipts, in whole actions. The loser
/// must be dropped afterwards.
void join_fork(Side winner, Side loser, const std::string& source);

/// Which profile's setting stands where both have changed it.
enum class Preferred { winner, loser };
/// Gives the winner each value that the loser has changed since `common`, which has no rules if they share nothing.
void join_values(Game& winner, const State& loser, const State& common, Preferred preferred);

/// Pays the rewards and performs the receipts from a fork that the game's rules now allow, in whole actions.
void settle_debts(Game& game);

}  // namespace waymark::detail
