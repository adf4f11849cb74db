#include "projections/rules/reading/keys.hpp"

namespace waymark::detail {

const std::map<std::string, Keys, std::less<>>& table_keys() {
    static const std::map<std::string, Keys, std::less<>> keys{
        {"file",
         {"game", "world", "currency", "generator", "flag", "knowledge", "goal", "reset", "item", "place", "route",
          "recipe", "compiled", "$schema"}},
        {"game", {"id", "version", "win", "name"}},
        {"world", {"start", "carrying", "capacity", "skill"}},
        {"currency", {"id", "name", "was", "start"}},
        {"generator", {"id", "name", "was", "starts_unlocked", "starts_available"}},
        {"flag", {"id", "name", "was"}},
        {"knowledge", {"id", "name", "was", "steps"}},
        {"goal", {"id", "name", "was", "requires", "unlocks", "chapter", "keep"}},
        {"reset", {"id", "name", "was", "currencies", "generators", "goals"}},
        {"item", {"id", "name", "was", "installable", "slot", "requires", "skill"}},
        {"place", {"id", "name", "was", "region", "requires", "items", "storage"}},
        {"route", {"id", "name", "was", "from", "to", "one_way", "requires", "skill"}},
        {"recipe", {"id", "name", "was", "at", "takes", "gives", "unlocks", "requires", "once", "skill"}},
        {"unlocks", {"generators", "flags", "knowledge"}},
        {"compiled", {"chapters", "fingerprint"}},
    };
    return keys;
}

const std::vector<Keys>& condition_keys() {
    static const std::vector<Keys> keys{
        Keys{"currency", "amount", "measure"},
        Keys{"generator", "owned"},
        Keys{"flag"},
        Keys{"knows"},
        Keys{"goal"},
        Keys{"has", "count"},
        Keys{"installed"},
        Keys{"at"},
        Keys{"visited"},
        Keys{"value", "at_least"},
        Keys{"any"},
        Keys{"all"},
    };
    return keys;
}

}  // namespace waymark::detail
