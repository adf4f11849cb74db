#include "projections/journey/graph/outline.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Outline::Outline(const DependencyGraph& graph)
    : graph_(graph),
      reached_(graph.reach()),
      ranks_(graph.nodes.size(), graph.nodes.size()),
      cycles_(graph.nodes.size()),
      lost_without_(graph.nodes.size()),
      folding_(graph.nodes.size()) {
    Ids granted;
    for (const Ids& cycle : find_cycles(graph)) {
        granted.push_back(cycle.front());
        for (const Id node : cycle) cycles_[node] = granted.size();
    }
    for (Id node = 0; node < graph.nodes.size(); ++node) {
        if (graph.nodes[node].is_thing() && graph.nodes[node].any && graph.nodes[node].inputs.empty())
            granted.push_back(node);
    }
    // What can really be had comes first.
    std::size_t rank = 0;
    for (const Ids& given : {Ids{}, granted}) {
        for (const Id node : graph.in_order_of_reach(given)) {
            if (!is_ranked(node)) ranks_[node] = rank++;
        }
    }
    for (Id node = 0; node < graph.nodes.size(); ++node) {
        if (!is_ranked(node)) continue;
        const Marks without = graph.reach(granted, node);
        const Marks really_without = graph.reach({}, node);
        for (Id other = 0; other < without.size(); ++other)
            lost_without_[node].push_back((is_reached(other) ? really_without : without)[other] == 0);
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
    if (!is_abridged()) return without_detours(node, std::move(options));
    std::ranges::sort(options, {},
                      [&](Id option) { return std::tuple(!share_a_cycle(option, node), ranks_[option], option); });
    if (is_reached(node)) std::erase_if(options, [&](Id option) { return !is_reached(option); });
    // Any other way into a place is a short cut, or the way back.
    const std::size_t most = is_about_travel(node) ? 1 : most_options_;
    options.resize(std::min(options.size(), most));
    return options;
}

Outline::Ids Outline::without_detours(Id node, Ids options) const {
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
    constexpr std::size_t least_rooms_drawn = 6;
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
        if (own.kind.empty() || is_abridged()) {
            folding_[node] = 1;
            parts = options(node);
            folding_[node] = 0;
        }
        const bool is_passage = is_abridged() && own.kind == "region" && own.rooms > 0 && own.rooms < least_rooms_drawn;
        if (parts.size() != 1 || !(own.kind.empty() || is_passage || is_step(parts.front())))
            return found.push_back(node);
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
