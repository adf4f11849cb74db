#include "tools/replay/checks.hpp"

#include <algorithm>

#include "projections/rules/refs.hpp"
#include "store/debugger/closest_moment.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

bool are_plain(const Conditions& conditions) {
    return std::ranges::all_of(
        conditions, [](const Condition& one) { return is_list(one) ? are_plain(one.parts) : one.is_plain(); });
}

}  // namespace

Checks::Checks(const Survey& survey) : survey_(survey), ways_(survey.things.size()) {
    const std::vector<Catalog>& versions = survey.versions;
    Known known;
    for (std::size_t i = 0; i < versions.size(); ++i) {
        add_version(versions[i], i + 1 < versions.size() ? versions[i + 1].adopted_at - 1 : survey.end.seq, known);
    }
}

void Checks::add_version(const Catalog& version, Seq last, Known& known) {
    State state{version};
    state.fit_to_rules();
    // A family can have any number of members, but there are ways only to those that the rules name.
    std::vector<bool> named(ways_.size());
    RuleSet rules = *version.rules;
    visit_all_refs(rules, [&](Kind kind, const Ref& ref) {
        if (ref.ordinal != no_ordinal) named[survey_.number(kind, ref.ordinal)] = true;
    });

    for (std::size_t number = 0; number < ways_.size(); ++number) {
        Ways now{version.adopted_at};
        for (UnlockPath& path :
             named[number] ? unlock_paths(state, survey_.things[number]) : std::vector<UnlockPath>{}) {
            Way& way = now.ways.emplace_back(Way{path.sentence, check_for(state, path, known)});
            const Kind kind = path.section == "goal" ? Kind::goal : Kind::recipe;
            if (path.section == name_of(kind)) way.via = survey_.number(kind, state.names[kind].find(path.id));
            if (way.via == number) way.via.reset();
            Check& check = checks_[way.check];
            check.to = last;
            check.things.push_back(number);
        }
        std::vector<Ways>& all = ways_[number];
        if (all.empty() ? !now.ways.empty() : all.back().ways != now.ways) all.push_back(std::move(now));
    }
    std::erase_if(known, [&](const auto& entry) { return checks_[entry.second].to != last; });
}

std::size_t Checks::check_for(const State& state, UnlockPath& path, Known& known) {
    const bool is_plain = are_plain(path.conditions);
    const std::string key = std::string(path.section) + in_quotes(path.id) +
                            (is_plain ? "" : std::to_string(state.adopted_at)) +
                            to_json(checklist(state, path.conditions).json);
    const auto [entry, is_new] = known.try_emplace(key, checks_.size());
    if (is_new) {
        checks_.push_back({.conditions = std::move(path.conditions),
                           .goal = path.goal,
                           .from = state.adopted_at,
                           .afterwards = path.section == "item",
                           .is_plain = is_plain});
    }
    return entry->second;
}

std::optional<std::size_t> Checks::of_goal(std::size_t thing, Seq seq) const {
    const std::vector<Ways>& all = ways_[thing];
    const auto later = std::ranges::upper_bound(all, seq, {}, &Ways::from);
    if (later == all.begin() || std::prev(later)->ways.empty()) return std::nullopt;
    return std::prev(later)->ways.front().check;
}

void Checks::add_ways(std::size_t thing, Node& account) const {
    Node rules = Node::array();
    for (const Ways& version : ways_[thing]) {
        Node ways = Node::array();
        for (const Way& way : version.ways) {
            Node node = Node::object({{"sentence", way.sentence}, {"check", way.check}});
            if (way.via) node.add("via", *way.via);
            if (checks_[way.check].afterwards && survey_.things[thing].kind == Kind::item) node.add("afterwards", true);
            ways.push(std::move(node));
        }
        rules.push(Node::object({{"from", version.from}, {"ways", ways}}));
    }
    if (!rules.children.empty()) account.add("rules", std::move(rules));
}

}  // namespace waymark::replay
