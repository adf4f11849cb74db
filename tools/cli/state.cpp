#include <fmt/format.h>

#include "events/utf8.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/state/state_json.hpp"
#include "store/debugger/event_text.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/moments.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

std::string cell(const Node& value) {
    if (value.is(Node::Type::boolean)) return value.is_true() ? "yes" : "no";
    return value.text;
}

/// `heading` is the kind, then the members to show.
void print_records(const Node& records, const std::vector<std::string>& heading) {
    Table table(heading);
    for (const Node& record : records.children) {
        std::vector<std::string> row{record.key};
        for (std::size_t i = 1; i < heading.size(); ++i) row.push_back(cell(record[heading[i]]));
        table.add(std::move(row));
    }
    table.print();
}

/// A set as "a, b", counts as "a x2, b x1", and an id as itself.
std::string listing(const Node& node) {
    std::vector<std::string> words;
    words.reserve(node.children.size());
    for (const Node& part : node.children) words.push_back(part.key.empty() ? part.text : part.key + " x" + part.text);
    return node.text + joined(words);
}

void print_contents(const Node& contents) {
    print_records(contents["currencies"], {"currency", "balance", "earned", "spent"});
    print_records(contents["generators"], {"generator", "owned", "purchased_count", "unlocked", "available"});

    Table stats({"stat", "value"});
    for (const Node& stat : contents["stats"].children) stats.add({stat.key, stat.text});
    stats.print();
    Table rates({"rate of", "a second"});
    for (const Node& section : contents["rates"].children) {
        for (const Node& rate : section.children) rates.add({rate.key, rate.text});
    }
    rates.print();
    Table values({"key", "value"});
    for (const Node& value : contents["values"].children) values.add({value.key, detail::shortened(value.text, 200)});
    values.print();

    std::vector<std::string> lines;
    for (const char* key :
         {"flags", "knowledge", "goals", "place", "visited", "carried", "installed", "used", "working"}) {
        const std::string list = listing(contents[key]);
        if (!list.empty()) lines.push_back(fmt::format("{:<11}{}", key, list));
    }
    if (!lines.empty()) print();
    for (const std::string& line : lines) print(line);

    Table lying({"lying at", "items"});
    for (const Node& place : contents["lying"].children) lying.add({place.key, listing(place)});
    lying.print();
}

void print_chapters(const Node& chapters) {
    Table table({"chapter", "completed", "name"});
    for (const Node& chapter : chapters.children) {
        table.add({chapter["id"].text, cell(chapter["completed"]), chapter["name"].text});
    }
    table.print();
}

void print_open_goals(const detail::State& state) {
    Table table({"open goal", "progress", "met", "requirement"});
    for (const detail::GoalRule& rule : state.rules->goals) {
        const GoalProgress goal = detail::progress(state, rule);
        if (goal.completed) continue;
        std::string id = goal.id;
        std::string percent = fmt::format("{}%", static_cast<int>(goal.fraction * 100));
        if (goal.log_fraction - goal.fraction > 0.5)
            percent += fmt::format(" (log {}%)", static_cast<int>(goal.log_fraction * 100));
        if (goal.time_until > 0 && !state.rates.empty()) percent += ", in " + detail::clock_text(*goal.time_until);
        for (const Requirement& need : goal.requirements) {
            table.add({std::exchange(id, ""), std::exchange(percent, ""), need.met ? "yes" : "no", need.to_string()});
        }
    }
    table.print();
}

void print_state(const detail::State& state, Seq last) {
    if (!state.rules) return print("Nothing has happened before the first event.");
    const Node node = detail::state_to_node(state);
    print(fmt::format("{}, after event {} of {}, at {}", detail::game_text(state.rules->game_id, state.rules->version),
                      state.seq, last, detail::clock_text(state.time)));
    print("digest " + node["digest"].text);
    if (state.goals_suspended) print("No goal completes until the game opens this save with readable rules.");
    print_contents(node);
    Table checkpoints({"checkpoint", "event"});
    for (const Node& checkpoint : node["checkpoints"].children) checkpoints.add({checkpoint.key, checkpoint.text});
    checkpoints.print();
    print_chapters(node["chapters"]);
    print_open_goals(state);
    if (node["dormant"].children.empty()) return;
    print();
    print("Dormant, as the rules no longer name it:");
    print_contents(node["dormant"]);
}

int run_state(const Arguments& arguments) {
    const auto archive = detail::Archive::open(arguments.path("SAVE"));
    if (!archive) return fail(archive.error());
    const auto bare = detail::without_snapshots(**archive);
    const auto state = state_asked_for(arguments.has("--from-scratch") ? *bare : **archive, arguments, "--at");
    if (!state) return fail(state.error());
    if (arguments.json()) {
        print_json(detail::state_to_node(*state));
    } else {
        print_state(*state, bare->last_seq());
    }
    return exit_done;
}

const Registration state_command({
    "state",
    Topic::playing,
    "Show what the player has, now or at any moment",
    {save_to_read(),
     moment_option("--at", "The moment to show"),
     {"--from-scratch", "Replay every event, using no snapshot", Parameter::Form::flag}},
    {"state my.save", "state my.save --at 120 --json", "state my.save --at 1h30m"},
    run_state,
});

}  // namespace
}  // namespace waymark::cli
