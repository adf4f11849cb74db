#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/action.hpp>
#include <waymark/game_state.hpp>
#include <waymark/rules.hpp>

namespace waymark {

namespace detail {
class PlanTracker;
}

struct SearchProgress {
    std::uint64_t states = 0;
    std::size_t bytes = 0;
};

/// What one call may spend on searching. When it runs out or is cancelled, the answer is "unknown", never a guess.
struct SearchBudget {
    std::uint64_t states = 4'000'000;
    std::size_t bytes = std::size_t{400} << 20U;
    /// Set it from any thread to stop the search. It must outlive the search.
    const std::atomic<bool>* cancel = nullptr;
    /// Called on the searching thread, every thousand states or so.
    std::function<void(const SearchProgress&)> on_progress{};
};

/// The same rules with their chapters derived, as `waymark compile` writes them. A goal that the budget could not
/// settle is no chapter, and adds a warning.
[[nodiscard]] Result<Rules> compile(const Rules& rules, const SearchBudget& budget = {});

/// The numbers of both enumerations are permanent.
enum class HintStatus {
    starting,  ///< There is something to go and do.
    working,   ///< A recipe is begun.
    stuck,     ///< No moves win any more.
    done,      ///< The game is won.
    unknown,   ///< The search ran out of budget, or the state has no rules or no `win`.
};

/// What a hint points at, and so which sentence a translation needs.
enum class HintTopic {
    none,
    skill,    ///< `subject` is a step whose skill, `teach`, the player lacks.
    place,    ///< `subject` goes to `place`, where the player has never been.
    chapter,  ///< Nothing on the way is new, so only `chapter` is named.
    recipe,   ///< `subject` finishes the begun recipe.
    need,     ///< `subject` is something only the game can bring about, such as earning a currency.
};

/// The enumerator's name, such as "stuck".
[[nodiscard]] std::string_view name_of(HintStatus status);
[[nodiscard]] std::string_view name_of(HintTopic topic);

/// Ids are empty where they do not apply. Everything in `text` is in the other fields too, for translation.
struct Hint {
    HintStatus status = HintStatus::unknown;
    HintTopic topic = HintTopic::none;
    std::string text{};  ///< In English.
    std::string chapter{};
    std::string place{};
    std::string teach{};               ///< A skill that the player does not know.
    std::vector<std::string> steps{};  ///< Of that skill.
    std::optional<Action> subject{};   ///< The step that the hint speaks of, which may be some way ahead.
    std::optional<Action> next{};      ///< What to do right now.
    bool fatal = false;                ///< Finishing the begun recipe would leave the game unwinnable.
    /// When stuck. A `Guide` sees no history and leaves it empty: `last_winnable` finds it.
    std::optional<Seq> last_winnable{};
    /// When starting or working: three ever plainer hints in English, of the objective, the obstacle and the action.
    std::vector<std::string> tiers{};
    /// What stands in the way of `subject`, or else of `chapter`, as "kind:id".
    std::vector<std::string> needs{};
    /// When starting: the next step that is more than a walk, or else `subject`.
    std::optional<Action> first{};

    /// What `waymark hint --json` prints.
    [[nodiscard]] std::string to_json() const;
};

/// Gives hints. It keeps its winning plan, so while the player follows it a hint needs no search.
/// One thread at a time may use it; a copy of a `GameState` lets that be another than the game's.
class Guide {
public:
    explicit Guide(SearchBudget budget = {});
    Guide(Guide&& other) noexcept;
    Guide& operator=(Guide&& other) noexcept;
    ~Guide();

    [[nodiscard]] Hint hint(const GameState& state);

private:
    SearchBudget budget_;
    std::unique_ptr<detail::PlanTracker> tracker_;
};

struct GhostMove {
    Action action{};        ///< Its `time` is when the move ends.
    std::string goal{};     ///< The id of the goal that it works toward.
    std::string purpose{};  ///< In English.
    std::string skill{};
    std::vector<std::string> steps{};  ///< Of that skill.

    /// The action line with `goal`, `purpose` and `steps` added, as `waymark ghost` prints it.
    [[nodiscard]] std::string to_json() const;
};

struct GhostOptions {
    /// Also get every item that one winning run can.
    bool all_items = false;
    /// Also complete this goal. In a game without a `win`, play until it is completed.
    std::string goal{};
    /// Also complete some side goals, which the seed picks.
    std::optional<std::uint64_t> seed{};
    /// How long a step of a move takes. Left out: a second.
    std::function<GameTime(const GhostMove& move, std::size_t step)> pace{};
    SearchBudget budget{};
};

/// One of a move's `steps`, or the whole of a move that has none.
struct GhostStep {
    std::size_t move = 0;  ///< In `Ghost::moves()`.
    std::size_t step = 0;
    std::string text{};
    GameTime start = 0;
    GameTime end = 0;
    /// With the last step of a move: what to perform when it is due.
    std::optional<Action> action{};
};

struct GhostFrame {
    /// The steps that have ended since the last call, in order.
    std::vector<GhostStep> due{};
    /// The step under way. Nothing once the ghost has finished.
    std::optional<GhostStep> current{};
    /// How far along that step is, from 0 to 1.
    double fraction = 0;
};

/// A winning walkthrough, and a cursor over it that game time drives. It plays the same at any speed.
class Ghost {
public:
    /// Fails with `not_allowed` if it cannot be done, `too_large` if the budget ran out first, or `cancelled`; with
    /// `unknown_id` for a goal that the rules lack, and `invalid_input` if there are no rules or nothing to play for.
    [[nodiscard]] static Result<Ghost> plan(const GameState& from, const GhostOptions& options = {});
    /// The same from a new game.
    [[nodiscard]] static Result<Ghost> plan(const Rules& rules, const GhostOptions& options = {});

    [[nodiscard]] const std::vector<GhostMove>& moves() const { return moves_; }
    /// Items that `all_items` had to leave out, although they can be had or may be.
    [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }

    /// Lets `passed` milliseconds of game time go by. The clock starts at the time of the state it was planned from.
    GhostFrame advance(GameTime passed);
    [[nodiscard]] bool finished() const { return next_ >= steps_.size(); }

private:
    Ghost() = default;

    std::vector<GhostMove> moves_;
    std::vector<GhostStep> steps_;
    std::vector<Warning> warnings_;
    std::size_t next_ = 0;
    GameTime now_ = 0;
};

}  // namespace waymark
