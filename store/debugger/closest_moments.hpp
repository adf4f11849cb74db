#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "projections/goals/recorded_action.hpp"
#include "projections/goals/watches.hpp"
#include "store/debugger/moment.hpp"

namespace waymark::detail {

/// Conditions that must hold all at once: after a whole action, or with a trigger just before an action of its kind.
struct Aim {
    std::span<const Condition> conditions;
    const Trigger* trigger = nullptr;
};

/// Equal for conditions that are written the same.
[[nodiscard]] std::string key_of(const Condition& condition);

/// Finds how near a player came to each of many aims.
///
/// Of two moments the nearer is the one whose weakest requirement has the greater share of its threshold; then the
/// second weakest decides, and so on. Shares are `Amount`s, so 1e50 of 1e400 still beats 1e40.
///
/// Each requirement reads a gauge, on which higher is better. An aim is at its nearest just before one of its gauges
/// falls, so it is looked at only then, and only if one has passed the level that it had at the nearest moment so far.
class ClosestMoments {
public:
    struct Finding {
        /// The best that a part of `any` or `all` was on its own.
        struct Best {
            const Condition* condition;
            Instant when;
            /// False if it never got past nothing.
            bool ever;
        };
        /// The end of the first action that came nearest, or with a trigger its first event; 0 if there was none.
        Instant closest{};
        /// Whether all of it held then. There is then no `best`.
        bool met = false;
        std::vector<Best> best{};
    };

    /// The aims must outlive it, and be bound to the rules of the states that it is shown.
    explicit ClosestMoments(std::span<const Aim> aims);

    /// Only the actions that end between these two calls count for an aim.
    void begin(std::size_t aim);
    [[nodiscard]] Finding end(std::size_t aim);
    /// Whether all of it has held at once since it began.
    [[nodiscard]] bool was_met(std::size_t aim);

    /// Call before each action, and after folding each event.
    void notice(const State& state, const RecordedAction& action);
    void notice(const State& state, const Event& event);
    /// Call after a gap.
    void resume(const State& state);
    /// Counts `state` as the end of an action.
    void look_between_actions(const State& state) { read(between_actions_, state, {state.seq, state.time}, {}); }
    /// Counts it as a moment on the way to the next event.
    void look_before_action(const State& state) { read(between_actions_, state, {state.seq + 1, state.time}, {}); }

private:
    struct Gauge;
    struct Part;
    struct Search;
    /// The moments at which some aims are judged.
    struct Occasion {
        std::vector<Gauge*> stale{};
        std::vector<Search*> beginning{};
    };
    struct Gauge {
        const Condition* condition;
        Occasion* occasion;
        std::uint32_t number;
        /// 1 for a level that has to rise, -1 for one that has to fall, and 0 for the share of any other condition.
        int sign;
        /// `Waiters::lowest` if there is none.
        Amount score{};
        Instant since{};
        std::size_t users = 0;
        bool is_read = false;
        Waiters waiters{};
        /// Those whose searches may have to be looked at before it falls.
        std::vector<Part*> rising{};
    };
    struct Part {
        const Condition* condition;
        Search* search;
        Gauge* gauge;
        std::uint32_t number;
        /// What the score must be.
        Compare comparison;
        Amount edge;
        bool is_listed = false;
        /// While its search is awake: when it was last met or unmet.
        Instant turned{};
        Amount at_closest{};
        Amount record{};
        Instant record_at{};
    };
    /// The shares of the requirements that are not met, the weakest first, and since when they have been so.
    struct Nearness {
        std::vector<Amount> lacking{};
        Instant since{};
        [[nodiscard]] bool beats(const Nearness& other) const;
    };
    struct Search {
        enum class Stage { idle, beginning, awake, asleep, met };
        std::span<const Condition> conditions;
        Occasion* occasion;
        /// The bounds of the trigger, as a condition on the size of the action.
        std::optional<Condition> size{};
        std::vector<Part*> parts{};
        Stage stage = Stage::idle;
        Instant began{};
        Nearness closest{};
    };

    Occasion& occasion_for(const Trigger* trigger);
    void add_parts(const Condition& condition, Search& search,
                   std::map<std::pair<Occasion*, std::string>, Gauge*>& known);
    void read(Occasion& occasion, const State& state, Instant now, const Amount& size);
    void measure_stale(Occasion& occasion, const State& state, const Amount& size);
    void wake(Search& search, Instant now);
    void wait(Part& part, Compare comparison, const Amount& score);
    void wait_for_turn(Part& part, Instant now);
    void look(Search& search);
    static void add_nearness(const Condition& condition, std::span<Part*>& parts, Nearness& nearness);
    static void list_as_rising(Search& search);
    static void release(Search& search);

    Occasion between_actions_;
    /// By verb and the ordinal of the subject, or else its text: a prefix, a checkpoint, or none for any.
    std::map<std::tuple<Verb, Ordinal, std::string>, Occasion, std::less<>> triggers_;
    std::set<std::size_t> prefix_sizes_;
    std::deque<Search> searches_;
    std::deque<Gauge> gauges_;
    std::deque<Part> parts_;
    /// By part.
    Waiters::Rounds rounds_;
    /// By gauge.
    std::optional<Watches> watches_;
    std::vector<std::pair<Gauge*, Amount>> changes_;
    std::vector<Ticket> reached_;
    Nearness nearness_;
};

}  // namespace waymark::detail
