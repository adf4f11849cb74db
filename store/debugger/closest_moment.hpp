#pragma once

#include <optional>
#include <vector>

#include "projections/goals/recorded_action.hpp"
#include "store/debugger/report.hpp"

namespace waymark::detail {

/// A line for each condition, saying whether it holds in `state` and by how much; the JSON is an array.
[[nodiscard]] Report checklist(const State& state, const Conditions& conditions);
/// The same just before an action, with a last line for how that meets a goal's `on`.
[[nodiscard]] Report checklist(const State& state, const Conditions& conditions, const Trigger& trigger,
                               const RecordedAction& action);

/// How near a player came to meeting some conditions all at once, looking after each whole action, or with a trigger
/// just before each action of its kind.
///
/// Of two moments the nearer is the one whose weakest requirement has the greater share of its threshold; then the
/// second weakest decides, and so on. Shares are `Amount`s, so 1e50 of 1e400 still beats 1e40.
class ClosestMoment {
public:
    /// The states that it is shown must have the rules that these are bound to.
    explicit ClosestMoment(const Conditions& conditions, const Trigger* trigger = nullptr);

    /// Call before each action, and after folding each event.
    void notice(const State& state, const RecordedAction& action);
    void notice(const State& state, const Event& event);
    /// Instead of `notice`, for a caller that knows which actions can have changed the conditions.
    void look(const State& state) { look(state, state.seq, 1); }
    /// Forgets what came before.
    void restart();

    /// The end of the first action that came nearest, or with a trigger its first event; 0 before any.
    [[nodiscard]] Seq nearest() const { return nearest_; }
    [[nodiscard]] GameTime nearest_time() const { return nearest_time_; }
    /// With a trigger: the checklist of that moment.
    [[nodiscard]] const Report& at_trigger() const { return at_trigger_; }
    /// The best that each part of `any` and `all` ever was on its own; the JSON is an array.
    [[nodiscard]] Report records() const;
    /// Just the events at which they had it.
    [[nodiscard]] std::vector<Seq> record_moments() const;

private:
    struct Record {
        Condition condition;
        /// Of a plain threshold its level, and otherwise its share.
        std::optional<Amount> best{};
        Requirement then{};
        Seq seq = 0;
        GameTime time = 0;
    };

    void add_records(const Conditions& conditions);
    /// Whether this is the nearest moment so far.
    bool look(const State& state, Seq seq, const Amount& trigger_share);

    Conditions conditions_;
    const Trigger* trigger_;
    std::vector<Record> records_;
    /// What the conditions read. Empty if that can change without an event about it.
    std::vector<std::pair<Kind, Ordinal>> subjects_;
    bool stale_ = true;
    std::vector<Amount> shares_;
    std::vector<Amount> best_shares_;
    Seq nearest_ = 0;
    GameTime nearest_time_ = 0;
    Report at_trigger_;
};

}  // namespace waymark::detail
