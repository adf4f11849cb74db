#include "projections/journey/ways.hpp"

#include <algorithm>
#include <numeric>

#include "projections/journey/items.hpp"
#include "projections/journey/solver.hpp"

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

/// Any way not yet found lacks a part of each one that is. So it bans each minimal set that meets all the ways
/// found, and has them all once no such ban leaves the game winnable.
class WayFinder {
public:
    WayFinder(const Outset& outset, std::optional<Test> target, Effort& effort)
        : outset_(outset),
          target_(std::move(target)),
          effort_(effort),
          recipes_(outset.rules().recipes.size()),
          all_(recipes_ + outset.game.items.size()) {
        std::iota(all_.begin(), all_.end(), 0);
    }

    Ways run() {
        constexpr std::size_t most_ways = 1000;
        constexpr std::size_t most_bans = 20'000;
        while (!open_.empty() && result_.ways.size() < most_ways && open_.size() < most_bans && effort_.left() > 0) {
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
        const Model& game = outset_.game;
        Quest quest{target_};
        Cells cells = outset_.cells;
        for (MoveId id = 0; id < game.moves.size(); ++id) {
            const Move& move = game.moves[id];
            if (move.verb == Verb::use && contains(banned, move.subject)) quest.banned.push_back(id);
            if (move.verb == Verb::take && contains(banned, recipes_ + move.subject))
                cells[move.takes.front().cell] = 0;
        }
        Solver solver(game, quest);
        Effort part(effort_, effort_.left() / 8);
        part.spend(0, game.moves.size() / 2);
        if (solver.is_hopeless(cells)) return {false};
        return quickly ? Verdict{} : solver.plan(cells, part);
    }

    [[nodiscard]] Parts parts_of(const Plan& plan) const {
        Parts parts;
        Cells left_there(outset_.cells.size());
        for (const MoveId id : plan) {
            const Move& move = outset_.game.moves[id];
            if (move.verb == Verb::use) parts.push_back(move.subject);
            if (move.verb == Verb::drop) ++left_there[move.gives.front().cell];
            if (move.verb == Verb::take && --left_there[move.takes.front().cell] < 0)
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
        const BoundRules& rules = outset_.rules();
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
                effort_.spend(0, (open_.size() + closed_.size()) / 256);
                if (std::ranges::none_of(open_, covers) && std::ranges::none_of(closed_, covers))
                    open_.push_back(std::move(wider));
            }
        }
    }

    const Outset& outset_;
    std::optional<Test> target_;
    Effort& effort_;
    std::size_t recipes_;
    Parts all_;
    Parts essential_;  ///< In every way.
    std::vector<Parts> open_{Parts{}};
    std::vector<Parts> closed_;
    Ways result_;
};

}  // namespace

Ways find_ways(const RuleSet& rules, bool all_items, const SearchBudget& budget) {
    const Outset outset(rules, all_items);
    Effort effort(budget);
    if (!all_items) return WayFinder(outset, std::nullopt, effort).run();

    Effort part(effort, effort.left() / 2);
    const auto obtainable = find_obtainable(outset, {}, part);
    std::vector<Test> wanted;
    if (outset.has_win()) wanted.push_back(Test::at_least(outset.game.win));
    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        if (!obtainable[item]) return {.exhaustive = false};
        if (*obtainable[item]) wanted.push_back(Test::at_least(outset.game.items[item].got));
    }
    return WayFinder(outset, Test::all(std::move(wanted)), effort).run();
}

}  // namespace waymark::detail::journey
