#include "migrate/migrate.hpp"
#include "projections/journey/adoption.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/parse.hpp"
#include "store/log/archive.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"

namespace waymark::cli {
namespace {

/// Plans from where a save would be after adopting `rules`. The save itself stays as it is.
Result<Ghost> plan_from_save(const std::string& save, const Rules& rules, const GhostOptions& options) {
    const auto archive = detail::Archive::open(utf8_path(save));
    if (!archive) return archive.error();
    auto state = (*archive)->state_at((*archive)->last_seq());
    if (!state) return state.error();
    const auto derive = [&](detail::RuleSet& adopted, std::vector<Warning>& warnings) {
        detail::derive_chapters(adopted, warnings, options.budget);
    };
    detail::Game game(std::move(*state));
    const auto report = detail::migrate(game, **archive, detail::inside(rules), {.derive_chapters = derive});
    if (!report) return report.error();
    return Ghost::plan(detail::as_game_state(game.state()), options);
}

Result<Ghost> plan(const Arguments& arguments, const Rules& rules) {
    const Search search(arguments);
    GhostOptions options{
        .all_items = arguments.has("--all-items"), .goal = arguments.text("--goal"), .budget = search.budget()};
    if (arguments.has("--seed")) options.seed = arguments.number("--seed");
    return arguments.has("--from") ? plan_from_save(arguments.text("--from"), rules, options)
                                   : Ghost::plan(rules, options);
}

int ghost(const Arguments& arguments) {
    const Rules rules = load_rules(arguments);
    if (!rules.status()) return fail(rules.status().error());
    const auto planned = plan(arguments, rules);
    if (!planned) return fail(planned.error());
    warn(planned->warnings());
    for (const GhostMove& move : planned->moves()) print_json(*detail::parse_json(move.to_json()));
    return exit_done;
}

const Registration ghost_command({
    "ghost",
    Topic::designing,
    "Print a winning walkthrough, as action lines that `record` accepts",
    with_budget({rules_parameter(),
                 {"--from", "Go on from this save instead of a new game", Parameter::Form::path},
                 {"--all-items", "Also get every item that can be had", Parameter::Form::flag},
                 {"--goal", "Also complete this goal; without a `win`, play until it is completed"},
                 {"--seed", "Also complete some side goals, which this number picks", Parameter::Form::number}}),
    {"ghost rules.toml > walkthrough.jsonl", "ghost rules.toml --from saves/one --seed 7"},
    ghost,
});

}  // namespace
}  // namespace waymark::cli
