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
struct State;
}  // namespace detail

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

/// One of a skill's steps, as it applies to one move. Ids are empty where they do not apply.
struct SkillStep {
    /// Empty for a step that the rules give as plain text. A move without steps has one, named after its verb.
    std::string id{};
    std::string text{};
    std::string place{};  ///< Where the move is made, or where travel leads.
    std::string from{};   ///< Where travel starts.
    std::string item{};
    std::int64_t count = 1;  ///< Of `item`.
    std::string recipe{};
    std::optional<GameTime> duration{};
    bool done = false;  ///< Only `Hint::follow` sets it.
};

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
    /// `steps` as data.
    std::vector<SkillStep> details{};

    /// The first of `details` that is not done.
    [[nodiscard]] std::optional<SkillStep> step() const;
    /// Notes that the player did the step `id`, with `item` if it repeats; an empty `id` stands for `step()`. Steps
    /// before it count as done, and those after it as not. False, and nothing changes, if there is no such step.
    bool follow(std::string_view id = {}, std::string_view item = {});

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
    /// `steps` as data, each with its duration. It is never empty.
    std::vector<SkillStep> details{};
    /// Of a move that waits for the clock: how long.
    GameTime wait = 0;

    /// The action line with `goal`, `purpose`, `steps` and `details` added, as `waymark ghost` prints it.
    [[nodiscard]] std::string to_json() const;
};

struct GhostOptions {
    /// Also get every item that one winning run can.
    bool all_items = false;
    /// Also complete this goal. In a game without a `win`, play until it is completed.
    std::string goal{};
    /// Also complete some side goals, which the seed picks.
    std::optional<std::uint64_t> seed{};
    /// How long a step of a move takes. Left out: its `duration` in the rules, or else `step_time`.
    std::function<GameTime(const GhostMove& move, std::size_t step)> pace{};
    SearchBudget budget{};
    GameTime step_time = 1000;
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
    SkillStep detail{};
};

/// What a game says of the step that the ghost gave it. The numbers of these three enumerations are permanent.
enum class StepReport {
    none,     ///< Nothing yet: the ghost is starting, or the player has had the controls.
    done,     ///< After a move's last step, the save must show the move.
    refused,  ///< The game cannot do it.
};

enum class GhostStatus {
    playing,   ///< There is a step to do.
    astray,    ///< Its plan no longer wins, so it needs `replan`.
    stuck,     ///< No other plan was found.
    finished,  ///< It has done what it set out to.
};

enum class DisagreementKind {
    refused,   ///< The game refused a move that the rules allow.
    not_made,  ///< The steps were done, and the save does not show the move.
    differs,   ///< The steps led to something other than the rules say.
};

[[nodiscard]] std::string_view name_of(StepReport report);
[[nodiscard]] std::string_view name_of(GhostStatus status);
[[nodiscard]] std::string_view name_of(DisagreementKind kind);

struct StateDifference {
    /// "place", "carried:ITEM", "installed:ITEM", "lying:PLACE:ITEM", "used:RECIPE", "flag:ID", "knowledge:ID",
    /// "earned:CURRENCY" or "spent:CURRENCY".
    std::string what{};
    std::string expected{};
    std::string found{};
};

/// A move on which a game and its rules disagree.
struct Disagreement {
    DisagreementKind kind = DisagreementKind::refused;
    std::size_t move = 0;  ///< How many moves the ghost had made before it.
    Action action{};
    SkillStep step{};
    std::vector<StateDifference> differences{};
    std::string text{};  ///< In English, with the game's own reason if it gave one.
};

struct GhostFrame {
    /// The steps that have ended since the last call, in order.
    std::vector<GhostStep> due{};
    /// The step under way. Nothing once the ghost has finished.
    std::optional<GhostStep> current{};
    /// How far along that step is, from 0 to 1.
    double fraction = 0;
    GhostStatus status = GhostStatus::playing;
    /// When stuck: why, in English.
    std::string cause{};
    /// The first so far.
    std::optional<Disagreement> disagreement{};
};

/// A winning walkthrough, and a cursor over it that either game time drives, with `advance`, or the game itself,
/// with `follow`. Only `plan`, `replan` and `follow` search.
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
    [[nodiscard]] bool finished() const { return status() == GhostStatus::finished; }

    /// Takes a report on the current step and the state `now`, and gives the step to do next. If the plan no longer
    /// wins it plans again, without the moves that the game would not make. `why` is the game's reason for a refusal.
    GhostFrame follow(const GameState& now, StepReport report = StepReport::none, std::string_view why = {});
    /// The same without searching: where `follow` would plan again, the status is `astray`.
    GhostFrame track(const GameState& now, StepReport report = StepReport::none, std::string_view why = {});
    /// Plans again from `now`. Unless it is cancelled, a failure leaves the ghost stuck.
    Status replan(const GameState& now, const SearchBudget& budget);

    /// The ghost as text that `parse` reads, to pass it to a worker and back. It is no format to store. The copy has no
    /// `pace` or `budget`, and begins a move that is under way again.
    [[nodiscard]] std::string to_json() const;
    [[nodiscard]] static Result<Ghost> parse(std::string_view json);

private:
    /// A move that the game would not make, and where.
    struct Refusal {
        Action action{};
        std::string place{};
    };

    Ghost() = default;
    Status search(const GameState& from, const SearchBudget& budget);
    void schedule(GameTime start);
    [[nodiscard]] GhostFrame frame() const;
    /// A ghost that was moved from has no steps left to play.
    [[nodiscard]] GhostStatus status() const {
        return status_ == GhostStatus::playing && steps_.empty() ? GhostStatus::finished : status_;
    }

    void begin_move(const detail::State& now);
    void end_move();
    void judge(const detail::State& now, StepReport report, std::string_view why);
    void disagree(DisagreementKind kind, std::vector<StateDifference> differences, std::string_view why);
    void give_up_move();
    [[nodiscard]] bool has_arrived(const detail::State& now) const;
    [[nodiscard]] bool wins_from(const detail::State& now, std::size_t move) const;

    GhostOptions options_;
    std::vector<GhostMove> moves_;
    std::vector<GhostStep> steps_;
    std::vector<Warning> warnings_;
    std::size_t next_ = 0;
    GameTime now_ = 0;
    GhostStatus status_ = GhostStatus::playing;
    std::string cause_;

    /// The state as the current move began, and what the rules make of it.
    std::shared_ptr<const detail::State> before_;
    std::shared_ptr<const detail::State> after_;
    bool is_made_ = false;  ///< The save shows the move, although its steps go on.
    std::size_t moves_made_ = 0;
    std::optional<Seq> replanned_at_;
    std::vector<Refusal> refusals_;
    std::optional<Disagreement> disagreement_;
};

}  // namespace waymark
