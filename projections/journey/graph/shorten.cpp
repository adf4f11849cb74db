#include <algorithm>
#include <map>

#include "projections/journey/graph/diagram.hpp"

namespace waymark::detail::journey {

void shorten_arrows(Diagram& diagram) {
    const auto group_of = [&](std::size_t node) { return diagram.nodes[node].group; };
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        const std::size_t from = group_of(arrow.from);
        const std::size_t to = group_of(arrow.to);
        if (to == Diagram::none || from >= to) continue;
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
            const std::string origin = group.is_chapter ? "Chapter " + std::to_string(from + 1) : group.title;
            diagram.nodes.push_back({.shape = Diagram::Shape::tag,
                                     .subject = source.subject,
                                     .lines = {source.lines.empty() ? "and" : source.lines.front(), "see " + origin},
                                     .group = to,
                                     .out_of_reach = source.out_of_reach});
        }
        arrow.from = tag->second;
    }
}

}  // namespace waymark::detail::journey
