#pragma once

#include <string>
#include <vector>

#include "projections/state/state.hpp"

namespace waymark::detail::journey {

/// The dependency graph for drawing: steps clustered by area or by the goal that first needs them, and arrows
/// transitively reduced.
struct Diagram {
    static constexpr std::size_t none = ~std::size_t{0};

    enum class Shape {
        step,     ///< A recipe, or taking an item.
        chapter,  ///< A goal.
        side_goal,
        area,    ///< Getting to a region.
        choice,  ///< One of its arrows will do.
        both,    ///< A dot that joins the parts of one alternative.
        note,
        tag,  ///< Stands in for a node of a distant group.
    };

    struct Node {
        Shape shape = Shape::step;
        /// "kind:id", if it stands for one thing.
        std::string subject{};
        /// A heading, and details.
        std::vector<std::string> lines{};
        std::size_t group = none;
        bool out_of_reach = false;
        bool in_cycle = false;
    };

    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        bool alternative = false;
        bool in_cycle = false;
    };

    struct Group {
        std::string title;
        bool is_chapter = false;
        /// Its goal's node. An area has none.
        std::size_t goal = none;
        /// The latest group that it rests on; in an abridged map, the one above it in its column.
        std::size_t below = none;
        /// What tags call it, if not by its title.
        std::string short_title{};
    };

    std::string title;
    /// It leaves out what no goal needs, and later alternatives. Its groups lie side by side, joined by tags alone.
    bool is_abridged = false;
    std::vector<Node> nodes;
    std::vector<Arrow> arrows;
    std::vector<Group> groups;  ///< The chapters come first, in order.
};

/// `state` is a new game whose rules have their chapters. With the id of a `goal`, only what that needs is drawn.
[[nodiscard]] Diagram draw(const State& state, const std::string& goal, bool may_abridge);

/// Hangs each group below the latest one that it rests on. Arrows from any other group would cross the whole picture,
/// so they start at a tag instead.
void shorten_arrows(Diagram& diagram);

[[nodiscard]] std::string to_dot(const Diagram& diagram);
[[nodiscard]] std::string to_mermaid(const Diagram& diagram);

}  // namespace waymark::detail::journey
