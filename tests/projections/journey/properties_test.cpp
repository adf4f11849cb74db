#include <algorithm>
#include <waymark/journey.hpp>

#include "projections/journey/check.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/problem.hpp"
#include "projections/journey/search/negation.hpp"
#include "projections/journey/softlocks/case_split.hpp"
#include "projections/journey/solver.hpp"
#include "projections/journey/ways.hpp"
#include "projections/state/handles.hpp"
#include "tests/projections/journey/plain_search.hpp"
#include "tests/projections/journey/random_world.hpp"
#include "tests/support/play.hpp"

namespace waymark::test {
namespace {

using namespace detail;
using namespace detail::journey;
using Ids = std::set<std::string>;

const SearchBudget budget{.states = 400'000};
/// For worlds too large for plain search, where any answer that is given must still be right.
const SearchBudget small_budget{.states = 8'000};

/// What was compared, so that the predicate cannot key item by meeting only trivial worlds.
struct Tally {
    int finite = 0;
    int winnable = 0;
    int with_softlocks = 0;
    int with_several_ways = 0;
    int pooled = 0;
    int mended = 0;
};

Ids ids_of(const std::vector<std::string>& ids) { return {ids.begin(), ids.end()}; }

void compare_items(const PlainSearch& plain, const Findings& findings) {
    for (const ItemRule& item : plain.states[0].rules->items) {
        const bool found = plain.finds([&](const State& state) { return state.carried[item.self.ordinal] > 0; });
        CAPTURE(item.self.id);
        if (found || plain.complete()) CHECK(ids_of(findings.unobtainable).contains(item.self.id) == !found);
    }
}

void compare_places_and_goals(const PlainSearch& plain, const Findings& findings) {
    const auto compare_one = [&](const std::string& label, const std::function<bool(const State&)>& is_there) {
        const bool found = plain.finds(is_there);
        CAPTURE(label);
        if (found || plain.complete()) CHECK(ids_of(findings.unreachable).contains(label) == !found);
    };
    for (const PlaceRule& place : plain.states[0].rules->places)
        compare_one("place:" + place.self.id, [&](const State& state) { return state.place == place.self.ordinal; });
    for (const GoalRule& goal : plain.states[0].rules->goals)
        compare_one("goal:" + goal.self.id, [&](const State& state) { return state.goals[goal.self.ordinal] != 0; });
}

/// Puts the first gift among what the player starts with, if it is made of items. Returns whether it is.
bool compare_gift(RuleSet rules, const Findings& findings) {
    if (findings.missing.empty()) return false;
    for (const GiftPart& part : findings.missing.front()) {
        if (!part.subject.starts_with("item:")) return false;
        const std::string id = part.subject.substr(5);
        auto stack = std::ranges::find(rules.world.carrying, id, [](const Stack& one) { return one.item.id; });
        if (stack == rules.world.carrying.end()) stack = rules.world.carrying.insert(stack, {{id}, 0});
        stack->count += part.amount.to_integer().value();
    }
    CHECK(!PlainSearch(rules, 40).lost[0]);
    return true;
}

/// Each search alone, from states all over the game.
void compare_searches(const PlainSearch& plain) {
    const Problem problem(plain.states[0]);
    Solver solver(problem.game);
    const Model& model = solver.model();
    for (std::size_t state = 0; state < plain.steps.size() && model.exact; state += 1 + state / 2) {
        const Values values = model.read(plain.states[state]).value();
        for (int method = 0; method < 4; ++method) {
            Budget whole(small_budget);
            Budget work(whole, 1000);
            const Verdict verdict = method < 2 ? solver.saturate(values, work, method == 1)
                                    : method == 2
                                        ? refine_negations(model, values, work)
                                        : find_plan(model, solver.travel(), solver.relaxation(), values, work);
            CAPTURE(state, method);
            REQUIRE(!(verdict.yes() && plain.lost[state]));
            REQUIRE(!(verdict.no() && plain.winnable[state]));
            if (method == 1 && verdict.yes()) REQUIRE(verdict.plan);
            if (verdict.plan) REQUIRE(reaches_target(model, values, *verdict.plan));
        }
    }
}

/// The case split alone, without the probes that usually answer first. Returns whether it decided every move.
bool compare_case_split(const PlainSearch& plain) {
    const Problem problem(plain.states[0]);
    Solver solver(problem.game);
    const Model& model = solver.model();
    if (!CaseSplit::suits(model)) return false;
    Budget work(budget);
    CaseSplit cases(solver, model.project(problem.values), work);
    Ids fatal;
    Ids doubted;
    for (std::int32_t place = 0; place < std::ssize(model.sites); ++place) {
        for (const auto* offered : {&model.sites[place].go_moves, &model.sites[place].local_moves, &model.anywhere}) {
            for (const MoveId id : *offered) {
                const Verdict verdict = cases.is_ever_fatal({place, id}, work.left() / 8);
                const std::string kind = kind_of(action_for(model, {id}, problem.values, problem.state));
                if (!verdict.no()) (verdict.yes() ? fatal : doubted).insert(kind);
            }
        }
    }
    const bool is_decided = doubted.empty();
    doubted.insert(fatal.begin(), fatal.end());
    const Ids really = plain.fatal_moves();
    CAPTURE(fatal, doubted, really);
    CHECK(std::ranges::includes(doubted, really));
    if (plain.complete()) CHECK(std::ranges::includes(really, fatal));
    return is_decided;
}

void compare_chapters(const PlainSearch& plain, const Findings& findings) {
    const auto finds_without = [&](const Ref& target, const Ref& avoided) {
        return plain.states[0].goals[avoided.ordinal] == 0 &&
               plain.finds([&](const State& state) { return state.goals[target.ordinal] != 0; },
                           [&](const Action&, const State& after) { return after.goals[avoided.ordinal] == 0; });
    };
    const BoundRules& rules = *plain.states[0].rules;
    const auto position = [&](const GoalRule& goal) { return std::ranges::find(findings.chapters, goal.self.id); };
    for (const GoalRule& goal : findings.derived) {
        RuleSet with_it = rules;
        with_it.goals.push_back(goal);
        const PlainSearch again(with_it, 150);
        const Ordinal ordinal = again.states[0].names[Kind::goal].find(goal.self.id);
        CAPTURE(goal.self.id);
        CHECK(!again.finds([&](const State& state) { return has_won(state) && state.goals[ordinal] == 0; }));
    }
    for (const GoalRule& goal : rules.goals) {
        const bool avoidable = finds_without(rules.win, goal.self);
        CAPTURE(goal.self.id);
        if (avoidable || plain.complete()) CHECK((position(goal) == findings.chapters.end()) == avoidable);
        for (const GoalRule& other : rules.goals) {
            if (!plain.complete() || avoidable || position(other) == findings.chapters.end()) continue;
            const bool follows = !finds_without(goal.self, other.self) && finds_without(other.self, goal.self);
            if (follows) CHECK(position(other) < position(goal));
        }
    }
}

void compare_softlocks(const PlainSearch& plain, const Findings& findings) {
    Ids fatal;
    for (const SoftlockExample& trap : findings.softlocks) {
        CAPTURE(kind_of(trap.fatal));
        CHECK(fatal.insert(kind_of(trap.fatal)).second);
        const auto before = plain.after({trap.actions.begin(), trap.actions.end() - 1});
        const auto after = plain.after(trap.actions);
        if (plain.complete()) REQUIRE(after);
        if (after) CHECK((!plain.lost[*before] && !plain.winnable[*after]));
    }
    if (plain.complete()) CHECK(fatal == plain.fatal_moves());
    if (findings.unknown.empty()) CHECK(std::ranges::includes(fatal, plain.fatal_moves()));
}

/// Each kind of abstract graph alone, without the planner that usually answers first. Returns whether one pooled.
bool compare_graphs(const PlainSearch& plain) {
    const Problem problem(plain.states[0]);
    Solver solver(problem.game);
    const bool pools = solver.graph().can_pool();
    for (int kind = 0; kind < 2; ++kind, solver.refine_graph()) {
        Budget work(plain.complete() ? budget : small_budget);
        for (std::size_t state = 0; state < plain.steps.size(); state += 1 + state / 40) {
            const Values values = solver.model().read(plain.states[state]).value();
            const AbstractGraph::Node node = solver.graph().node(solver.graph().explore(values, work));
            CAPTURE(kind, state);
            REQUIRE(!(plain.winnable[state] && (!node.may_win || solver.is_dead_end(values))));
            REQUIRE(!(plain.lost[state] && node.wins));
        }
    }
    return pools;
}

void compare_hints(const PlainSearch& plain, bool is_monotone) {
    Guide guide(plain.complete() || is_monotone ? budget : small_budget);
    for (std::size_t state = 0; state < plain.steps.size(); state += 1 + state / 4) {
        const HintStatus status = guide.hint(as_game_state(plain.states[state])).status;
        CAPTURE(state);
        if (status == HintStatus::unknown && !plain.complete() && !is_monotone) continue;
        if (plain.lost[state]) CHECK(status == HintStatus::stuck);
        if (plain.winnable[state]) CHECK(status == (plain.is_won(state) ? HintStatus::done : HintStatus::starting));
    }
}

/// Follows hints from guides that know nothing of each other, as the command's do.
void follow_hints(const State& start) {
    Game game(start);
    for (int moves = 0; moves < 200 && !has_won(game.state()); ++moves) {
        const Hint hint = Guide(budget).hint(as_game_state(game.state()));
        REQUIRE(hint.next);
        must(game.perform(*hint.next));
    }
    CHECK(has_won(game.state()));
}

void follow_ghost(const State& start, const GhostOptions& options) {
    Game game(start);
    const Ghost ghost = must(Ghost::plan(as_game_state(start), options));
    for (const GhostMove& move : ghost.moves()) {
        REQUIRE(!has_won(game.state()));
        must(game.perform(move.action));
    }
    CHECK(has_won(game.state()));
}

/// Whether the game can be won with only some recipes and lying items.
bool wins_with(RuleSet rules, const Ids& parts) {
    std::erase_if(rules.recipes, [&](const RecipeRule& recipe) { return !parts.contains(recipe.self.id); });
    for (PlaceRule& place : rules.places) {
        std::erase_if(place.items, [&](const Stack& stack) { return !parts.contains(stack.item.id); });
    }
    return PlainSearch(rules, SIZE_MAX).winnable[0];
}

std::size_t compare_ways(const RuleSet& rules) {
    Ids all;
    for (const RecipeRule& recipe : rules.recipes) all.insert(recipe.self.id);
    for (const PlaceRule& place : rules.places) {
        for (const Stack& stack : place.items) all.insert(stack.item.id);
    }
    std::set<Ids> minimal;
    std::map<Ids, bool> known;
    const std::function<bool(const Ids&)> descend = [&](const Ids& parts) {
        if (known.contains(parts)) return known[parts];
        const auto is_inside = [&](const Ids& way) { return std::ranges::includes(parts, way); };
        const bool wins = known[parts] = std::ranges::any_of(minimal, is_inside) || wins_with(rules, parts);
        if (!wins) return false;
        bool is_minimal = true;
        for (const std::string& part : parts) {
            Ids fewer = parts;
            fewer.erase(part);
            is_minimal = !descend(fewer) && is_minimal;
        }
        if (is_minimal) minimal.insert(parts);
        return true;
    };
    descend(all);

    const Ways found = find_ways(rules, false, budget);
    std::set<Ids> ways;
    for (const Way& way : found.ways) {
        Ids parts = ids_of(way.recipes);
        parts.insert(way.items.begin(), way.items.end());
        CHECK(ways.insert(parts).second);
    }
    CHECK(found.exhaustive);
    CHECK(ways == minimal);
    return ways.size();
}

void compare(std::uint64_t seed, const std::string& text, Tally& tally) {
    CAPTURE(seed, text);
    const RuleSet rules = inside(rules_of(text)).rules;
    const PlainSearch plain(rules, 400);
    const Findings findings = check(rules, plain.complete() ? budget : small_budget);
    if (plain.complete()) CHECK(findings.unknown == std::vector<std::string>{});
    if (plain.winnable[0] || plain.lost[0]) CHECK(findings.winnable != !plain.winnable[0]);
    compare_items(plain, findings);
    compare_places_and_goals(plain, findings);
    compare_searches(plain);
    tally.mended += compare_gift(rules, findings) ? 1 : 0;
    tally.finite += plain.complete() ? 1 : 0;
    if (!plain.winnable[0]) return;

    const bool is_monotone = Problem(rules).game.monotone;
    compare_chapters(plain, findings);
    compare_softlocks(plain, findings);
    compare_case_split(plain);
    compare_hints(plain, is_monotone);
    if (plain.complete() || is_monotone) follow_hints(plain.states[0]);
    if (findings.winnable)
        follow_ghost(plain.states[0], {.all_items = seed % 2 == 0, .seed = seed, .budget = small_budget});
    ++tally.winnable;
    tally.pooled += compare_graphs(plain) ? 1 : 0;
    tally.with_softlocks += findings.softlocks.empty() ? 0 : 1;
    // Taking an item out of the rules, as that comparison does, would change what lies there.
    if (plain.complete() && plain.states.size() < 200 && !mentions(text, "lying"))
        tally.with_several_ways += compare_ways(rules) > 1 ? 1 : 0;
}

TEST_CASE("on small random worlds every answer agrees with plain exhaustive search") {
    Tally tally;
    for (std::uint64_t seed = 1; seed <= world_count(100); ++seed) compare(seed, random_world(seed), tally);
    CAPTURE(tally.finite, tally.winnable, tally.with_softlocks, tally.with_several_ways, tally.pooled);
    CHECK(std::min({tally.finite, tally.winnable, tally.with_softlocks, tally.pooled, tally.mended}) >= 8);
    CHECK(tally.with_several_ways > 0);
}

TEST_CASE("in games of keys and doors, the case split alone finds every fatal move and no other") {
    int winnable = 0;
    int decided = 0;
    int with_fatal = 0;
    for (std::uint64_t seed = 1; seed <= world_count(80); ++seed) {
        const std::string text = door_world(seed);
        CAPTURE(seed, text);
        const RuleSet rules = inside(rules_of(text)).rules;
        const PlainSearch plain(rules, 300);
        compare_searches(plain);
        compare_places_and_goals(plain, check(rules, budget));
        if (!plain.winnable[0]) continue;
        ++winnable;
        decided += compare_case_split(plain) ? 1 : 0;
        with_fatal += plain.fatal_moves().empty() ? 0 : 1;
    }
    CAPTURE(winnable, decided, with_fatal);
    CHECK(with_fatal >= 10);
    CHECK(decided * 10 >= winnable * 8);
}

TEST_CASE("with negation, upper bounds, locks, rewards and debt, no answer disagrees with plain search") {
    Tally tally;
    for (std::uint64_t seed = 1; seed <= world_count(60); ++seed) compare(seed, knotty_world(seed), tally);
    for (std::uint64_t seed = 1; seed <= world_count(30); ++seed) compare(seed, tame_knotty_world(seed), tally);
    CAPTURE(tally.finite, tally.winnable, tally.with_softlocks, tally.pooled);
    CHECK(std::min({tally.finite, tally.winnable, tally.with_softlocks, tally.pooled}) >= 4);
}

}  // namespace
}  // namespace waymark::test
