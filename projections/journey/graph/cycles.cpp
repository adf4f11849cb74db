#include <algorithm>

#include "projections/journey/graph/dependency_graph.hpp"

namespace waymark::detail::journey {

namespace {

using Id = DependencyGraph::Id;

/// Places that only lead to each other are cut off rather than locked, so a loop must go through something else.
bool can_close_a_loop(const DependencyGraph::Node& node) {
    return node.is_thing() && node.kind != "place" && node.kind != "recipe";
}

/// The things out of reach that would all be within it, if only the player had them already.
std::vector<Id> self_supporting(const DependencyGraph& graph, const std::vector<Id>& granted, const Marks& reached,
                                Marks& then_reached) {
    std::vector<Id> candidates;
    for (Id node = 0; node < graph.nodes.size(); ++node) {
        if (reached[node] == 0 && can_close_a_loop(graph.nodes[node])) candidates.push_back(node);
    }
    do {
        std::vector<Id> all = granted;
        all.insert(all.end(), candidates.begin(), candidates.end());
        then_reached = graph.reach(all);
    } while (std::erase_if(candidates, [&](Id node) { return !graph.is_fed(node, then_reached); }) > 0);
    return candidates;
}

struct Loop {
    std::vector<Id> nodes;
    /// How much that is out of reach its first node rests on. A loop behind another rests on more.
    std::size_t dependencies = ~std::size_t{0};
};

/// The shortest loop through `start` among the `blocked` nodes. Packing a thing and unpacking it is no source of it,
/// so the loop has to begin with another.
Loop loop_through(const DependencyGraph& graph, Id start, const Marks& blocked) {
    std::vector<Id> needed_by(graph.nodes.size(), DependencyGraph::none);
    std::vector<Id> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Id input : graph.nodes[queue[next]].inputs) {
            if (blocked[input] == 0 || needed_by[input] != DependencyGraph::none) continue;
            if (queue[next] == start && graph.nodes[input].is_conversion) continue;
            needed_by[input] = queue[next];
            queue.push_back(input);
        }
    }
    if (needed_by[start] == DependencyGraph::none) return {};
    Loop loop{.dependencies = queue.size()};
    for (Id node = needed_by[start]; node != start; node = needed_by[node]) loop.nodes.push_back(node);
    loop.nodes.push_back(start);
    std::ranges::reverse(loop.nodes);
    return loop;
}

}  // namespace

std::vector<std::vector<Id>> find_cycles(const DependencyGraph& graph, const std::vector<Id>& suspects) {
    std::vector<std::vector<Id>> cycles;
    // Each loop is cut open once it is found, so that those which only lie behind it are not blamed.
    for (std::vector<Id> granted;;) {
        const Marks reached = graph.reach(granted);
        Marks blocked;
        const std::vector<Id> candidates = self_supporting(graph, granted, reached, blocked);
        for (Id node = 0; node < blocked.size(); ++node) {
            if (reached[node] != 0) blocked[node] = 0;
        }
        Loop best;
        for (const Id start : suspects) {
            if (best.nodes.empty() && std::ranges::count(candidates, start) > 0)
                best = loop_through(graph, start, blocked);
        }
        const bool is_suspected = !best.nodes.empty();
        const auto is_withheld = [&](Id node) { return node != DependencyGraph::none && reached[node] == 0; };
        if (!is_suspected && std::ranges::any_of(suspects, is_withheld)) {
            std::ranges::copy_if(suspects, std::back_inserter(granted), is_withheld);
            continue;
        }
        for (std::size_t at = 0; at < candidates.size() && !is_suspected; ++at) {
            Loop loop = loop_through(graph, candidates[at], blocked);
            if (loop.dependencies < best.dependencies) best = std::move(loop);
        }
        if (best.nodes.empty()) return cycles;
        granted.push_back(best.nodes.front());
        cycles.push_back(std::move(best.nodes));
    }
}

}  // namespace waymark::detail::journey
