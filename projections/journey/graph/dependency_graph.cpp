#include "projections/journey/graph/dependency_graph.hpp"

#include <algorithm>
#include <map>

#include "projections/goals/conditions.hpp"
#include "projections/journey/graph/rooms.hpp"
#include "projections/journey/model/sources.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

using Id = DependencyGraph::Id;

class GraphBuilder {
public:
    GraphBuilder(DependencyGraph& graph, const State& state)
        : nodes_(graph.nodes), state_(state), rules_(*state.rules), sources_(rules_), rooms_(merge_rooms(rules_)) {}

    void build() {
        for (const ItemRule& item : rules_.items) thing(Kind::item, item.self);
        for (const Stack& stack : rules_.world.carrying) {
            if (stack.count > 0) feed(thing(Kind::item, stack.item), always());
        }
        for (const PlaceRule& place : rules_.places) add_place(place);
        for (const RouteRule& route : rules_.routes) {
            add_route(route, route.from, route.to);
            if (!route.one_way) add_route(route, route.to, route.from);
        }
        for (const ItemRule& item : rules_.items) {
            if (item.installable) teach(item.skill, installed(item));
        }
        for (const RecipeRule& recipe : rules_.recipes) add_recipe(recipe);
        for (const GoalRule& goal : rules_.goals) {
            const Id node = thing(Kind::goal, goal.self);
            for (const Id input : needs(goal.conditions)) feed(node, input);
            unlock(goal.unlocks, node);
            for (const Sum& sum : goal.gives) feed(thing(Kind::currency, sum.currency), node);
        }
    }

private:
    Id named(std::string_view kind, const std::string& id, const std::string& name, bool any) {
        const auto [entry, fresh] = named_.try_emplace({kind, id}, nodes_.size());
        if (fresh) nodes_.push_back({kind, id, name, any});
        return entry->second;
    }

    Id thing(Kind kind, const Ref& ref) {
        const Entry* entry = rules_.entry(kind, ref.ordinal, ref.id);
        const bool is_step = kind == Kind::goal || kind == Kind::recipe || kind == Kind::place;
        return named(name_of(kind), ref.id, entry == nullptr || entry->name.empty() ? ref.id : entry->name, !is_step);
    }

    /// Equal junctions are one node.
    Id junction(bool any, std::vector<Id> inputs) {
        if (!any) std::erase_if(inputs, [&](Id input) { return input == always_; });
        std::ranges::sort(inputs);
        inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
        if (inputs.size() == 1) return inputs.front();
        const auto [entry, fresh] = junctions_.try_emplace({any, inputs}, nodes_.size());
        if (fresh) nodes_.push_back({.any = any, .inputs = std::move(inputs)});
        return entry->second;
    }
    Id always() { return always_ = junction(false, {}); }

    void feed(Id node, Id input) {
        if (std::ranges::count(nodes_[node].inputs, input) == 0) nodes_[node].inputs.push_back(input);
    }

    Id installed(const ItemRule& item) {
        if (!item.installable || std::ranges::count(installing_, &item) > 0) return junction(true, {});
        installing_.push_back(&item);
        std::vector<Id> inputs = needs(item.conditions);
        installing_.pop_back();
        inputs.push_back(thing(Kind::item, item.self));
        return junction(false, std::move(inputs));
    }

    Id need(const Condition& condition) {
        const Measure measure = condition.measure;
        if (measure == Measure::all || measure == Measure::any)
            return junction(measure == Measure::any, needs(condition.parts));
        // A dependency is claimed only where something is sure to be needed.
        const bool needs_some = !condition.all_bounds([](const Bound& bound) {
            return !bound.quantity.empty() || compares(Amount(), bound.comparison, bound.amount) ||
                   compares(Amount(), Compare::above, bound.amount) || bound.comparison == Compare::at_most ||
                   bound.comparison == Compare::below;
        });
        if (measure == Measure::of && needs_some) return junction(true, needs(condition.parts));
        if (!has_trait(measure, MeasureInfo::per_thing) || condition.is_family() || !condition.since.id.empty())
            return always();
        if (!needs_some && (!condition.bounds.empty() || condition.threshold.is_negative())) return always();
        if (measure == Measure::installed) return installed(*rules_.item(condition.subject.ordinal));
        const Kind kind = kind_measured_by(measure);
        const bool assumed = sources_.assumed(measure, condition.subject.ordinal);
        const bool is_free = kind == Kind::currency
                                 ? !assumed && (holds(state_, condition) ||
                                                (!condition.bounds.empty() && level(state_, condition) > Amount()))
                                 : kind == Kind::item && condition.threshold <= 0;
        if (is_free) return always();
        const Id node = thing(kind, condition.subject);
        nodes_[node].assumed = assumed;
        if (assumed) feed(node, always());
        return node;
    }

    std::vector<Id> needs(const Conditions& conditions) {
        std::vector<Id> inputs;
        inputs.reserve(conditions.size());
        for (const Condition& condition : conditions) inputs.push_back(need(condition));
        return inputs;
    }

    void teach(const Ref& skill, Id source) {
        if (!skill.id.empty()) feed(thing(Kind::knowledge, skill), source);
    }

    void unlock(const Unlocks& unlocks, Id node) {
        for (const Ref& flag : unlocks.flags) feed(thing(Kind::flag, flag), node);
        for (const Ref& known : unlocks.knowledge) teach(known, node);
    }

    /// Having got into a place's region. Rooms that connect freely count as one, with an id that is no UTF-8.
    Id region_of(const PlaceRule& place) {
        const PlaceRule& first = rules_.places[rooms_[&place - rules_.places.data()]];
        const Id node = place.region.empty() ? named("region", "\xFF" + first.self.id, first.shown_name(), true)
                                             : named("region", place.region, place.region, true);
        if (nodes_[node].area.empty()) nodes_[node].area = place.area;
        return node;
    }

    void add_place(const PlaceRule& place) {
        const Id node = thing(Kind::place, place.self);
        nodes_[node].area = place.area;
        if (const Id region = region_of(place); place.region.empty()) ++nodes_[region].rooms;
        if (place.self.ordinal == rules_.world.start.ordinal) {
            feed(region_of(place), node);
        } else {
            feed(node, region_of(place));
            for (const Id input : needs(place.conditions)) feed(node, input);
        }
        if (!place.region.empty()) teach(rules_.world.skill, node);
        for (const Stack& stack : place.items) {
            if (stack.count == 0) continue;
            const Id item = thing(Kind::item, stack.item);
            feed(item, node);
            if (nodes_[item].area.empty()) nodes_[item].area = place.area;
        }
    }

    void add_route(const RouteRule& route, const Ref& from, const Ref& to) {
        const PlaceRule& end = *rules_.place(to.ordinal);
        std::vector<Id> inputs = needs(route.conditions);
        for (const Id input : needs(end.conditions)) inputs.push_back(input);
        inputs.push_back(thing(Kind::place, from));
        const Id crossing = junction(false, std::move(inputs));
        feed(region_of(end), crossing);
        teach(route.skill, crossing);
    }

    [[nodiscard]] bool is_conversion(const RecipeRule& recipe) const {
        const auto count_in = [](const Goods& goods, const Stack& stack) {
            const auto found =
                std::ranges::find(goods.items, stack.item.ordinal, [](const Stack& one) { return one.item.ordinal; });
            return Amount(found == goods.items.end() ? 0 : found->count);
        };
        for (const RecipeRule& other : rules_.recipes) {
            if (recipe.once || other.once || &other == &recipe) continue;
            for (const Stack& got : recipe.gives.items) {
                const Amount returned = count_in(other.takes, got);
                const auto is_refunded = [&](const Stack& paid) {
                    return count_in(other.gives, paid) * got.count == returned * paid.count;
                };
                if (returned > 0 && std::ranges::any_of(recipe.takes.items, is_refunded)) return true;
            }
        }
        return false;
    }

    void add_recipe(const RecipeRule& recipe) {
        const Id node = thing(Kind::recipe, recipe.self);
        nodes_[node].is_conversion = is_conversion(recipe);
        if (!recipe.at.empty()) nodes_[node].area = rules_.place(recipe.at.front().ordinal)->area;
        for (const Id input : needs(preconditions(rules_, recipe))) feed(node, input);
        for (const Stack& stack : recipe.gives.items) {
            if (stack.count > 0) feed(thing(Kind::item, stack.item), node);
        }
        for (const Sum& sum : recipe.gives.currencies) feed(thing(Kind::currency, sum.currency), node);
        unlock(recipe.unlocks, node);
        teach(recipe.skill, node);
    }

    std::vector<DependencyGraph::Node>& nodes_;
    const State& state_;
    const BoundRules& rules_;
    Sources sources_;
    std::vector<std::size_t> rooms_;
    std::map<std::pair<std::string_view, std::string>, Id> named_;
    std::map<std::pair<bool, std::vector<Id>>, Id> junctions_;
    std::vector<const ItemRule*> installing_;  ///< The items whose requirements are being added.
    Id always_ = DependencyGraph::none;
};

}  // namespace

DependencyGraph::DependencyGraph(const State& state) {
    GraphBuilder(*this, state).build();
    outputs.resize(nodes.size());
    for (Id node = 0; node < nodes.size(); ++node) {
        for (const Id input : nodes[node].inputs) outputs[input].push_back(node);
    }
}

Id DependencyGraph::find(std::string_view kind, std::string_view id) const {
    const auto found =
        std::ranges::find_if(nodes, [&](const Node& node) { return node.kind == kind && node.id == id; });
    return found == nodes.end() ? none : static_cast<Id>(found - nodes.begin());
}

bool DependencyGraph::is_fed(Id node, const Marks& reached) const {
    const auto is_reached = [&](Id input) { return reached[input] != 0; };
    return nodes[node].any ? std::ranges::any_of(nodes[node].inputs, is_reached)
                           : std::ranges::all_of(nodes[node].inputs, is_reached);
}

Marks DependencyGraph::reach(const std::vector<Id>& granted, Id withheld) const {
    Marks reached(nodes.size());
    for (const Id node : in_order_of_reach(granted, withheld)) reached[node] = 1;
    return reached;
}

std::vector<Id> DependencyGraph::in_order_of_reach(const std::vector<Id>& granted, Id withheld) const {
    Marks reached(nodes.size());
    std::vector<std::size_t> missing(nodes.size());
    std::vector<Id> queue;
    const auto arrive = [&](Id node) {
        if (node != withheld && std::exchange(reached[node], 1) == 0) queue.push_back(node);
    };
    for (Id node = 0; node < nodes.size(); ++node) {
        missing[node] = nodes[node].any ? 1 : nodes[node].inputs.size();
        if (missing[node] == 0) arrive(node);
    }
    std::ranges::for_each(granted, arrive);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Id output : outputs[queue[next]]) {
            if (reached[output] == 0 && --missing[output] == 0) arrive(output);
        }
    }
    return queue;
}

}  // namespace waymark::detail::journey
