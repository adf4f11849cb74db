#include <algorithm>
#include <functional>
#include <map>

#include "projections/journey/model/layout.hpp"

namespace waymark::detail::journey {

namespace {

using Role = VariableInfo::Role;

/// Grounding: turns the rules' entries into goals, and into one move for each place where they apply.
class Builder {
public:
    Builder(Model& model, const State& state) : model_(model), rules_(*state.rules), layout_(model, state) {}

    void build(bool track_items_had) {
        if (const auto capacity = rules_.world.capacity) {
            model_.capacity = static_cast<std::int32_t>(std::min<std::int64_t>(*capacity, var_limit));
        }
        for (const GoalRule& goal : rules_.goals) add_goal(goal);
        if (!rules_.win.id.empty()) model_.win = layout_.monotone(Measure::goal, rules_.win.ordinal);
        add_places();
        for (const RouteRule& route : rules_.routes) {
            add_route(route, route.from, route.to);
            if (!route.one_way) add_route(route, route.to, route.from);
        }
        for (const ItemRule& item : rules_.items) add_install_moves(item);
        for (const RecipeRule& recipe : rules_.recipes) add_recipe(recipe);
        add_piles_and_assumptions();
        for (Goal& link : layout_.implications()) model_.goals.push_back(std::move(link));
        if (!track_items_had) return;
        for (ItemVariables& item : model_.items) {
            item.got = layout_.add({.role = Role::got, .ceiling = 1});
            model_.goals.push_back({item.got, item.had()});
        }
    }

private:
    MoveId add(Move move) {
        const auto id = static_cast<MoveId>(model_.moves.size());
        if (!model_.capacity) move.load = 0;
        if (move.from != nowhere) {
            Site& site = model_.sites[move.from];
            (move.verb == Verb::go ? site.go_moves : site.local_moves).push_back(id);
        } else if (move.verb != Verb::go) {
            model_.anywhere.push_back(id);
        }
        model_.moves.push_back(std::move(move));
        return id;
    }

    void teach(Move& move, const Ref& skill) {
        move.skill = skill.ordinal;
        layout_.raise(move.gives, Measure::knows, skill.ordinal);
    }

    void unlock(std::vector<Delta>& deltas, const Unlocks& unlocks) {
        for (const Ref& flag : unlocks.flags) layout_.raise(deltas, Measure::flag, flag.ordinal);
        for (const Ref& known : unlocks.knowledge) layout_.raise(deltas, Measure::knows, known.ordinal);
    }

    void earn(std::vector<Delta>& deltas, const std::vector<Sum>& sums) {
        for (const Sum& sum : sums) {
            layout_.raise(deltas, Measure::balance, sum.currency.ordinal, sum.amount);
            layout_.raise(deltas, Measure::earned, sum.currency.ordinal, sum.amount);
        }
    }

    void add_goal(const GoalRule& rule) {
        Goal goal{layout_.monotone(Measure::goal, rule.self.ordinal), layout_.predicate(rule.conditions)};
        std::vector<Delta> unlocked;
        unlock(unlocked, rule.unlocks);
        for (const Delta& delta : unlocked) goal.unlocks.push_back(delta.var);
        earn(goal.gives, rule.gives);
        if (rule.on) goal.predicate.parts.push_back(layout_.assumption(rule));
        model_.goals.push_back(std::move(goal));
    }

    Move move_to(const Ref& place, const Ref& skill) {
        Move move{.verb = Verb::go, .subject = layout_.place(place)};
        move.predicate = model_.sites[move.subject].entry;
        layout_.raise(move.gives, Measure::visited, place.ordinal);
        teach(move, skill);
        return move;
    }

    void add_places() {
        std::map<std::string_view, std::vector<std::int32_t>> regions;
        for (const PlaceRule& place : rules_.places) {
            Site& site = model_.sites[layout_.place(place.self)];
            site.storage = place.storage;
            site.entry = layout_.predicate(place.conditions);
            if (place.region.empty()) continue;
            auto& members = regions[place.region];
            members.push_back(layout_.place(place.self));
            site.region = members.front();
        }
        for (const PlaceRule& place : rules_.places) {
            if (place.region.empty()) continue;
            const MoveId id = add(move_to(place.self, rules_.world.skill));
            for (const std::int32_t member : regions[place.region]) {
                if (member != model_.moves[id].subject) model_.sites[member].go_moves.push_back(id);
            }
        }
    }

    void add_route(const RouteRule& route, const Ref& from, const Ref& to) {
        if (from.ordinal == to.ordinal) return;
        Move move = move_to(to, route.skill);
        move.from = layout_.place(from);
        move.route = static_cast<std::int32_t>(&route - rules_.routes.data());
        move.is_meant_fatal = route.fatal;
        move.unnamed_route = route.self.id.empty();
        for (Predicate& part : layout_.predicate(route.conditions).parts)
            move.predicate.parts.push_back(std::move(part));
        for (const MoveId id : model_.sites[move.from].go_moves) {
            const Move& earlier = model_.moves[id];
            if (earlier.subject != move.subject) continue;
            const bool always_open = earlier.route < 0 || rules_.routes[earlier.route].conditions.empty();
            if (always_open && move.unnamed_route) return;
            move.earlier_routes.push_back(earlier.predicate);
        }
        add(std::move(move));
    }

    void add_install_moves(const ItemRule& rule) {
        const std::int32_t item = layout_.item(rule.self);
        ItemVariables& own = model_.items[item];
        if (own.installed == zero_var) return;
        own.uninstall = add({.verb = Verb::uninstall,
                             .subject = item,
                             .takes = {{own.installed}},
                             .gives = {{own.carried}},
                             .load = 1});
        if (!rule.installable) return;
        Move move{
            .verb = Verb::install, .subject = item, .takes = {{own.carried}}, .gives = {{own.installed}}, .load = -1};
        move.predicate = layout_.predicate(rule.conditions);
        for (const ItemRule& rival : rules_.items) {
            const Variable installed = model_.items[layout_.item(rival.self)].installed;
            const bool excludes = &rival == &rule || (!rule.socket.empty() && rival.socket == rule.socket);
            if (excludes && installed != zero_var) move.absent.push_back(installed);
        }
        teach(move, rule.skill);
        own.install = add(std::move(move));
    }

    /// Returns how many units the stacks are.
    std::int64_t add_stacks(std::vector<Delta>& deltas, const std::vector<Stack>& stacks) {
        std::int64_t units = 0;
        for (const Stack& stack : stacks) {
            if (stack.count == 0) continue;
            deltas.push_back({model_.items[layout_.item(stack.item)].carried, layout_.count(stack.count)});
            units += deltas.back().count;
        }
        return units;
    }

    void add_recipe(const RecipeRule& rule) {
        Move move{.verb = Verb::use, .subject = static_cast<std::int32_t>(&rule - rules_.recipes.data())};
        move.predicate = layout_.predicate(rule.conditions);
        move.is_meant_fatal = rule.fatal;
        const std::int64_t load = add_stacks(move.gives, rule.gives.items) - add_stacks(move.takes, rule.takes.items);
        move.load = static_cast<std::int32_t>(std::clamp<std::int64_t>(load, -var_limit, var_limit));
        for (const Sum& price : rule.takes.currencies) layout_.charge(move, price);
        earn(move.gives, rule.gives.currencies);
        for (const Ref& flag : rule.locks.flags) layout_.clear(move, Measure::flag, flag.ordinal);
        for (const Ref& known : rule.locks.knowledge) layout_.clear(move, Measure::knows, known.ordinal);
        unlock(move.gives, rule.unlocks);
        teach(move, rule.skill);
        if (rule.once) {
            move.absent.assign(1, layout_.add({.role = Role::used, .ordinal = rule.self.ordinal, .ceiling = 1}));
            move.gives.push_back({move.absent.front()});
        }
        if (rule.at.empty()) add(move);
        for (const Ref& place : rule.at) {
            move.from = layout_.place(place);
            add(move);
        }
    }

    void add_piles_and_assumptions() {
        for (Variable var = 0; var < model_.variables.size(); ++var) {
            const VariableInfo& info = model_.variables[var];
            if (info.role == Role::assumed) {
                add({.verb = Verb::earn,
                     .subject = static_cast<std::int32_t>(var),
                     .absent = {var},
                     .gives = {{var}},
                     .clears = layout_.opposites(var)});
                model_.variables[var].is_cleared |= !model_.moves.back().clears.empty();
            }
            if (info.role != Role::pile) continue;
            Move move{.verb = Verb::take, .subject = info.item, .from = info.place, .load = 1};
            move.takes = {{var}};
            move.gives = {{model_.items[info.item].carried}};
            add(move);
            if (!model_.sites[info.place].storage) continue;
            move.verb = Verb::drop;
            move.load = -1;
            std::swap(move.takes, move.gives);
            add(std::move(move));
        }
    }

    Model& model_;
    const BoundRules& rules_;
    Layout layout_;
};

/// Makes thresholds that a variable cannot count to unreachable, so that any plan found is still valid.
void rule_out_vast_amounts(Model& model) {
    const std::function<void(Predicate&)> raise = [&](Predicate& predicate) {
        if (predicate.number == var_limit) ++predicate.number;
        std::ranges::for_each(predicate.parts, raise);
    };
    for (Goal& goal : model.goals) raise(goal.predicate);
    for (Move& move : model.moves) {
        raise(move.predicate);
        for (Delta& delta : move.takes) delta.count += delta.count == var_limit ? 1 : 0;
    }
}

}  // namespace

Model Model::of(const State& state, bool track_items_had) {
    Model model{.rules = state.rules};
    Builder(model, state).build(track_items_had);
    if (!model.exact) rule_out_vast_amounts(model);
    model.classify();
    return model;
}

}  // namespace waymark::detail::journey
