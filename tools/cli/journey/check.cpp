#include <span>

#include <map>

#include "projections/journey/reports.hpp"
#include "projections/state/handles.hpp"
#include "tools/cli/journey/brief.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"

namespace waymark::cli {
namespace {

using detail::journey::Findings;
using detail::journey::GiftPart;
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

void print_cycle(const std::vector<std::string>& cycle) {
    print();
    print("A cycle: " + joined(cycle, " needs ") + " needs " + cycle.front());
}

std::string gift_text(const std::vector<GiftPart>& gift) {
    std::vector<std::string> parts;
    parts.reserve(gift.size());
    for (const GiftPart& part : gift)
        parts.push_back(part.amount == 1 ? part.subject : part.amount.to_string() + " of " + part.subject);
    return joined(parts, " and ");
}

/// Returns how many cycles it printed, which are those that keep the first gift out of reach.
std::size_t print_cause(const Findings& findings) {
    if (findings.missing.empty()) return 0;
    const std::vector<GiftPart>& first = findings.missing.front();
    print("It could be, if the player were given " + gift_text(first) + ".");
    std::size_t printed = 0;
    for (const auto& cycle : findings.cycles) {
        if (std::ranges::find_first_of(cycle, first, {}, {}, &GiftPart::subject) == cycle.end()) break;
        print_cycle(cycle);
        ++printed;
    }
    std::vector<std::string> others;
    for (std::size_t index = 1; index < findings.missing.size(); ++index)
        others.push_back(gift_text(findings.missing[index]));
    print_list("Any one of these would do as well:", others);
    return printed;
}

void print_softlock(const SoftlockExample& example) {
    constexpr std::size_t most_shown = 6;
    const std::size_t count = example.actions.size();
    std::vector<std::string> moves;
    for (std::size_t index = count - std::min(count, most_shown); index < count; ++index)
        moves.push_back(brief(example.actions[index]));
    print_list(std::string(example.intended ? "An intended softlock" : "A softlock") + ": `" + brief(example.fatal) +
                   "` strands the player, in " + counted(count, "move") +
                   (count > most_shown ? " that end with:" : ":"),
               moves);
    for (std::size_t index = 0; index < example.lost.size() && index < most_shown; ++index)
        print("  Then " + example.lost[index] + " " + example.why[index] + ".");
    if (example.lost.size() > most_shown)
        print("  " + std::to_string(example.lost.size() - most_shown) + " more are lost too.");
}

void print_chapters(const Findings& findings) {
    const std::string heading = counted(findings.chapters.size(), "chapter");
    if (findings.derived.empty()) return print_list(heading + ":", findings.chapters);
    print();
    print(heading + ", of which " + std::to_string(findings.derived.size()) + " derived from the world:");
    for (const std::string& id : findings.chapters) {
        const auto derived = std::ranges::find(findings.derived, id, [](const auto& goal) { return goal.self.id; });
        print("    " + (derived == findings.derived.end() ? id : derived->name + " (" + id + ")"));
    }
}

/// More than a few are summed up, in a line for each kind of thing.
void print_assumptions(const std::vector<detail::journey::Assumption>& assumptions) {
    constexpr std::size_t most_listed = 8;
    constexpr std::size_t most_named = 4;
    std::vector<std::string> texts;
    std::map<std::string, std::vector<std::string>> by_kind;
    for (const auto& [subjects, text] : assumptions) {
        texts.push_back(text);
        for (const std::string& subject : subjects) {
            const std::size_t colon = subject.find(':');
            std::vector<std::string>& ids = by_kind[subject.substr(0, colon)];
            if (colon != std::string::npos && std::ranges::count(ids, subject.substr(colon + 1)) == 0)
                ids.push_back(subject.substr(colon + 1));
        }
    }
    if (texts.size() <= most_listed) return print_list("Assuming that the game lets the player:", texts);
    print();
    print("Assuming that the game lets the player meet " + counted(texts.size(), "condition") +
          " (--json lists what on):");
    for (auto& [kind, ids] : by_kind) {
        const std::size_t more = ids.size() - std::min(ids.size(), most_named);
        ids.resize(ids.size() - more);
        print("    " + (kind == "on" ? "the `on` of" : kind) + (ids.empty() ? "" : ": ") + joined(ids) +
              (more > 0 ? " and " + std::to_string(more) + " more" : ""));
    }
}

void print_text(const Findings& findings, bool has_win, std::size_t warnings) {
    print(!has_win             ? "The rules have no `win`, so there is no ending to check."
          : !findings.winnable ? "Whether the game can be won is unknown."
          : *findings.winnable ? "The game can be won."
                               : "The game cannot be won.");
    const std::size_t cycles_printed = print_cause(findings);
    print_chapters(findings);
    print_assumptions(findings.assumptions);
    print_list("Items that can never be had:", findings.unobtainable);
    print_list("Places and goals that can never be reached:", findings.unreachable);
    for (std::size_t index = cycles_printed; index < findings.cycles.size(); ++index)
        print_cycle(findings.cycles[index]);
    for (const SoftlockExample& example : findings.softlocks) print_softlock(example);
    print_list("Left open, since the search did not finish (see --max-states and --max-memory):", findings.unknown);
    print();
    print(joined({counted(warnings, "warning"), counted(findings.unobtainable.size(), "unobtainable item"),
                  std::to_string(findings.unreachable.size()) + " unreachable",
                  counted(findings.cycles.size(), "cycle"), counted(findings.softlocks.size(), "softlock")}) +
          (findings.unknown.empty() ? ". The search was exhaustive." : ". There may be more."));
}

int check(const Arguments& arguments) {
    const Rules rules = load_rules(arguments);
    const auto checked = detail::journey::check_loaded(detail::inside(rules), Search(arguments).budget());
    if (!checked) return fail(checked.error());
    const Findings& findings = *checked;

    const std::size_t warnings = findings.warnings.size();
    // Loading has shown its own.
    for (Warning warning : std::span(findings.warnings).subspan(rules.warnings().size())) {
        warning.file = detail::inside(rules).file;
        warn(warning);
    }
    if (arguments.json()) {
        print_json(detail::report_of(findings));
    } else {
        print_text(findings, !detail::inside(rules).rules.win.id.empty(), warnings);
    }
    if (warnings > 0 || findings.has_flaws(arguments.has("--strict"))) return exit_no;
    return Search::was_interrupted() ? exit_cannot_run : exit_done;
}

const Registration check_command({
    "check",
    Topic::designing,
    "Find mistakes in a rules file, and prove whether its game can be won or get stuck",
    with_budget({rules_parameter(),
                 {"--strict", "Also fail on an unreachable place or goal, an assumption or an open question",
                  Parameter::Form::flag}}),
    {"check rules.toml", "check rules.toml --strict", "check rules.toml --json --max-states 50000000"},
    check,
});

}  // namespace
}  // namespace waymark::cli
