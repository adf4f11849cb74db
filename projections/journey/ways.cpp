#include "projections/journey/ways.hpp"

#include <algorithm>
#include <numeric>

#include "projections/journey/reachability.hpp"
#include "projections/journey/solver.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

/// Sorted. The recipes are numbered first, then the items.
using Parts = std::vector<std::size_t>;

bool contains(const Parts& parts, std::size_t part) { return std::ranges::binary_search(parts, part); }

Parts without(const Parts& parts, const Parts& removed) {
    Parts rest;
    std::ranges::set_difference(parts, removed, std::back_inserter(rest));
    return rest;
}

/// Enumerates minimal sets by hitting-set duality ("dualize and advance"). A way not yet found lacks a part of each one
/// that is, so it bans each minimal hitting set of the ways found, until no such ban leaves the game winnable.
class WayFinder {
public:
    WayFinder(const Problem& problem, std::optional<Predicate> target, Budget& budget)
        : problem_(problem),
          target_(std::move(target)),
          budget_(budget),
          recipes_(problem.rules().recipes.size()),
          all_(recipes_ + problem.game.items.size()) {
        std::iota(all_.begin(), all_.end(), 0);
        visit_leaves(problem.rules(), [&](const Condition& leaf) { reads_piles_ |= leaf.measure == Measure::lying; });
    }

    Ways run() {
        constexpr std::size_t most_ways = 1000;
        constexpr std::size_t most_bans = 20'000;
        while (!open_.empty() && result_.ways.size() < most_ways && open_.size() < most_bans && budget_.left() > 0) {
            const Verdict verdict = attempt(open_.back());
            if (verdict.plan) {
                add_way(parts_of(*verdict.plan));
                continue;
            }
            result_.exhaustive &= verdict.no();
            closed_.push_back(std::move(open_.back()));
            open_.pop_back();
        }
        result_.exhaustive &= open_.empty();
        std::ranges::sort(result_.ways, {}, [](const Way& way) {
            return std::tuple(way.recipes.size() + way.items.size(), way.recipes, way.items);
        });
        return std::move(result_);
    }

private:
    Verdict attempt(const Parts& banned, bool quickly = false) {
        const Model& game = problem_.game;
        Objective objective{target_};
        Values values = problem_.values;
        bool proves_no = true;
        for (MoveId id = 0; id < game.moves.size(); ++id) {
            const Move& move = game.moves[id];
            if (move.verb == Verb::use && contains(banned, move.subject)) objective.banned.push_back(id);
            if (move.verb != Verb::take || !contains(banned, recipes_ + move.subject)) continue;
            if (!reads_piles_) {
                values[move.takes.front().var] = 0;
            } else if (std::ranges::any_of(game.sites,
                                           [&](const Site& site) { return values[site.piles[move.subject]] > 0; })) {
                // The pile has to stay, so the player cannot fetch their own copies from storage either.
                objective.banned.push_back(id);
                proves_no = proves_no && !(game.sites[move.from].storage && comes_otherwise(move.subject));
            }
        }
        Solver solver(game, objective);
        Budget part(budget_, budget_.left() / 8);
        part.spend(0, game.moves.size() / 2);
        Verdict verdict = solver.is_dead_end(values) ? Verdict{false} : quickly ? Verdict{} : solver.plan(values, part);
        return verdict.no() && !proves_no ? Verdict{} : verdict;
    }

    /// Whether the player can have an item without taking it.
    [[nodiscard]] bool comes_otherwise(std::int32_t item) const {
        const ItemVariables& own = problem_.game.items[item];
        return own.had().holds(problem_.values) || std::ranges::any_of(problem_.game.moves, [&](const Move& move) {
                   return move.verb == Verb::use && std::ranges::count(move.gives, own.carried, &Delta::var) > 0;
               });
    }

    [[nodiscard]] Parts parts_of(const Plan& plan) const {
        Parts parts;
        Values left_there(problem_.values.size());
        for (const auto [id, times] : plan) {
            const Move& move = problem_.game.moves[id];
            if (move.verb == Verb::use) parts.push_back(move.subject);
            if (move.verb == Verb::drop) left_there[move.gives.front().var] += times;
            if (move.verb == Verb::take) left_there[move.takes.front().var] -= times;
            if (move.verb == Verb::take && left_there[move.takes.front().var] < 0)
                parts.push_back(recipes_ + move.subject);
        }
        std::ranges::sort(parts);
        parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
        return parts;
    }

    void add_way(Parts parts) {
        Way way;
        for (const std::size_t part : Parts(parts)) {
            if (!contains(parts, part) || contains(essential_, part)) continue;
            if (result_.ways.empty() && attempt({part}, true).no()) {
                essential_.push_back(part);
                continue;
            }
            const Verdict verdict = attempt(without(all_, without(parts, {part})));
            if (verdict.plan) parts = parts_of(*verdict.plan);
            way.minimal &= verdict.plan || verdict.no();
        }
        const BoundRules& rules = problem_.rules();
        for (const std::size_t part : parts) {
            if (part < recipes_) way.recipes.push_back(rules.recipes[part].self.id);
            if (part >= recipes_) way.items.push_back(rules.items[part - recipes_].self.id);
        }
        result_.exhaustive &= way.minimal;
        result_.ways.push_back(std::move(way));
        widen_bans(without(parts, essential_));
    }

    /// Makes every open ban meet the new way too.
    void widen_bans(const Parts& way) {
        std::vector<Parts> narrow;
        for (Parts& ban : std::exchange(open_, {})) {
            const bool meets = without(ban, way).size() < ban.size();
            (meets ? open_ : narrow).push_back(std::move(ban));
        }
        for (const Parts& ban : narrow) {
            for (const std::size_t part : way) {
                Parts wider = ban;
                wider.insert(std::ranges::lower_bound(wider, part), part);
                const auto covers = [&](const Parts& other) { return std::ranges::includes(wider, other); };
                budget_.spend(0, (open_.size() + closed_.size()) / 256);
                if (std::ranges::none_of(open_, covers) && std::ranges::none_of(closed_, covers))
                    open_.push_back(std::move(wider));
            }
        }
    }

    const Problem& problem_;
    std::optional<Predicate> target_;
    Budget& budget_;
    std::size_t recipes_;
    Parts all_;
    bool reads_piles_ = false;
    Parts essential_;  ///< In every way.
    std::vector<Parts> open_{Parts{}};
    std::vector<Parts> closed_;
    Ways result_;
};

}  // namespace

Ways find_ways(const RuleSet& rules, bool all_items, const SearchBudget& limits) {
    const Problem problem(rules, all_items);
    Budget budget(limits);
    if (!all_items) return WayFinder(problem, std::nullopt, budget).run();

    Budget part(budget, budget.left() / 2);
    const auto obtainable = find_obtainable(problem, {}, part);
    std::vector<Predicate> wanted;
    if (problem.has_win()) wanted.push_back(Predicate::at_least(problem.game.win));
    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        if (!obtainable[item]) return {.exhaustive = false};
        if (*obtainable[item]) wanted.push_back(Predicate::at_least(problem.game.items[item].got));
    }
    return WayFinder(problem, Predicate::all(std::move(wanted)), budget).run();
}

}  // namespace waymark::detail::journey
