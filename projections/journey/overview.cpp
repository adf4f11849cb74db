#include <waymark/overview.hpp>

#include "projections/journey/adoption.hpp"
#include "projections/journey/graph/diagram.hpp"
#include "projections/journey/ways.hpp"
#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"

namespace waymark {

Result<Ways> find_ways(const Rules& rules, bool all_items, const SearchBudget& budget) {
    if (!rules.status()) return rules.status().error();
    if (detail::inside(rules).rules.win.id.empty() && !all_items)
        return Error{ErrorCode::invalid_input, "the rules have no `win`, so there is no way to finish"};
    return detail::journey::find_ways(detail::inside(rules).rules, all_items, budget);
}

Result<WorldMap> draw_map(const Rules& rules, const MapOptions& options) {
    if (!rules.status()) return rules.status().error();
    detail::RuleSet chaptered = detail::inside(rules).rules;
    const auto is_wanted = [&](const detail::GoalRule& rule) { return rule.self.id == options.goal; };
    if (!options.goal.empty() && std::ranges::none_of(chaptered.goals, is_wanted))
        return Error{ErrorCode::unknown_id, "the rules have no goal " + detail::in_quotes(options.goal)};
    std::vector<Warning> unsettled;
    detail::derive_chapters(chaptered, unsettled, options.budget);
    const auto diagram = detail::journey::draw(detail::Game::start(chaptered).state(), options.goal, !options.full);
    return WorldMap{to_dot(diagram),       to_mermaid(diagram), diagram.nodes.size(),
                    diagram.arrows.size(), diagram.is_abridged, std::move(unsettled)};
}

}  // namespace waymark
