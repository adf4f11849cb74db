#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <waymark/progress.hpp>

namespace waymark {

/// Where a signal's news comes from.
enum class Origin {
    play,     ///< An action that has just been done.
    opening,  ///< The opening of the save: a migration, or a new game's first goals.
    earlier,  ///< It was so before the save was opened, or before the listener was connected.
};

/// What a listener is told at the moment it connects, on top of every later change.
enum class Hear {
    from_now,
    since_opening,  ///< What the opening changed, if it is still so.
    everything,     ///< That, and each currency, and whatever else is unlocked, set, known or completed.
};

struct CurrencyChange {
    std::string id;
    Currency now;
    Amount balance_before;
    Origin origin = Origin::play;
};

struct GeneratorChange {
    std::string id;
    Generator now;
    Origin origin = Origin::play;
};

struct StatChange {
    std::string id;
    /// As `GameState::stat` gives them.
    std::optional<Amount> now;
    std::optional<Amount> before;
    Origin origin = Origin::play;
};

/// Of a flag, a piece of knowledge, a goal or a chapter.
struct Toggle {
    std::string id;
    /// Set, known or completed.
    bool on = false;
    Origin origin = Origin::play;
};

/// One of the game's own values was set or removed. Those that an opening sets are told only by `Hear::everything`.
struct ValueChange {
    std::string id;
    bool exists = false;
    Origin origin = Origin::play;
};

/// A number that an open goal looks at has changed, or the goal was completed or reopened.
struct ProgressChange {
    std::string id;
    /// As in `GoalProgress`.
    double fraction = 0;
    Origin origin = Origin::play;
};

struct PlaceChange {
    /// Where the player now is. Empty if that is nowhere.
    std::string id;
    Origin origin = Origin::play;
};

struct ItemChange {
    std::string id;
    /// Copies in hand; an installed one is not among them.
    std::int64_t carried = 0;
    bool installed = false;
    Origin origin = Origin::play;
};

}  // namespace waymark
