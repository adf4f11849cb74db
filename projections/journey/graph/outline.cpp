#include "projections/journey/graph/outline.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Outline::Outline(const DependencyGraph& graph)
    : graph_(graph),
      reached_(graph.reach()),
      cycles_(graph.nodes.size()),
      lost_without_(graph.nodes.size()),
      folding_(graph.nodes.size()) {
    std::size_t number = 0;
    for (const Ids& cycle : find_cycles(graph)) {
        ++number;
        for (const Id node : cycle) cycles_[node] = number;
    }
    for (Id node = 0; node < graph.nodes.size(); ++node) {
        if (!is_reached(node)) continue;
        const Marks without = graph.reach({}, node);
        lost_without_[node].assign(without.begin(), without.end());
        lost_without_[node].flip();
    }
}

bool Outline::is_about_travel(Id node) const {
    const DependencyGraph::Node& own = graph_.nodes[node];
    const auto is_place = [&](Id input) { return graph_.nodes[input].kind == "place"; };
    return own.kind == "region" || own.kind == "knowledge" ||
           (own.kind.empty() && std::ranges::all_of(own.inputs, is_place));
}

Outline::Ids Outline::options(Id node) const {
    Ids options = graph_.nodes[node].inputs;
    std::erase_if(options, [&](Id option) { return needs(option, node); });
    if (!is_about_travel(node) || !is_reached(node)) return options;

    std::erase_if(options, [&](Id option) { return !is_reached(option); });
    const auto parts_of = [&](Id option) {
        const DependencyGraph::Node& own = graph_.nodes[option];
        return own.any || own.kind == "recipe" || own.kind == "goal" ? Ids{option} : stand_ins(option);
    };
    for (std::size_t index = options.size(); index-- > 0;) {
        const Id detour = options[index];
        const auto is_shorter = [&](Id other) {
            return other != detour &&
                   std::ranges::all_of(parts_of(other), [&](Id part) { return needs(detour, part); });
        };
        if (std::ranges::any_of(options, is_shorter)) options.erase(options.begin() + std::ptrdiff_t(index));
    }
    return options;
}

void Outline::add_stand_ins(Id node, Ids& found) const {
    const DependencyGraph::Node& own = graph_.nodes[node];
    if (folding_[node] != 0 || std::ranges::count(found, node) > 0) return;
    const auto is_step = [&](Id other) {
        return graph_.nodes[other].kind == "recipe" || graph_.nodes[other].kind == "goal";
    };
    if (is_step(node) || (cycle_of(node) != 0 && own.is_thing())) return found.push_back(node);

    Ids parts = own.inputs;
    if (own.any) {
        std::erase_if(parts, [&](Id part) { return needs(part, node); });
        const auto is_free = [&](Id part) {
            return !graph_.nodes[part].any && !is_step(part) && graph_.nodes[part].inputs.empty();
        };
        if (!own.is_thing() && std::ranges::any_of(parts, is_free)) return;
        if (own.kind.empty()) {
            folding_[node] = 1;
            parts = options(node);
            folding_[node] = 0;
        }
        if (parts.size() != 1 || !(own.kind.empty() || is_step(parts.front()))) return found.push_back(node);
    }
    folding_[node] = 1;
    for (const Id part : parts) add_stand_ins(part, found);
    folding_[node] = 0;
}

Outline::Ids Outline::stand_ins(Id node) const {
    Ids found;
    add_stand_ins(node, found);
    return found;
}

Outline::Ids Outline::sources(const Ids& inputs) const {
    Ids kept;
    for (const Id input : inputs) {
        if (graph_.nodes[input].kind == "item") add_stand_ins(input, kept);
    }
    Ids all = kept;
    for (const Id input : inputs) add_stand_ins(input, all);
    for (std::size_t index = kept.size(); index < all.size(); ++index) {
        const auto implies = [&](Id other) { return other != all[index] && needs(other, all[index]); };
        if (std::ranges::none_of(all, implies)) kept.push_back(all[index]);
    }
    return kept;
}

}  // namespace waymark::detail::journey
