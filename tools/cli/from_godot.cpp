#include "migrate/importers/godot/from_godot.hpp"

#include "events/utf8.hpp"
#include "projections/rules/write.hpp"
#include "projections/text/values.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/output_file.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

Result<detail::godot::Thresholds> thresholds_of(const Arguments& arguments) {
    const std::string currency = arguments.text("--currency");
    const std::string measure = arguments.has("--measure") ? arguments.text("--measure") : "balance";
    if (arguments.has("--currency") && (!detail::read_id(currency) || !detail::is_utf8(currency))) {
        return Error{ErrorCode::invalid_input, "--currency: " + detail::excerpt(currency) + " is not an id"};
    }
    for (const Measure known : {Measure::balance, Measure::earned, Measure::spent}) {
        if (measure == name_of(known)) return detail::godot::Thresholds{currency, known};
    }
    return Error{ErrorCode::invalid_input,
                 "--measure: expected balance, earned or spent, not " + detail::excerpt(measure)};
}

template <class Rule>
Node ids_of(const std::vector<Rule>& entries) {
    Node ids = Node::array();
    for (const Rule& entry : entries) ids.push(entry.self.id);
    return ids;
}

int from_godot(const Arguments& arguments) {
    const auto thresholds = thresholds_of(arguments);
    if (!thresholds) return fail(thresholds.error());
    std::vector<Warning> warnings;
    std::set<std::string> passed_over;
    const auto rules =
        detail::godot::rules_from_project(arguments.path("PROJECT"), *thresholds, warnings, &passed_over);
    warn(warnings);
    if (!passed_over.empty()) note("resource classes passed over: " + joined({passed_over.begin(), passed_over.end()}));
    if (!rules) return fail(rules.error());

    const std::string file = arguments.text("--output");
    const Status written =
        write_output(utf8_path(file), file.ends_with(".json") ? rules_to_json(*rules) : rules_to_toml(*rules));
    if (!written) return fail(written.error());
    if (arguments.json()) {
        print_json(Node::object({{"file", file},
                                 {"goals", ids_of(rules->goals)},
                                 {"currencies", ids_of(rules->currencies)},
                                 {"generators", ids_of(rules->generators)},
                                 {"flags", ids_of(rules->flags)},
                                 {"passed_over", Node::array(passed_over)}}));
    } else {
        print("Wrote " + counted(rules->goals.size(), "goal") + ", " +
              counted(rules->generators.size(), "locked generator") + " and " + counted(rules->flags.size(), "flag") +
              " to " + file + ".");
    }
    return exit_done;
}

const Registration from_godot_command({
    "from-godot",
    Topic::designing,
    "Write a rules file from a Godot 4 project's goal resources",
    {{"PROJECT", "The folder that holds project.godot", Parameter::Form::path, true},
     {"-o,--output", "The rules file to write: TOML, or JSON if it ends in .json; - for standard output",
      Parameter::Form::text, true},
     {"--currency", "The currency that a ProgressionConfig's *_unlock_threshold values count"},
     {"--measure", "What of that currency they count: balance (the default), earned or spent"}},
    {"from-godot my_game -o rules.toml", "from-godot my_game -o rules.toml --currency gold --measure earned"},
    from_godot,
});

}  // namespace
}  // namespace waymark::cli
