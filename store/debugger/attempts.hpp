#pragma once

#include <string>
#include <vector>

#include "migrate/timeline.hpp"
#include "store/debugger/checklist.hpp"
#include "store/debugger/closest_moments.hpp"

namespace waymark::detail {

/// A history up to the state `now`, with the rules of that state.
struct Retrospect {
    const EventSource& history;
    const State& now;
    const Timeline& timeline;
};

/// Asks how an aim stood right after event `seq`. With a trigger it asks of the action that starts with that event, or
/// with `is_completion` of the one in the same atomic group that met it.
struct Question {
    Aim aim;
    Seq seq = 0;
    bool is_completion = false;
    /// Asks of this time on the way to the event, if it is before it or `is_completion`.
    std::optional<GameTime> time{};
};

/// A checklist for each question, with a last line for a trigger. It is empty for a moment in a gap.
[[nodiscard]] Result<std::vector<Checklist>> checklists_at(const Retrospect& past, std::span<const Question> questions);

/// An aim to follow through a history.
struct Pursuit {
    Aim aim;
    /// If it is a goal's: each reset that reopens it starts a new attempt.
    Ordinal goal = no_ordinal;
    /// Only for conditions that the rules no longer have: the events between which they did.
    Seq from = 0;
    Seq until = 0;
};

/// How close the player came to an aim.
struct Attempt {
    enum class Start { history, reopening, reset, new_rules, new_id };
    struct Best {
        Requirement requirement;
        Instant when;
        /// False if it never got past nothing.
        bool ever;
    };

    Start start = Start::history;
    Seq from = 0;
    /// Of `new_id`: what the goal had to wait for.
    Kind kind = Kind::flag;
    std::string id{};

    /// 0 if there was no action of the kind that the goal is judged on.
    Instant closest{};
    /// Whether that is in play that a rewind undid.
    bool is_abandoned = false;
    bool met = false;
    /// If all was met: a goal that it needs, and that an update has taken back since.
    std::string taken_back{};
    Checklist checklist{};
    /// The best that each part of `any` and `all` was on its own, unless all were met.
    std::vector<Best> best{};

    /// What goes before the event `from`: "since it reopened at". Empty for `history`.
    [[nodiscard]] std::string since_text() const;
    /// Why some of the play does not count, if the rules alone do not say so.
    [[nodiscard]] std::string bar_text() const;
};

/// By pursuit, its attempts in order, or only the last.
enum class Attempts { all, last };
[[nodiscard]] Result<std::vector<std::vector<Attempt>>> find_attempts(const Retrospect& past,
                                                                      std::span<const Pursuit> pursuits,
                                                                      Attempts wanted);

}  // namespace waymark::detail
