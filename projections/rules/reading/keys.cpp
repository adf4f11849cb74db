#include "projections/rules/reading/keys.hpp"

#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

Keys entry_keys(Keys own) {
    own.insert(own.begin(), {"id", "name", "was", "data", "data_json"});
    return own;
}

Keys with_bounds(Keys keys) {
    keys.insert(keys.end(), {"at_least", "above", "at_most", "below", "exactly"});
    return keys;
}

}  // namespace

const std::map<std::string, Keys, std::less<>>& table_keys() {
    static const std::map<std::string, Keys, std::less<>> keys{
        {"file",
         {"game", "world", "currency", "generator", "flag", "knowledge", "goal", "reset", "item", "place", "route",
          "recipe", "stat", "condition", "compiled", "$schema"}},
        {"game", {"id", "version", "win", "name"}},
        {"world", {"start", "carrying", "capacity", "skill"}},
        {"currency", entry_keys({"start", "debt", "rewind"})},
        {"generator", entry_keys({"starts_unlocked", "starts_available"})},
        {"flag", entry_keys({"rewind"})},
        {"knowledge", entry_keys({"steps", "rewind"})},
        {"stat", entry_keys({"combine", "rewind"})},
        {"goal", entry_keys({"requires", "unlocks", "chapter", "keep", "on", "gives", "rewind"})},
        {"reset", entry_keys({"currencies", "generators", "goals", "requires", "includes", "flags", "knowledge",
                              "stats", "values", "recipes", "world"})},
        {"item", entry_keys({"installable", "slot", "requires", "skill"})},
        {"place", entry_keys({"region", "area", "requires", "items", "storage"})},
        {"route", entry_keys({"from", "to", "one_way", "fatal", "requires", "skill"})},
        {"recipe", entry_keys({"at", "takes", "gives", "unlocks", "locks", "requires", "once", "fatal", "skill"})},
        {"condition", entry_keys({"requires"})},
        {"unlocks", {"generators", "flags", "knowledge"}},
        {"compiled", {"chapters", "fingerprint"}},
    };
    return keys;
}

const std::vector<Keys>& condition_keys() {
    static const std::vector<Keys> keys{
        with_bounds({"currency", "amount", "measure", "since"}),
        with_bounds({"generator", "owned", "measure", "since"}),
        Keys{"flag"},
        Keys{"knows"},
        Keys{"goal"},
        with_bounds({"has", "count"}),
        Keys{"installed"},
        Keys{"at"},
        Keys{"visited"},
        with_bounds({"value"}),
        Keys{"any"},
        Keys{"all"},
        with_bounds({"stat", "amount", "count", "since"}),
        with_bounds({"resets", "amount", "count", "since"}),
        with_bounds({"flags", "amount", "count"}),
        with_bounds({"lying", "in", "count"}),
        with_bounds({"of", "amount", "count"}),
        with_bounds({"sum", "amount", "count", "owned"}),
        Keys{"not"},
        Keys{"condition"},
        with_bounds({"measure", "amount", "since"}),
    };
    return keys;
}

std::string_view subject_key(Verb verb) {
    if (verb == Verb::checkpoint || verb == Verb::rewind) return "name";
    const auto kind = kind_acted_on(verb);
    return kind == Kind::value ? "key" : kind ? name_of(*kind) : "";
}

std::string list_key(Kind kind) { return std::string(name_of(kind)) + (kind == Kind::knowledge ? "" : "s"); }

}  // namespace waymark::detail
