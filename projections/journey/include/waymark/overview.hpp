#pragma once

#include <cstddef>
#include <string>
#include <vector>
#include <waymark/journey.hpp>

/// Views of a whole game, for its designer.
namespace waymark {

/// Recipes used and items taken, in file order. Fetching what the player left in storage does not count as taking.
struct Way {
    std::vector<std::string> recipes;
    std::vector<std::string> items;
    /// False if the budget ran out before each part was proved necessary.
    bool minimal = true;
};

struct Ways {
    std::vector<Way> ways;
    /// Whether there is no other.
    bool exhaustive = true;
};

/// The minimal ways to win a new game; with `all_items`, while having every obtainable item at some time. Without
/// that, rules that have no `win` are `invalid_input`.
[[nodiscard]] Result<Ways> find_ways(const Rules& rules, bool all_items = false, const SearchBudget& budget = {});

struct MapOptions {
    /// Draw only what this goal needs.
    std::string goal{};
    /// Do not abridge a large map.
    bool full = false;
    SearchBudget budget{};
};

/// What depends on what: chapters, their steps, alternatives and cycles.
struct WorldMap {
    /// For Graphviz, and for Mermaid.
    std::string dot;
    std::string mermaid;
    std::size_t nodes = 0;
    std::size_t arrows = 0;
    /// It leaves out what no goal needs, and later alternatives.
    bool abridged = false;
    /// Goals that the budget could not settle.
    std::vector<Warning> warnings{};
};

[[nodiscard]] Result<WorldMap> draw_map(const Rules& rules, const MapOptions& options = {});

}  // namespace waymark
