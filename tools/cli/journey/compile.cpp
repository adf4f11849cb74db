#include "projections/journey/adoption.hpp"
#include "projections/rules/write.hpp"
#include "projections/state/handles.hpp"
#include "store/platform/files.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"
#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

int compile_rules(const Arguments& arguments) {
    const Rules rules = load_rules(arguments);
    if (const Status whole = detail::check_shippable(detail::inside(rules)); !whole) return fail(whole.error());
    const std::string file = arguments.text("--output");
    if (const Status apart = detail::check_apart(arguments.path("RULES"), utf8_path(file)); !apart)
        return fail(apart.error());
    const auto compiled = compile(rules, Search(arguments).budget());
    if (!compiled) return fail(compiled.error());
    warn(std::vector<Warning>{compiled->warnings().begin() + std::ssize(rules.warnings()), compiled->warnings().end()});

    const detail::RuleSet& result = detail::inside(*compiled).rules;
    const Status written =
        write_output(utf8_path(file), file.ends_with(".json") ? rules_to_json(result) : rules_to_toml(result));
    if (!written) return fail(written.error());
    std::vector<std::string> chapters;
    for (const detail::Ref& goal : *result.chapters) chapters.push_back(goal.id);
    if (arguments.json()) {
        print_json(Node::object({{"file", file}, {"chapters", Node::array(chapters)}}));
    } else {
        print("Wrote " + file + " with " + counted(chapters.size(), "chapter") +
              (chapters.empty() ? "." : ": " + joined(chapters)));
    }
    return exit_done;
}

const Registration compile_command({
    "compile",
    Topic::designing,
    "Write the rules with their chapters derived, for a game to ship",
    with_budget({rules_parameter(),
                 {"-o,--output", "The file to write: TOML, or JSON if it ends in .json; - for standard output",
                  Parameter::Form::text, true}}),
    {"compile rules.toml -o shipped/rules.toml"},
    compile_rules,
});

}  // namespace
}  // namespace waymark::cli
