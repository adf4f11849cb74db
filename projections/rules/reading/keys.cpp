#include "projections/rules/reading/keys.hpp"

#include "projections/rules/refs.hpp"
#include "projections/rules/verbs.hpp"

namespace waymark::detail {

namespace {

using Holds = TableInfo::Holds;

std::vector<TableInfo> with_common_keys(std::vector<TableInfo> tables) {
    for (TableInfo& table : tables) {
        if (table.holds != Holds::entries) continue;
        table.keys.insert(table.keys.begin(), {{"id", "id", "", table.name != "route"},
                                               {"name", "name"},
                                               {"was", "was"},
                                               {"data", "data"},
                                               {"data_json", "data_json"}});
    }
    return tables;
}

Keys keys_of_form(std::string_view key) {
    const std::vector<Measure> choices = measures_with_key(key);
    Keys keys{std::string(key)};
    if (choices.front() == Measure::lying) keys.emplace_back("in");
    for (const std::string_view synonym : info_of(choices.front()).synonyms) {
        if (!synonym.empty()) keys.emplace_back(synonym);
    }
    if (choices.size() > 1) keys.emplace_back("measure");
    if (std::ranges::any_of(choices, [](Measure one) { return info_of(one).count_set.has_value(); }))
        keys.emplace_back("since");
    if (is_quantity(choices.front())) keys.insert(keys.end(), comparison_names.begin(), comparison_names.end());
    return keys;
}

}  // namespace

const std::vector<TableInfo>& rules_tables() {
    static const std::vector<TableInfo> tables = with_common_keys({
        {"game",
         Holds::one,
         "Which game this is.",
         {{"id", "id", "Never change it: a save refuses rules with another id.", true},
          {"version", "version", "Compared number by number. A save refuses a lower one."},
          {"win", "id", "The goal that ends the game."},
          {"derive_chapters", "boolean", "Left out: chapters are derived if the win is the only written one."},
          {"summary", "ids", "What a list of slots shows of each save, such as \"currency:gold\" and \"value:level\"."},
          {"name", "text", "A title for readers of this file."}}},
        {"world",
         Holds::one,
         "How a game with places begins.",
         {{"start", "id", "Where a new player is."},
          {"carrying", "counts", "The items a new player holds."},
          {"capacity", "count", "The most items that can be carried, not counting installed ones."},
          {"skill", "id", "The knowledge that travel inside a region teaches."}}},
        {"currency",
         Holds::entries,
         "Something earned and spent.",
         {{"start", "signed_amount", "A new player's balance. It does not count as earned."},
          {"debt", "false_by_default", "Whether it may go below zero."},
          {"max", "bound", "Rates, earn and accrue stop here: an amount, or a quantity such as { stat = \"barn\" }."},
          {"finite", "false_by_default", "Whether only its start, recipes and goals provide it."},
          {"rewind", "rewind"}}},
        {"generator",
         Holds::entries,
         "Something bought in numbers.",
         {{"starts_unlocked", "true_by_default", "Whether a new player has it unlocked."},
          {"starts_available", "true_by_default", "Whether a new player is offered it."}}},
        {"flag",
         Holds::entries,
         "A switch. An id that ends in * declares every id with that prefix.",
         {{"rewind", "rewind"}, {"shared", "shared"}}},
        {"knowledge",
         Holds::entries,
         "Something to know. An id that ends in * declares every id with that prefix.",
         {{"steps", "steps", "Instructions that a hint can show, and the ghost carries out."},
          {"rewind", "rewind"},
          {"shared", "shared"}}},
        {"stat",
         Holds::entries,
         "A number that the game reports and cannot spend. An id that ends in * declares every id with that prefix.",
         {{"combine", "combine", "How a note joins the stat."}, {"rewind", "rewind"}, {"shared", "shared"}}},
        {"value",
         Holds::entries,
         "One of the game's own values, which needs an entry only to be renamed or to survive rewinds. An id that ends "
         "in * stands for every key with that prefix.",
         {{"rewind", "rewind"}}},
        {"goal",
         Holds::entries,
         "Completes the moment all its conditions hold together.",
         {{"requires", "conditions"},
          {"unlocks", "unlocks"},
          {"chapter", "boolean", "Left out: a chapter if every way to the win completes it."},
          {"derived", "false_by_default", "Written by waymark compile, on the chapters that it derives."},
          {"keep", "false_by_default", "Whether a completion survives any later change of the rules."},
          {"on", "on"},
          {"gives", "amounts", "Currencies that it pays."},
          {"description", "text", "What to tell players about it."},
          {"icon", "text", "The game's own name for a picture, such as a path."},
          {"hidden", "false_by_default", "Whether the game should keep it from players until it is completed."},
          {"rewind", "rewind"},
          {"shared", "shared"}}},
        {"reset",
         Holds::entries,
         "Prestige.",
         {{"currencies", "ids", "Their balance returns to its start. Ids, or prefixes that end in *."},
          {"generators", "ids", "None of them is owned any more. Ids, or prefixes that end in *."},
          {"goals", "ids", "They reopen, and what only they unlocked locks again. Ids, or prefixes that end in *."},
          {"requires", "conditions", "It is refused until these hold."},
          {"includes", "ids", "Resets whose lists it clears too."},
          {"flags", "ids", "Are cleared. Ids, or prefixes that end in *."},
          {"knowledge", "ids", "Is forgotten. Ids, or prefixes that end in *."},
          {"stats", "ids", "Are cleared. Ids, or prefixes that end in *."},
          {"values", "ids", "Are removed. Ids, or prefixes that end in *."},
          {"recipes", "ids", "Can be used again. Ids, or prefixes that end in *."},
          {"world", "false_by_default", "Puts the place, the visits and every item as in a new game."}}},
        {"item",
         Holds::entries,
         "Something to carry.",
         {{"installable", "false_by_default", "Whether one copy can be installed."},
          {"slot", "id", "Items of one slot cannot be installed together."},
          {"requires", "conditions", "To install it."},
          {"skill", "id", "The knowledge that installing it teaches."}}},
        {"place",
         Holds::entries,
         "Somewhere to be.",
         {{"region", "id", "Places of one region are one step apart."},
          {"area", "id", "Groups places on the map."},
          {"requires", "conditions", "To enter."},
          {"items", "counts", "What lies here at first."},
          {"storage", "false_by_default", "Whether items can be dropped here."}}},
        {"route",
         Holds::entries,
         "A way between two places.",
         {{"from", "id", "", true},
          {"to", "id", "", true},
          {"one_way", "false_by_default", "Whether there is no way back along it."},
          {"fatal", "false_by_default", "Whether a softlock that it causes is intended."},
          {"requires", "conditions", "To travel it."},
          {"skill", "id", "The knowledge that travelling it teaches."}}},
        {"recipe",
         Holds::entries,
         "An exchange of items and currencies.",
         {{"at", "ids", "Where it can be used. Left out: anywhere."},
          {"takes", "amounts", "Items and currencies used up."},
          {"gives", "amounts", "Items and currencies gained."},
          {"unlocks", "unlocks"},
          {"locks", "unlocks", "What is cleared, after `unlocks`."},
          {"requires", "conditions", "To use it."},
          {"once", "false_by_default", "Whether it can be used only one time."},
          {"fatal", "false_by_default", "Whether a softlock that it causes is intended."},
          {"skill", "id", "The knowledge that using it teaches."}}},
        {"condition",
         Holds::entries,
         "A name for conditions that many entries share.",
         {{"requires", "some_conditions", "", true}}},
        {"unlocks",
         Holds::part,
         "What is granted.",
         {{"generators", "ids", "Become unlocked and available."},
          {"flags", "ids", "Are set."},
          {"knowledge", "ids", "Is learned."}}},
        {"step",
         Holds::part,
         "One step of a skill.",
         {{"id", "id", "What the game knows it by.", true},
          {"text", "text", "May hold {place}, {from}, {item}, {count} and {recipe}."},
          {"duration", "duration", "How long the ghost takes over it."},
          {"each", "each", "Repeats it for each item that the move takes, gives or requires."}}},
        {"compiled",
         Holds::one,
         "Written by waymark compile; do not edit.",
         {{"chapters", "ids", "", true}, {"fingerprint", "text", "", true}}},
    });
    return tables;
}

const std::map<std::string, Keys, std::less<>>& table_keys() {
    static const auto all = [] {
        std::map<std::string, Keys, std::less<>> keys;
        for (const TableInfo& table : rules_tables()) {
            if (table.holds != Holds::part) keys["file"].emplace_back(table.name);
            for (const KeyInfo& key : table.keys) keys[std::string(table.name)].emplace_back(key.name);
        }
        keys["file"].emplace_back("$schema");
        return keys;
    }();
    return all;
}

std::vector<Measure> measures_with_key(std::string_view key) {
    std::vector<Measure> found;
    for (const MeasureInfo& row : measure_table) {
        if (row.key == key) found.push_back(row.measure);
    }
    return found;
}

const std::vector<Keys>& condition_keys() {
    static const auto all = [] {
        std::vector<Keys> forms;
        for (const MeasureInfo& row : measure_table) {
            if (!row.description.empty()) forms.push_back(keys_of_form(row.key));
        }
        forms.push_back({"condition"});
        // These keys turn up in other forms, by right or by mistake, so they tell a form only where no other does.
        std::ranges::stable_partition(forms,
                                      [](const Keys& keys) { return keys[0] != "value" && keys[0] != "measure"; });
        return forms;
    }();
    return all;
}

std::string_view usual_bound_key(Measure measure) {
    const MeasureInfo& row = info_of(measure);
    const bool has_its_own = row.format == 1 || has_trait(measure, MeasureInfo::one_by_default);
    return has_its_own && !row.synonyms.front().empty() ? row.synonyms.front() : "at_least";
}

std::string_view subject_key(Verb verb) { return verb == Verb::rewind ? "name" : info_of(verb).subject; }

std::string list_key(Kind kind) { return std::string(name_of(kind)) + (kind == Kind::knowledge ? "" : "s"); }

}  // namespace waymark::detail
