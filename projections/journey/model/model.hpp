#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>
#include <waymark/action.hpp>

#include "projections/journey/model/predicate.hpp"
#include "projections/state/state.hpp"

/// Places, items and recipes go by their position in the rules here, not by ordinal.
namespace waymark::detail::journey {

using MoveId = std::uint32_t;
inline constexpr MoveId no_move = ~MoveId{0};

/// A move, made some times in one action. Goals are checked after the last time.
struct PlanStep {
    MoveId move = no_move;
    std::int32_t times = 1;

    bool operator==(const PlanStep&) const = default;
};
using Plan = std::vector<PlanStep>;

/// What a variable stands for.
struct VariableInfo {
    enum class Role : std::uint8_t {
        fixed,
        carried,
        installed,
        pile,
        balance,   ///< Of a currency that recipes both give and take.
        monotone,  ///< It only rises: a flag, a goal, a visit, a lifetime total.
        used,      ///< A `once` recipe is spent.
        assumed,   ///< 1 once the game has brought `measure` to `amount`, or `condition` or `trigger` about.
        got,       ///< The item has been had.
    };

    Role role = Role::fixed;
    Measure measure = Measure::flag;
    Ordinal ordinal = no_ordinal;
    std::int32_t item = -1;
    std::int32_t place = nowhere;
    /// What one unit of the variable is worth; of an assumption, the threshold.
    Amount amount = 1;
    /// Higher values are cut to this, since no predicate could tell them apart.
    std::int32_t ceiling = var_limit;
    /// Of an assumption's subject.
    std::string id{};
    /// Of a currency that is compared from above or may be in debt: what it comes to when the variable is 0.
    std::optional<Amount> base{};
    /// Of an assumption that is more than a threshold. Unless it is a lower bound, it starts at 0 even if it holds,
    /// since the game may undo it.
    std::shared_ptr<const Condition> condition{};
    bool starts_unmade = false;
    const Trigger* trigger = nullptr;
    /// Some move clears it, although `only_rises` is true.
    bool is_cleared = false;
    bool is_debt = false;

    [[nodiscard]] bool is_held() const { return role == Role::carried || role == Role::installed; }
    [[nodiscard]] bool only_rises() const { return role != Role::pile && role != Role::balance && !is_held(); }
};

/// Whether what an assumption asks for is so already. A trigger never is.
[[nodiscard]] bool is_so(const VariableInfo& assumed, const State& state);

struct Delta {
    Variable var = zero_var;
    std::int32_t count = 1;
    bool operator==(const Delta&) const = default;
};

/// One action at one place. An assumption is a move too, with the verb `earn` and its variable as `subject`.
struct Move {
    Verb verb = Verb::go;
    /// The place gone to, the item or the recipe.
    std::int32_t subject = 0;
    /// Where it is made. `nowhere`: at any place that offers it.
    std::int32_t from = nowhere;
    /// Of `go`: a position in the routes, or -1 inside a region.
    std::int32_t route = -1;
    Predicate predicate{};
    /// Of `go`: when one of these holds, the game takes an earlier route to the same place unless `via` says otherwise.
    std::vector<Predicate> earlier_routes{};
    /// Its route has no id, so an earlier route cannot be overruled.
    bool unnamed_route = false;
    std::vector<Variable> absent{};  ///< Must be 0.
    std::vector<Delta> takes{};
    std::vector<Delta> gives{};
    std::int32_t load = 0;
    Ordinal skill = no_ordinal;
    bool enabled = true;
    /// Set to 0, after `gives`.
    std::vector<Variable> clears{};
    /// The rules mark its route or recipe as `fatal`.
    bool is_meant_fatal = false;

    [[nodiscard]] bool is_assumption() const { return verb == Verb::earn; }
    [[nodiscard]] bool is_repeatable_recipe() const { return enabled && verb == Verb::use && absent.empty(); }
    [[nodiscard]] bool is_supplied(const Values& values) const {
        return std::ranges::all_of(takes, [&](const Delta& delta) { return values[delta.var] >= delta.count; });
    }
    /// What it gives of a variable, less what it takes.
    [[nodiscard]] std::int64_t net(Variable var) const;
    /// Its place, its predicate and what it takes, as one predicate.
    [[nodiscard]] Predicate precondition() const;
};

struct Goal {
    Variable var = zero_var;
    Predicate predicate{};
    std::vector<Variable> unlocks{};
    std::vector<Delta> gives{};

    /// Its own variable, and all that it unlocks and gives.
    [[nodiscard]] std::vector<Delta> gains() const;
    /// Its completion, as a move that gives its variables.
    [[nodiscard]] Move as_move() const;
};

struct ItemVariables {
    Variable carried = zero_var;
    Variable installed = zero_var;  ///< `zero_var` if it cannot be.
    Variable got = zero_var;        ///< `zero_var` unless the model was asked to track it.
    MoveId install = no_move;
    MoveId uninstall = no_move;

    [[nodiscard]] Predicate had() const { return Predicate::at_least(carried, 1, installed); }
};

struct Site {
    std::int32_t region = -1;
    bool storage = false;
    Predicate entry{};
    /// By item; `zero_var` where none can lie.
    std::vector<Variable> piles{};
    std::vector<MoveId> go_moves{};     ///< The `go` moves from here, in the order that the game tries them.
    std::vector<MoveId> local_moves{};  ///< The other moves that belong to this place.
};

enum class Outcome { open, reached, failed };

/// What a search is after. Play also ends, and fails, at a win that comes before the target.
struct Objective {
    /// Left out: the win.
    std::optional<Predicate> target{};
    /// Play fails as soon as this holds, even along with the target.
    std::optional<Predicate> avoid{};
    std::vector<MoveId> banned{};
};

/// A game as a grounded numeric planning task: integer variables, and moves with preconditions and additive effects.
/// Goals are derived variables that stay set once they hold.
struct Model {
    std::shared_ptr<const BoundRules> rules{};
    std::vector<VariableInfo> variables{};
    std::vector<Move> moves{};
    std::vector<Goal> goals{};
    std::vector<ItemVariables> items{};
    std::vector<Site> sites{};
    std::vector<MoveId> anywhere{};
    std::optional<std::int32_t> capacity{};
    Variable win = zero_var;
    /// Variables that nothing reads under this model's objective. They stay 0.
    std::vector<Variable> forgotten{};
    /// False where the game's amounts span too much for variables, so that nothing can be proved impossible.
    bool exact = true;
    /// False if it has negation, upper bounds, sums, counts, `lying`, `locks`, rewards or debt. `Polarity` then
    /// tells which variables that concerns.
    bool monotone = true;
    /// If a predicate lists the members of a family: how many flags the save had.
    std::optional<std::size_t> flags_listed{};
    /// The currencies that are assumed because a rate brings them.
    std::vector<Ordinal> flowing{};
    /// Whether the objective is the win alone.
    bool only_wins = false;

    /// A model of the whole game, without an objective. Its first goals are those of the rules, in order.
    [[nodiscard]] static Model of(const State& state, bool track_items_had = false);
    /// The same variables and move ids, without the goals and effects that cannot affect `objective`.
    [[nodiscard]] Model focused(const Objective& objective = {}) const;
    /// Nothing if the state does not fit, and needs a model of its own.
    [[nodiscard]] std::optional<Values> read(const State& state) const;
    /// The values of any model of the same game, as this one would have them.
    [[nodiscard]] Values project(Values values) const;

    /// Whether a move that the player's place offers can be made.
    [[nodiscard]] bool allows(const Values& values, const Move& move) const;
    /// The same for any move.
    [[nodiscard]] bool offers_and_allows(const Values& values, const Move& move) const;
    /// The same for every time of a step. It errs toward no.
    [[nodiscard]] bool offers_and_allows(const Values& values, PlanStep step) const;
    /// Whether an otherwise empty inventory has room for a move.
    [[nodiscard]] bool fits_capacity(const Move& move) const;
    /// Makes a move without checking it, and completes the goals that then hold.
    void make(Values& values, const Move& move) const { make(values, move, 1); }
    void make(Values& values, PlanStep step) const { make(values, moves[step.move], step.times); }
    void make(Values& values, const Move& move, std::int32_t times) const;
    /// The same, without completing goals.
    void apply(Values& values, const Move& move, std::int32_t times) const;
    [[nodiscard]] Values after(Values values, const Plan& plan) const;
    void settle(Values& values) const;
    void complete(Values& values, const Goal& goal) const;
    [[nodiscard]] bool is_settled(const Values& values) const;
    /// Makes every assumption.
    void assume_all(Values& values) const;
    /// Whether a move would raise something that never falls again.
    [[nodiscard]] bool makes_progress(const Values& values, const Move& move) const;

    [[nodiscard]] Outcome outcome(const Values& values) const {
        if (values[avoid_var] != 0) return Outcome::failed;
        if (values[target_var] != 0) return Outcome::reached;
        return values[win] != 0 ? Outcome::failed : Outcome::open;
    }

    /// The variable that stands for all those of one item: its `carried`. Any other variable stands for itself.
    [[nodiscard]] Variable owner(Variable var) const {
        return variables[var].item < 0 ? var : items[variables[var].item].carried;
    }
    [[nodiscard]] bool reads_assumption(const Predicate& predicate) const;
    /// Whether a predicate that holds once holds for ever, and everywhere.
    [[nodiscard]] bool lasts(const Predicate& predicate) const;

    /// Monotonicity: having more never takes an option away. It can, where it opens a route that the game then takes in
    /// place of one that teaches a skill.
    [[nodiscard]] bool more_is_better() const;

    /// Calls `visit` with each predicate of the enabled moves and the goals.
    template <class Visitor>
    void each_predicate(const Visitor& visit) const {
        for (const Move& move : moves) {
            if (!move.enabled) continue;
            visit(move.predicate);
            for (const Predicate& route : move.earlier_routes) visit(route);
        }
        for (const Goal& goal : goals) visit(goal.predicate);
    }

    /// Calls `visit` with the id of each move that can be made.
    template <class Visitor>
    void each_move(const Values& values, const Visitor& visit) const {
        const Site& here = sites[values[place_var]];
        for (const std::vector<MoveId>* list : {&anywhere, &here.local_moves, &here.go_moves}) {
            for (const MoveId id : *list) {
                if (allows(values, moves[id])) visit(id);
            }
        }
    }
    /// Whether some number has run past what its variable can hold.
    [[nodiscard]] bool is_out_of_range(const Values& values) const;
    [[nodiscard]] bool is_out_of_range(const Values& values, Variable var) const {
        return values[var] >= var_limit || (variables[var].is_debt && values[var] < var_limit / 32);
    }
    /// Puts `by` in the place of each part of a predicate that `is_it`.
    void replace_parts(const std::function<bool(const Predicate&)>& is_it, const Predicate& by);
    /// Sets `monotone`.
    void classify();
    /// Takes moves that are not `enabled` off the lists.
    void drop_disabled();
};

}  // namespace waymark::detail::journey
