#include "projections/journey/check.hpp"

#include "projections/state/handles.hpp"
#include "tools/cli/journey/brief.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"

namespace waymark::cli {
namespace {

using detail::journey::Findings;
using detail::journey::SoftlockExample;

/// Prints words with commas between them, in indented lines that fit a terminal.
void print_wrapped(const std::vector<std::string>& words) {
    constexpr std::size_t width = 100;
    std::string line = "   ";
    for (const std::string& word : words) {
        if (line.size() + word.size() > width && line.size() > 3) print(std::exchange(line, "   "));
        line += " " + word + (&word == &words.back() ? "" : ",");
    }
    print(line);
}

void print_list(const std::string& heading, const std::vector<std::string>& words) {
    if (words.empty()) return;
    print();
    print(heading);
    print_wrapped(words);
}

void print_text(const Findings& findings, bool has_win, std::size_t warnings) {
    print(!has_win             ? "The rules have no `win`, so there is no ending to check."
          : !findings.winnable ? "Whether the game can be won is unknown."
          : *findings.winnable ? "The game can be won."
                               : "The game cannot be won.");
    print_list(counted(findings.chapters.size(), "chapter") + ":", findings.chapters);
    std::vector<std::string> assumed;
    assumed.reserve(findings.assumptions.size());
    for (const auto& assumption : findings.assumptions) assumed.push_back(assumption.text);
    print_list("Assuming that the game lets the player:", assumed);
    print_list("Items that can never be had:", findings.unobtainable);
    for (const auto& cycle : findings.cycles) {
        print();
        print("A cycle: " + joined(cycle, " needs ") + " needs " + cycle.front());
    }
    for (const SoftlockExample& example : findings.softlocks) {
        std::vector<std::string> moves;
        moves.reserve(example.actions.size());
        for (const Action& action : example.actions) moves.push_back(brief(action));
        print_list(
            "A softlock: `" + brief(example.fatal) + "` strands the player, in " + counted(moves.size(), "move") + ":",
            moves);
    }
    print_list("Left open, since the search did not finish (see --max-states and --max-memory):", findings.unknown);
    print();
    print(joined({counted(warnings, "warning"), counted(findings.unobtainable.size(), "unobtainable item"),
                  counted(findings.cycles.size(), "cycle"), counted(findings.softlocks.size(), "softlock")}) +
          (findings.unknown.empty() ? ". The search was exhaustive." : ". There may be more."));
}

int check(const Arguments& arguments) {
    const Rules rules = load_rules(arguments);
    if (!rules.status()) return fail(rules.status().error());
    const detail::RuleSet& rule_set = detail::inside(rules).rules;
    const Findings findings = detail::journey::check(rule_set, Search(arguments).budget());

    const std::size_t warnings = rules.warnings().size() + findings.warnings.size();
    for (Warning warning : findings.warnings) {
        warning.file = detail::inside(rules).file;
        warn(warning);
    }
    if (arguments.json()) {
        print_json(findings_to_node(findings, rules.warnings()));
    } else {
        print_text(findings, !rule_set.win.id.empty(), warnings);
    }
    if (warnings > 0 || findings.has_flaws()) return exit_no;
    return Search::was_interrupted() ? exit_cannot_run : exit_done;
}

const Registration check_command({
    "check",
    Topic::designing,
    "Find mistakes in a rules file, and prove whether its game can be won or get stuck",
    with_budget({rules_parameter()}),
    {"check rules.toml", "check rules.toml --json --max-states 50000000"},
    check,
});

}  // namespace
}  // namespace waymark::cli
