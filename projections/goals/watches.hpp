#pragma once

#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "projections/goals/waiters.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Wakes goals when the numbers that they wait on have moved far enough. Each number that a condition can read
/// directly has one watch, however many goals wait on it.
///
/// A watch whose number has a rate also has an alarm, for when that takes it to its nearest waiter. A comparison
/// between several numbers, of which one has a rate, has an alarm of its own. So the clock moves past both for nothing.
class Watches {
public:
    Watches(std::size_t goals, Ordinal place) : rounds_(goals), shares_(goals), place_(place) {}

    /// Makes a goal's tickets stale, and gives it a new one.
    Ticket renew(std::uint32_t goal) {
        shares_[goal] = 0;
        return {goal, ++rounds_[goal]};
    }
    [[nodiscard]] bool is_current(const Ticket& ticket) const { return ticket.round == rounds_[ticket.goal]; }
    [[nodiscard]] const Waiters::Rounds& rounds() const { return rounds_; }

    /// Makes sure that the goal is woken before `condition` comes to be `wanted`, which it is not now.
    void wait(const State& state, const Condition& condition, bool wanted, Ticket ticket);
    /// The same before all of `parts` are. False if they are now.
    bool wait_on_one(const State& state, const Conditions& parts, bool wanted, Ticket ticket);
    /// The same for when `quantity`, or one in its bounds, next has another level. That of a logical condition is
    /// whether it holds.
    void wait_for_change(const State& state, const Condition& quantity, Ticket ticket);

    /// The same for a count that is unknown ceasing to be so.
    void wait_until_known(const Condition& count, Ticket ticket);

    /// Call after folding each event.
    void notice(const State& state, const Event& event) {
        if ((event.type != EventType::earned && event.type != EventType::accrued) || has_met_rates(state))
            return notice_uncommon(state, event);
        if (event.subject >= nearest_.size()) return;
        const Currency& now = state.currencies[event.subject];
        const Currency& nearest = nearest_[event.subject];
        if (reaches(now.balance, nearest.balance) || reaches(now.earned, nearest.earned)) notice_uncommon(state, event);
    }
    /// Call before asking for `woken`.
    void notice_time(const State& state) {
        if (state.time >= next_time_) refresh_times(state);
        if (has_met_rates(state)) notice_alarms(state);
    }
    /// The first time at which the clock alone may wake a goal.
    [[nodiscard]] GameTime next_alarm(const State& state) {
        notice_time(state);
        return woken.empty() ? std::min(next_time_, next_alarm_) : state.time;
    }
    /// Call if the counts have changed without an event.
    void notice_all(const State& state);

    /// The goals that were woken, until the caller clears them.
    std::vector<std::uint32_t> woken;

private:
    struct Watch {
        const Condition* quantity = nullptr;
        Waiters waiters{};
        /// Of a family, which is costly to add up: how far it may still move unseen.
        Amount room{};
        /// Some of its waiters count on hearing of every step that it takes, which a rate would not give them.
        bool has_steppers = false;
        bool needs_alarm = false;
    };
    struct Term {
        const Condition* quantity;
        /// What a unit of it adds to the side that has to rise.
        Amount weight;
    };
    using List = std::vector<std::uint32_t>;

    /// For a `limit` that is not negative, with no branch to mispredict. A negative level may pass.
    static bool reaches(const Amount& level, const Amount& limit) {
        const std::int64_t carry = AmountParts::coefficient(level) >= AmountParts::coefficient(limit) ? 1 : 0;
        return AmountParts::exponent(level) + carry > AmountParts::exponent(limit);
    }

    bool has_met_rates(const State& state) {
        if (!follows_rates_ && !state.rates.empty()) start_following_rates(state);
        return follows_rates_;
    }
    void start_following_rates(const State& state);
    void notice_alarms(const State& state);
    void ask_for_alarm(Watch& watch);
    void wait_for_turn_or_event(const State& state, const Condition& condition, Ticket ticket);
    void come_up(const Ticket& ticket);

    Watch& watch_for(const Condition& quantity);
    void wait_on(const Condition& quantity, Compare comparison, const Amount& limit, Ticket ticket);
    void wait_for_bound(const State& state, const Condition& condition, const Bound& bound, Compare comparison,
                        Ticket ticket);
    void wait_for_terms(const State& state, const std::vector<Term>& terms, const Amount& gap, Ticket ticket);
    void wait_for_parts(const State& state, const Conditions& parts, bool wanted, std::int64_t needed, Ticket ticket);
    static void add_terms(const Condition& quantity, const Amount& weight, std::vector<Term>& terms);

    void notice_uncommon(const State& state, const Event& event);
    void notice_member(const State& state, Kind kind, Ordinal member, const std::optional<Amount>& movement);
    /// After an event about its number.
    void refresh(const State& state, Watch& watch);
    void wake_reached(const State& state, Watch& watch);
    void refresh_subject(const State& state, Kind kind, Ordinal subject);
    void refresh_times(const State& state);
    void note_nearest(const Watch& watch);

    Waiters::Rounds rounds_;
    /// By goal, the sum of its tickets that have come up in this round.
    List shares_;
    std::vector<Watch> watches_;
    std::map<std::tuple<Measure, bool, Ordinal, Ordinal, Ordinal>, std::uint32_t> numbers_;
    std::array<std::vector<List>, kind_count> by_subject_;
    std::vector<List> by_family_;
    List since_resets_;
    List times_;
    GameTime next_time_ = never;
    /// From the first rate on.
    bool follows_rates_ = false;
    /// Each waits on the clock: the tickets of goals, and tickets that stand for watches, with their rounds.
    Waiters goal_alarms_;
    Waiters watch_alarms_;
    Waiters::Rounds alarm_rounds_;
    List needing_alarms_;
    GameTime next_alarm_ = never;
    /// By currency, the least balance and earned that may wake a goal. Invalid, and so never reached, if none does.
    std::vector<Currency> nearest_;
    /// By currency: whether income has a count that is watched.
    Marks counts_income_;
    /// Where the player was before the last move.
    Ordinal place_;
};

}  // namespace waymark::detail
