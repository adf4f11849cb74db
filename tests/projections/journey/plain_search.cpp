#include "tests/projections/journey/plain_search.hpp"

#include <algorithm>
#include <map>

namespace waymark::test {

using namespace detail;

namespace {

std::vector<Action> all_moves(const RuleSet& rules) {
    std::vector<Action> moves;
    moves.reserve(rules.places.size());
    for (const PlaceRule& place : rules.places) moves.push_back({.verb = Verb::go, .id = place.self.id});
    for (const RouteRule& route : rules.routes) {
        if (route.self.id.empty()) continue;
        for (const Ref& end : {route.from, route.to})
            moves.push_back({.verb = Verb::go, .id = end.id, .via = route.self.id});
    }
    for (const ItemRule& item : rules.items) {
        for (const Verb verb : {Verb::take, Verb::drop, Verb::install, Verb::uninstall}) {
            moves.push_back({.verb = verb, .id = item.self.id});
        }
    }
    for (const RecipeRule& recipe : rules.recipes) moves.push_back({.verb = Verb::use, .id = recipe.self.id});
    return moves;
}

std::vector<std::int64_t> key_of(const State& state) {
    std::vector<std::int64_t> key = state.carried;
    key.push_back(state.place);
    for (const Marks* marks :
         {&state.flags, &state.knowledge, &state.goals, &state.visited, &state.installed, &state.used}) {
        key.insert(key.end(), marks->begin(), marks->end());
    }
    for (const Currency& currency : state.currencies) {
        for (const Amount total : {currency.balance, currency.earned, currency.spent})
            key.push_back((total * 2).to_integer().value());
    }
    for (const auto& [where, pile] : state.piles) {
        if (pile.count > 0) key.insert(key.end(), {where.first, where.second, pile.count});
    }
    return key;
}

}  // namespace

std::string kind_of(const Action& action) { return std::string(name_of(action.verb)) + " " + action.id; }

bool has_won(const State& state) { return state.goals[state.rules->win.ordinal] != 0; }

PlainSearch::PlainSearch(const RuleSet& rules, std::size_t limit)
    : actions(all_moves(rules)), states{Game::start(rules).state()} {
    std::map<std::vector<std::int64_t>, std::size_t> numbers{{key_of(states[0]), 0}};
    while (!complete() && steps.size() < limit) {
        const std::size_t from = steps.size();
        steps.emplace_back();
        if (is_won(from)) continue;
        Game game(states[from]);
        for (std::size_t action = 0; action < actions.size(); ++action) {
            if (!game.perform(actions[action])) continue;
            const auto [entry, fresh] = numbers.try_emplace(key_of(game.state()), states.size());
            if (fresh) states.push_back(game.state());
            steps[from].push_back({action, entry->second});
            game = Game(states[from]);
        }
    }
    winnable = leading_to([&](std::size_t state) { return is_won(state); });
    lost = leading_to([&](std::size_t state) { return is_won(state) || state >= steps.size(); });
    lost.flip();
}

bool PlainSearch::is_won(std::size_t state) const { return has_won(states[state]); }

std::vector<bool> PlainSearch::leading_to(const std::function<bool(std::size_t)>& ends) const {
    std::vector<bool> leads(states.size());
    for (std::size_t state = 0; state < states.size(); ++state) leads[state] = ends(state);
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t state = steps.size(); state-- > 0;) {
            if (leads[state]) continue;
            leads[state] = std::ranges::any_of(steps[state], [&](const Step& step) -> bool { return leads[step.to]; });
            grew = grew || leads[state];
        }
    }
    return leads;
}

bool PlainSearch::finds(const std::function<bool(const State&)>& ends,
                        const std::function<bool(const Action&, const State&)>& allowed) const {
    std::vector<bool> seen(states.size());
    seen[0] = true;
    for (std::vector<std::size_t> open{0}; !open.empty();) {
        const std::size_t state = open.back();
        open.pop_back();
        if (ends(states[state])) return true;
        if (state >= steps.size()) continue;
        for (const Step& step : steps[state]) {
            if (seen[step.to] || (allowed && !allowed(actions[step.action], states[step.to]))) continue;
            seen[step.to] = true;
            open.push_back(step.to);
        }
    }
    return false;
}

std::set<std::string> PlainSearch::fatal_moves() const {
    std::set<std::string> fatal;
    for (std::size_t state = 0; state < steps.size(); ++state) {
        for (const Step& step : steps[state]) {
            if (winnable[state] && lost[step.to]) fatal.insert(kind_of(actions[step.action]));
        }
    }
    return fatal;
}

std::optional<std::size_t> PlainSearch::after(const std::vector<Action>& played) const {
    std::size_t state = 0;
    for (const Action& action : played) {
        if (state >= steps.size()) return std::nullopt;
        const auto step =
            std::ranges::find_if(steps[state], [&](const Step& one) { return actions[one.action] == action; });
        if (step == steps[state].end()) return std::nullopt;
        state = step->to;
    }
    return state;
}

}  // namespace waymark::test
