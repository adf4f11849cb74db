#include <algorithm>

#include "projections/journey/reports.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"

namespace waymark::cli {
namespace {

/// Here a way says `minimal` only if that is unknown, as null.
detail::Node as_json(const Ways& found) {
    detail::Node report = detail::report_of(found);
    for (detail::Node& way : report.children.front().children) {
        const bool is_minimal = way["minimal"].is_true();
        std::erase_if(way.children, [](const detail::Node& member) { return member.key == "minimal"; });
        if (!is_minimal) way.add("minimal", {});
    }
    return report;
}

/// Prints the ids in one list of a way that are in that list of every way, or else those that are not.
void print_part(const Ways& found, const Way& way, std::vector<std::string> Way::* list, bool shared) {
    std::vector<std::string> ids = way.*list;
    std::erase_if(ids, [&](const std::string& id) {
        return shared != std::ranges::all_of(found.ways,
                                             [&](const Way& other) { return std::ranges::count(other.*list, id) > 0; });
    });
    if (!ids.empty()) print((list == &Way::items ? "  take: " : "  use:  ") + joined(ids));
}

void print_text(const Ways& found) {
    print(counted(found.ways.size(), "way") +
          (found.exhaustive ? ", and no other." : " found. The search did not finish, so there may be more."));
    const auto print_way = [&](const std::string& heading, const Way& way, bool shared) {
        print();
        print(heading);
        print_part(found, way, &Way::items, shared);
        print_part(found, way, &Way::recipes, shared);
    };
    if (!found.ways.empty()) print_way("In every way:", found.ways.front(), true);
    for (std::size_t index = 0; index < found.ways.size() && found.ways.size() > 1; ++index) {
        const Way& way = found.ways[index];
        print_way("Way " + std::to_string(index + 1) + (way.minimal ? " adds:" : ", not proved minimal, adds:"), way,
                  false);
    }
}

int ways(const Arguments& arguments) {
    const Rules rules = load_rules(arguments);
    const auto found = find_ways(rules, arguments.has("--all-items"), Search(arguments).budget());
    if (!found) return fail(found.error());
    if (arguments.json()) {
        print_json(as_json(*found));
    } else {
        print_text(*found);
    }
    return found->ways.empty() && found->exhaustive ? exit_no : exit_done;
}

const Registration ways_command({
    "ways",
    Topic::designing,
    "List the distinct ways to win: each a minimal set of recipes used and items taken",
    with_budget({rules_parameter(),
                 {"--all-items", "Also have every obtainable item at some time", Parameter::Form::flag}}),
    {"ways rules.toml", "ways rules.toml --all-items --json"},
    ways,
});

}  // namespace
}  // namespace waymark::cli
