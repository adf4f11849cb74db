#include "projections/journey/cursor/differences.hpp"

#include <algorithm>
#include <set>

namespace waymark::detail::journey {

namespace {

/// A save that has met new rules has longer lists.
template <class List>
auto entry_of(const List& list, Ordinal ordinal) {
    return ordinal < list.size() ? list[ordinal] : typename List::value_type{};
}

std::string place_in(const State& state) {
    return state.place == no_ordinal ? std::string() : state.names[Kind::place][state.place];
}

}  // namespace

StateDifferences world_differences(const State& expected, const State& found) {
    StateDifferences differences;
    if (expected.place != found.place) differences.push_back({"place", place_in(expected), place_in(found)});
    const auto compare = [&](const std::string& what, Kind kind, const auto& wanted, const auto& had) {
        for (Ordinal ordinal = 0; ordinal < had.size(); ++ordinal) {
            if (entry_of(wanted, ordinal) == had[ordinal]) continue;
            differences.push_back({what + found.names[kind][ordinal], std::to_string(entry_of(wanted, ordinal)),
                                   std::to_string(had[ordinal])});
        }
    };
    compare("carried:", Kind::item, expected.carried, found.carried);
    compare("installed:", Kind::item, expected.installed, found.installed);
    compare("used:", Kind::recipe, expected.used, found.used);

    std::set<std::pair<Ordinal, Ordinal>> piles;
    for (const State* state : {&expected, &found}) {
        for (const auto& [where, pile] : state->piles) {
            const auto [place, item] = where;
            if (place == no_ordinal || expected.lying(place, item) == found.lying(place, item)) continue;
            if (!piles.insert(where).second) continue;
            differences.push_back({"lying:" + state->names[Kind::place][place] + ":" + state->names[Kind::item][item],
                                   std::to_string(expected.lying(place, item)),
                                   std::to_string(found.lying(place, item))});
        }
    }
    return differences;
}

StateDifferences missing_effects(const State& before, const State& after, const State& found) {
    const auto among = [](const StateDifferences& list, const StateDifference& one) {
        return std::ranges::count(list, one.what, &StateDifference::what) > 0;
    };
    const StateDifferences promised = world_differences(before, after);
    const StateDifferences changed = world_differences(before, found);
    StateDifferences missing = world_differences(after, found);
    std::erase_if(missing, [&](const StateDifference& one) {
        return !among(promised, one) || (among(changed, one) && one.what != "place");
    });

    const auto compare = [&](Kind kind, Marks Progress::* marks) {
        for (Ordinal ordinal = 0; ordinal < (before.*marks).size(); ++ordinal) {
            const std::uint8_t wanted = (after.*marks)[ordinal];
            if (wanted == (before.*marks)[ordinal] || wanted == entry_of(found.*marks, ordinal)) continue;
            missing.push_back({std::string(name_of(kind)) + ":" + before.names[kind][ordinal], std::to_string(wanted),
                               std::to_string(1 - wanted)});
        }
    };
    compare(Kind::flag, &Progress::flags);
    compare(Kind::knowledge, &Progress::knowledge);
    for (Ordinal ordinal = 0; ordinal < std::min(before.currencies.size(), found.currencies.size()); ++ordinal) {
        for (const auto& [what, total] : {std::pair{"earned:", &Currency::earned}, {"spent:", &Currency::spent}}) {
            const Amount wanted = after.currency(ordinal).*total;
            const Amount had = found.currency(ordinal).*total;
            if (wanted > before.currency(ordinal).*total && had < wanted)
                missing.push_back({what + before.names[Kind::currency][ordinal], wanted.to_string(), had.to_string()});
        }
    }
    return missing;
}

}  // namespace waymark::detail::journey
