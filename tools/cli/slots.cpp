#include <waymark/slots.hpp>

#include "store/platform/disk.hpp"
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

std::string fields_text(const SaveSummary& summary) {
    std::string text;
    for (const SummaryField& field : summary.fields) {
        if (!field.text.empty()) text += (text.empty() ? "" : ", ") + field.key + " = " + field.text;
    }
    return text;
}

/// Of slots or of deleted ones.
template <class Slot>
int list(const Slots& slots, const Result<std::vector<Slot>>& found, bool as_json) {
    constexpr bool in_bin = std::is_same_v<Slot, DeletedSlot>;
    if (!found) return fail(found.error());
    const bool has_fields = std::ranges::any_of(*found, [](const Slot& slot) { return !slot.summary.fields.empty(); });
    std::vector<std::string> heading = summary_heading(in_bin ? "id" : "slot");
    if (has_fields) heading.emplace_back("fields");
    Table table(std::move(heading));
    Node entries = Node::array();
    for (const Slot& slot : *found) {
        Node entry = Node::object({{"name", slot.name}});
        std::string label = slot.name;
        if constexpr (in_bin) {
            entry.add("id", label = slot.id);
            entry.add("deleted_at", slot.deleted_at);
        } else {
            entry.add("path", utf8_of(slots.folder() / utf8_path(slot.name)));
        }
        entry.add("summary", slot.problem ? Node() : report_of(slot.summary));
        entry.add("problem", slot.problem ? Node(slot.problem->message) : Node());
        entry.add("picture", slot.picture.empty() ? Node() : Node(utf8_of(slot.picture)));
        entries.push(std::move(entry));
        auto row = slot.problem ? std::vector<std::string>{label, "(unreadable)"} : summary_row(label, slot.summary);
        if (has_fields) row.push_back(fields_text(slot.summary));
        table.add(std::move(row));
        if (slot.problem) warn({slot.problem->message});
    }
    if (as_json) {
        print_json(Node::object({{"folder", utf8_of(slots.folder())}, {"slots", entries}}));
    } else {
        print(counted(found->size(), "slot") + (in_bin ? " in the bin of " : " in ") + utf8_of(slots.folder()));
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

Status set_picture(const Slots& slots, const std::string& name, const std::string& file) {
    const auto bytes = detail::guarded([&] {
        return detail::system_disk().open(utf8_path(file), detail::Access::read)->read(0, most_picture_bytes + 1);
    });
    return bytes ? slots.set_picture(name, *bytes) : bytes.error();
}

/// What was done, before the slot's path.
Result<std::string> change(const Slots& slots, const std::string& verb, const Arguments& arguments) {
    const auto saying = [](const Status& done, const char* words) {
        return done ? Result<std::string>(words) : done.error();
    };
    const std::vector<std::string>& names = arguments.list("NAME");
    const bool one = names.size() == 1;
    const bool two = names.size() == 2;
    if (verb == "create" && one) return saying(create(slots, names[0], arguments), "created");
    if (verb == "copy" && two) return saying(slots.copy(names[0], names[1], chosen_store(arguments)), "created");
    if (verb == "rename" && two) return saying(slots.rename(names[0], names[1]), "renamed to");
    if (verb == "delete" && one && arguments.has("--forever"))
        return saying(slots.remove(names[0], Deletion::forever), "deleted for ever");
    if (verb == "delete" && one) return saying(slots.remove(names[0]), "moved to the bin");
    if (verb == "restore" && (one || two)) return saying(slots.restore(names[0], two ? names[1] : ""), "restored");
    if (verb == "picture" && two) return saying(set_picture(slots, names[0], names[1]), "set the picture of");
    if (verb == "empty-bin" && names.empty()) return saying(slots.empty_bin(), "emptied the bin of");
    return usage(
        "expected `list`, `create NAME`, `copy FROM TO`, `rename FROM TO`, `picture NAME FILE`, `delete NAME`, `bin`, "
        "`restore NAME [NEW NAME]` or `empty-bin`");
}

int run_slots(const Arguments& arguments) {
    const auto slots = chosen_slots(arguments);
    if (!slots) return fail(slots.error());
    const std::string verb = arguments.has("ACTION") ? arguments.text("ACTION") : "list";
    if (verb != "delete" && arguments.has("--forever")) return fail(usage("--forever is only for `delete`"));
    if (verb == "list" && !arguments.has("NAME")) return list(*slots, slots->list(), arguments.json());
    if (verb == "bin" && !arguments.has("NAME")) return list(*slots, slots->deleted(), arguments.json());
    const auto done = change(*slots, verb, arguments);
    if (!done) return fail(done.error());

    const std::vector<std::string>& names = arguments.list("NAME");
    const std::string given = names.empty() ? "" : verb == "picture" ? names.front() : names.back();
    const std::string name = verb == "restore" ? given.substr(0, given.find('/')) : given;
    const std::string path = utf8_of(name.empty() ? slots->folder() : slots->folder() / utf8_path(name));
    if (arguments.json()) {
        print_json(Node::object({{"name", name}, {"path", path}}));
    } else {
        print(*done + (verb == "delete" ? ": " : " ") + path);
    }
    return exit_done;
}

const Registration slots_command({
    "slots",
    Topic::safekeeping,
    "List, create, copy, rename, delete or restore a game's save slots",
    {{"ACTION", "list (the default), create, copy, rename, picture, delete, bin, restore or empty-bin"},
     {"NAME", "The slot, then its new name or the file of its picture", Parameter::Form::several},
     {"--game", "A game's id: its slots are in the usual data folder"},
     {"--rules", "The game's rules: they give its id, and are needed to create a slot", Parameter::Form::path},
     {"--dir", "Another folder of slots", Parameter::Form::path},
     {"--forever", "Delete the slot for good, instead of moving it to the bin", Parameter::Form::flag},
     store_option()},
    {"slots --game orchard", "slots create 'Second try' --rules rules.toml", "slots copy main backup --dir saves",
     "slots delete backup --dir saves", "slots restore backup --dir saves"},
    run_slots,
});

}  // namespace
}  // namespace waymark::cli
