#include <waymark/slots.hpp>

#include "tools/cli/adopting.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/store_option.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

Error usage(std::string message) { return {ErrorCode::invalid_input, std::move(message)}; }

Result<Slots> chosen_slots(const Arguments& arguments) {
    if (arguments.has("--dir")) return Slots(arguments.path("--dir"));
    if (arguments.has("--game")) return Slots::of_game(arguments.text("--game"));
    if (!arguments.has("--rules")) return usage("say whose slots, with --game, --rules or --dir");
    const Rules rules = Rules::load(arguments.path("--rules"));
    if (!rules.status()) return rules.status().error();
    return Slots::of_game(rules.game_id());
}

int list(const Slots& slots, bool as_json) {
    const auto found = slots.list();
    if (!found) return fail(found.error());
    Node entries = Node::array();
    Table table(summary_heading("slot"));
    for (const SlotInfo& slot : *found) {
        Node entry = Node::object({{"name", slot.name}, {"path", utf8_of(slots.folder() / utf8_path(slot.name))}});
        entry.add("summary", slot.problem ? Node() : report_of(slot.summary));
        entry.add("problem", slot.problem ? Node(slot.problem->message) : Node());
        entries.push(std::move(entry));
        table.add(slot.problem ? std::vector<std::string>{slot.name, "(unreadable)"}
                               : summary_row(slot.name, slot.summary));
        if (slot.problem) warn({slot.problem->message});
    }
    if (as_json) {
        print_json(Node::object({{"folder", utf8_of(slots.folder())}, {"slots", entries}}));
    } else {
        print(counted(found->size(), "slot") + " in " + utf8_of(slots.folder()));
        table.print();
    }
    return exit_done;
}

/// Unlike `Slots::create`, this derives the chapters of rules that are not compiled.
Status create(const Slots& slots, const std::string& name, const Arguments& arguments) {
    if (!arguments.has("--rules")) return usage("a new slot needs --rules");
    const auto folder = slots.path(name);
    if (!folder) return folder.error();
    const auto report =
        Adopter(Rules::load(arguments.path("--rules")), {.store = chosen_store(arguments)}).create(utf8_of(*folder));
    if (!report) return report.error();
    warn(report->warnings);
    return {};
}

Status change(const Slots& slots, const std::string& verb, const Arguments& arguments) {
    const std::vector<std::string>& names = arguments.list("NAME");
    if (verb == "create" && names.size() == 1) return create(slots, names[0], arguments);
    if (verb == "copy" && names.size() == 2) return slots.copy(names[0], names[1], chosen_store(arguments));
    if (verb == "delete" && names.size() == 1) return slots.remove(names[0]);
    return usage("expected `list`, `create NAME`, `copy FROM TO` or `delete NAME`");
}

int run_slots(const Arguments& arguments) {
    const auto slots = chosen_slots(arguments);
    if (!slots) return fail(slots.error());
    const std::string verb = arguments.has("ACTION") ? arguments.text("ACTION") : "list";
    if (verb == "list" && !arguments.has("NAME")) return list(*slots, arguments.json());
    if (const Status done = change(*slots, verb, arguments); !done) return fail(done.error());

    const std::string name = arguments.text("NAME");
    const std::string path = utf8_of(slots->folder() / utf8_path(name));
    if (arguments.json()) {
        print_json(Node::object({{"name", name}, {"path", path}}));
    } else {
        print((verb == "delete" ? "deleted " : "created ") + path);
    }
    return exit_done;
}

const Registration slots_command({
    "slots",
    Topic::safekeeping,
    "List, create, copy or delete a game's save slots",
    {{"ACTION", "list (the default), create, copy or delete"},
     {"NAME", "The slot; for copy, the old and the new one", Parameter::Form::several},
     {"--game", "A game's id: its slots are in the usual data folder"},
     {"--rules", "The game's rules: they give its id, and are needed to create a slot", Parameter::Form::path},
     {"--dir", "Another folder of slots", Parameter::Form::path},
     store_option()},
    {"slots --game orchard", "slots create 'Second try' --rules rules.toml", "slots copy main backup --dir saves",
     "slots delete backup --dir saves"},
    run_slots,
});

}  // namespace
}  // namespace waymark::cli
