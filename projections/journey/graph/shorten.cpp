#include <algorithm>
#include <map>

#include "projections/journey/graph/diagram.hpp"

namespace waymark::detail::journey {

namespace {

/// Transitive reduction: drops each arrow that a chain of other plain arrows implies.
void drop_implied_arrows(Diagram& diagram) {
    std::vector<std::vector<std::size_t>> leaving(diagram.nodes.size());
    for (std::size_t index = 0; index < diagram.arrows.size(); ++index)
        leaving[diagram.arrows[index].from].push_back(index);
    std::vector<Diagram::Arrow> kept;
    for (std::size_t index = 0; index < diagram.arrows.size(); ++index) {
        const Diagram::Arrow& arrow = diagram.arrows[index];
        Marks reached(diagram.nodes.size());
        for (std::vector<std::size_t> open{arrow.from}; !open.empty();) {
            const std::size_t node = open.back();
            open.pop_back();
            for (const std::size_t other : leaving[node]) {
                const Diagram::Arrow& next = diagram.arrows[other];
                const bool is_twin = next.from == arrow.from && next.to == arrow.to;
                if (other != index && (is_twin || !(arrow.alternative || next.alternative)) &&
                    std::exchange(reached[next.to], 1) == 0)
                    open.push_back(next.to);
            }
        }
        if (reached[arrow.to] == 0 || arrow.in_cycle) {
            kept.push_back(arrow);
        } else {
            std::erase(leaving[arrow.from], index);
        }
    }
    diagram.arrows = std::move(kept);
}

/// By group: how many nodes its longest chain of arrows has.
std::vector<std::size_t> heights_of(const Diagram& diagram) {
    std::vector<std::size_t> depths(diagram.nodes.size(), 1);
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Diagram::Arrow& arrow : diagram.arrows) {
            constexpr std::size_t deepest = 64;
            const std::size_t depth = std::min(depths[arrow.from] + 1, deepest);
            if (arrow.in_cycle || arrow.alternative || depth <= depths[arrow.to]) continue;
            depths[arrow.to] = depth;
            grew = true;
        }
    }
    std::vector<std::size_t> heights(diagram.groups.size());
    for (std::size_t node = 0; node < depths.size(); ++node) {
        const std::size_t group = diagram.nodes[node].group;
        if (group != Diagram::none) heights[group] = std::max(heights[group], depths[node] + 1);
    }
    return heights;
}

/// Next-fit packing of the groups into columns, of a height that gives the whole about the shape of a screen.
void stack_in_columns(Diagram& diagram) {
    const std::vector<std::size_t> heights = heights_of(diagram);
    std::size_t total = 0;
    std::size_t limit = 0;
    for (const std::size_t height : heights) {
        total += height;
        limit = std::max(limit, height);
    }
    while (limit * limit < 6 * total) ++limit;
    std::size_t filled = 0;
    for (std::size_t group = 0; group < heights.size(); ++group) {
        if (filled + heights[group] > limit) filled = 0;
        if (filled > 0) diagram.groups[group].below = group - 1;
        filled += heights[group];
    }
}

}  // namespace

void shorten_arrows(Diagram& diagram) {
    if (diagram.is_abridged) drop_implied_arrows(diagram);
    const auto group_of = [&](std::size_t node) { return diagram.nodes[node].group; };
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        const std::size_t from = group_of(arrow.from);
        const std::size_t to = group_of(arrow.to);
        if (diagram.is_abridged || to == Diagram::none || from >= to) continue;
        std::size_t& below = diagram.groups[to].below;
        if (below == Diagram::none || below < from) below = from;
    }

    std::map<std::pair<std::size_t, std::size_t>, std::size_t> tags;
    for (Diagram::Arrow& arrow : diagram.arrows) {
        const std::size_t from = group_of(arrow.from);
        const std::size_t to = group_of(arrow.to);
        if (arrow.in_cycle || from == Diagram::none || to == Diagram::none || from == to ||
            from == diagram.groups[to].below)
            continue;
        const auto [tag, fresh] = tags.try_emplace({arrow.from, to}, diagram.nodes.size());
        if (fresh) {
            const Diagram::Node source = diagram.nodes[arrow.from];
            const Diagram::Group& group = diagram.groups[from];
            const std::string& origin = group.short_title.empty() ? group.title : group.short_title;
            diagram.nodes.push_back({.shape = Diagram::Shape::tag,
                                     .subject = source.subject,
                                     .lines = {source.lines.empty() ? "and" : source.lines.front(), "see " + origin},
                                     .group = to,
                                     .out_of_reach = source.out_of_reach});
        }
        arrow.from = tag->second;
    }
    if (diagram.is_abridged) stack_in_columns(diagram);
}

}  // namespace waymark::detail::journey
