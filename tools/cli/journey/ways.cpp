#include "projections/journey/ways.hpp"

#include <algorithm>

#include "projections/state/handles.hpp"
#include "tools/cli/journey/rules_argument.hpp"
#include "tools/cli/journey/search_options.hpp"

namespace waymark::cli {
namespace {

using detail::Node;
using detail::journey::Way;
using detail::journey::Ways;

Node as_json(const Ways& found) {
    Node ways = Node::array();
    for (const Way& way : found.ways) {
        ways.push(Node::object({{"recipes", Node::array(way.recipes)}, {"items", Node::array(way.items)}}));
        if (!way.minimal) ways.children.back().add("minimal", Node());
    }
    return Node::object({{"ways", ways}, {"exhaustive", found.exhaustive}});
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
    if (!rules.status()) return fail(rules.status().error());
    const bool all_items = arguments.has("--all-items");
    if (detail::inside(rules).rules.win.id.empty() && !all_items) {
        return fail({ErrorCode::invalid_input, "the rules have no `win`, so there is no way to finish"});
    }
    const Ways found = detail::journey::find_ways(detail::inside(rules).rules, all_items, Search(arguments).budget());
    if (arguments.json()) {
        print_json(as_json(found));
    } else {
        print_text(found);
    }
    return found.ways.empty() && found.exhaustive ? exit_no : exit_done;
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
