#include <algorithm>

#include "projections/journey/adoption.hpp"
#include "projections/journey/graph/diagram.hpp"
#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/journey/graphviz.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"
#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

using detail::Node;
using detail::journey::Diagram;

int map(const Arguments& arguments) {
    const std::string file = arguments.text("--output");
    if (!file.ends_with(".svg") && !file.ends_with(".dot") && !file.ends_with(".mmd")) {
        return fail({ErrorCode::invalid_input, file + ": the name must end in .svg, .dot or .mmd"});
    }
    const Rules rules = load_rules(arguments);
    if (!rules.status()) return fail(rules.status().error());
    detail::RuleSet chaptered = detail::inside(rules).rules;
    const std::string goal = arguments.text("--goal");
    const auto is_wanted = [&](const detail::GoalRule& rule) { return rule.self.id == goal; };
    if (arguments.has("--goal") && std::ranges::none_of(chaptered.goals, is_wanted))
        return fail({ErrorCode::unknown_id, "the rules have no goal " + detail::in_quotes(goal)});
    std::vector<Warning> unsettled;
    detail::derive_chapters(chaptered, unsettled, Search(arguments).budget());
    warn(unsettled);

    const Diagram diagram =
        detail::journey::draw(detail::Game::start(chaptered).state(), goal, !arguments.has("--full"));
    Result<std::string> text = file.ends_with(".mmd") ? to_mermaid(diagram) : to_dot(diagram);
    if (file.ends_with(".svg")) text = render_svg(*text);
    if (!text) return fail(text.error());
    if (const Status written = write_output(utf8_path(file), *text); !written) return fail(written.error());
    if (arguments.json()) {
        print_json(Node::object({{"file", file},
                                 {"nodes", diagram.nodes.size()},
                                 {"arrows", diagram.arrows.size()},
                                 {"abridged", diagram.is_abridged}}));
    } else {
        print("Wrote " + counted(diagram.nodes.size(), "node") + " and " + counted(diagram.arrows.size(), "arrow") +
              " to " + file + (diagram.is_abridged ? ". It is abridged (see --goal and --full)." : "."));
    }
    return exit_done;
}

const Registration map_command({
    "map",
    Topic::designing,
    "Draw what depends on what: chapters, their steps, alternatives and cycles",
    with_budget({rules_parameter(),
                 {"-o,--output", "The file to write: .svg (needs Graphviz), .dot or .mmd (Mermaid)",
                  Parameter::Form::text, true},
                 {"--goal", "Draw only what this goal needs"},
                 {"--full", "Do not abridge a large map", Parameter::Form::flag}}),
    {"map rules.toml -o map.svg", "map rules.toml --goal open_vault -o vault.svg"},
    map,
});

}  // namespace
}  // namespace waymark::cli
