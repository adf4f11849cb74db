#pragma once

#include <memory>
#include <optional>
#include <vector>
#include <waymark/action.hpp>

#include "projections/journey/model/test.hpp"
#include "projections/state/state.hpp"

/// Places, items and recipes go by their position in the rules here, not by ordinal.
namespace waymark::detail::journey {

using MoveId = std::uint32_t;
inline constexpr MoveId no_move = ~MoveId{0};
using Plan = std::vector<MoveId>;

/// What a cell stands for.
struct Meaning {
    enum class Role : std::uint8_t {
        fixed,
        carried,
        installed,
        pile,
        balance,  ///< Of a currency that recipes both give and take.
        tally,    ///< It only rises: a flag, a goal, a visit, a lifetime total.
        used,     ///< A `once` recipe is spent.
        assumed,  ///< 1 once the game has brought `measure` to `amount`.
        got,      ///< The item has been had.
    };

    Role role = Role::fixed;
    Measure measure = Measure::flag;
    Ordinal ordinal = no_ordinal;
    std::int32_t item = -1;
    std::int32_t place = nowhere;
    /// What one unit of the cell is worth; of an assumption, the threshold.
    Amount amount = 1;
    /// Higher values are cut to this, since no test could tell them apart.
    std::int32_t ceiling = cell_limit;
    /// Of an assumption's subject.
    std::string id{};

    [[nodiscard]] bool is_held() const { return role == Role::carried || role == Role::installed; }
    [[nodiscard]] bool only_rises() const { return role != Role::pile && role != Role::balance && !is_held(); }
};

struct Lot {
    Cell cell = zero_cell;
    std::int32_t count = 1;
    bool operator==(const Lot&) const = default;
};

/// One action at one place. An assumption is a move too, with the verb `earn` and its cell as `subject`.
struct Move {
    Verb verb = Verb::go;
    /// The place gone to, the item or the recipe.
    std::int32_t subject = 0;
    /// Where it is made. `nowhere`: at any place that offers it.
    std::int32_t from = nowhere;
    /// Of `go`: a position in the routes, or -1 inside a region.
    std::int32_t route = -1;
    Test test{};
    /// Of `go`: when one of these holds, the game takes an earlier way to the same place unless `via` says otherwise.
    std::vector<Test> earlier_ways{};
    /// Its route has no id, so an earlier way cannot be overruled.
    bool yields = false;
    std::vector<Cell> absent{};  ///< Must be 0.
    std::vector<Lot> takes{};
    std::vector<Lot> gives{};
    std::int32_t load = 0;
    Ordinal skill = no_ordinal;
    bool enabled = true;

    [[nodiscard]] bool is_assumption() const { return verb == Verb::earn; }
    [[nodiscard]] bool is_repeatable_recipe() const { return enabled && verb == Verb::use && absent.empty(); }
    /// Its place, its test and what it takes, as one test.
    [[nodiscard]] Test precondition() const;
};

struct Goal {
    Cell cell = zero_cell;
    Test test{};
    std::vector<Cell> unlocks{};

    /// Its completion, as a move that gives its cells.
    [[nodiscard]] Move as_move() const;
};

struct ItemCells {
    Cell carried = zero_cell;
    Cell installed = zero_cell;  ///< `zero_cell` if it cannot be.
    Cell got = zero_cell;        ///< `zero_cell` unless the model was asked to track it.
    MoveId install = no_move;
    MoveId uninstall = no_move;

    [[nodiscard]] Test had() const { return Test::at_least(carried, 1, installed); }
};

struct Site {
    std::int32_t region = -1;
    bool storage = false;
    Test entry{};
    /// By item; `zero_cell` where none can lie.
    std::vector<Cell> piles{};
    std::vector<MoveId> ways{};   ///< The `go` moves from here, in the order that the game tries them.
    std::vector<MoveId> deeds{};  ///< The other moves that belong to this place.
};

enum class Fate { open, reached, failed };

/// What a search is after. Play also ends, and fails, at a win that comes before the target.
struct Quest {
    /// Left out: the win.
    std::optional<Test> target{};
    /// Play fails as soon as this holds, even along with the target.
    std::optional<Test> avoid{};
    std::vector<MoveId> banned{};
};

/// A game as cells and moves.
struct Model {
    std::shared_ptr<const BoundRules> rules{};
    std::vector<Meaning> meanings{};
    std::vector<Move> moves{};
    std::vector<Goal> goals{};
    std::vector<ItemCells> items{};
    std::vector<Site> sites{};
    std::vector<MoveId> anywhere{};
    std::optional<std::int32_t> capacity{};
    Cell win = zero_cell;
    /// Cells that nothing reads under this model's quest. They stay 0.
    std::vector<Cell> forgotten{};
    /// False where the game's amounts span too much for cells, so that nothing can be proved impossible.
    bool faithful = true;
    /// Whether the quest is the win alone.
    bool only_wins = false;

    /// A model of the whole game, without a quest. Its first goals are those of the rules, in order.
    [[nodiscard]] static Model of(const State& state, bool track_items_had = false);
    /// The same cells and move ids, without the goals and effects that `quest` cannot feel.
    [[nodiscard]] Model focused(const Quest& quest = {}) const;
    /// Nothing if the state does not fit, and needs a model of its own.
    [[nodiscard]] std::optional<Cells> read(const State& state) const;
    /// Cells of any model of the same game, as this one would have them.
    [[nodiscard]] Cells adopt(Cells cells) const;

    /// Whether a move that the player's place offers can be made.
    [[nodiscard]] bool allows(const Cells& cells, const Move& move) const;
    /// The same for any move.
    [[nodiscard]] bool offers_and_allows(const Cells& cells, const Move& move) const;
    /// Whether an otherwise empty hold has room for a move.
    [[nodiscard]] bool fits_in_hold(const Move& move) const;
    /// Makes a move without checking it, and completes the goals that then hold.
    void make(Cells& cells, const Move& move) const;
    [[nodiscard]] Cells after(Cells cells, const Plan& plan) const;
    void settle(Cells& cells) const;
    void complete(Cells& cells, const Goal& goal) const;
    [[nodiscard]] bool is_settled(const Cells& cells) const;
    /// Makes every assumption.
    void assume_all(Cells& cells) const;
    /// Whether a move would raise something that never falls again.
    [[nodiscard]] bool teaches(const Cells& cells, const Move& move) const;

    [[nodiscard]] Fate fate(const Cells& cells) const {
        if (cells[avoid_cell] != 0) return Fate::failed;
        if (cells[target_cell] != 0) return Fate::reached;
        return cells[win] != 0 ? Fate::failed : Fate::open;
    }

    /// The cell that stands for all those of one item: its `carried`. Any other cell stands for itself.
    [[nodiscard]] Cell owner(Cell cell) const {
        return meanings[cell].item < 0 ? cell : items[meanings[cell].item].carried;
    }
    /// Whether a test that holds once holds for ever, and everywhere.
    [[nodiscard]] bool lasts(const Test& test) const;

    /// Whether having more never takes an option away. It can where it opens a way that hides another's lesson.
    [[nodiscard]] bool more_is_better() const;

    /// Calls `visit` with each test of the enabled moves and the goals.
    template <class Visitor>
    void each_test(const Visitor& visit) const {
        for (const Move& move : moves) {
            if (!move.enabled) continue;
            visit(move.test);
            for (const Test& way : move.earlier_ways) visit(way);
        }
        for (const Goal& goal : goals) visit(goal.test);
    }

    /// Takes moves that are not `enabled` off the lists.
    void drop_disabled();
};

}  // namespace waymark::detail::journey
