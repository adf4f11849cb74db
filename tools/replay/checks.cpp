#include "tools/replay/checks.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "tools/replay/lines.hpp"

namespace waymark::replay {

using namespace detail;

Checks::Checks(const Survey& survey) : survey_(survey), ways_(survey.things.size()) {
    Known known;
    for (const State& version : survey.versions) add_version(version, known);
}

void Checks::add_version(const State& version, Known& known) {
    versions_.emplace_back();
    // A family can have any number of members, but there are ways only to those that the rules name.
    std::vector<bool> named(ways_.size());
    RuleSet rules = *version.rules;
    visit_all_refs(rules, [&](Kind kind, const Ref& ref) {
        if (ref.ordinal != no_ordinal) named[survey_.number(kind, ref.ordinal)] = true;
    });

    for (std::size_t number = 0; number < ways_.size(); ++number) {
        Ways now{version.adopted_at};
        const auto paths = named[number] ? unlock_paths(version, survey_.things[number]) : std::vector<UnlockPath>{};
        for (const UnlockPath& path : paths) {
            Way& way = now.ways.emplace_back(Way{path.sentence, check_for(path, known)});
            const Kind kind = path.section == "goal" ? Kind::goal : Kind::recipe;
            if (path.section == name_of(kind)) way.via = survey_.number(kind, version.names[kind].find(path.id));
            if (way.via == number) way.via.reset();
            std::vector<std::size_t>& things = checks_[way.check].things;
            if (std::ranges::count(things, number) == 0) things.push_back(number);
        }
        std::vector<Ways>& all = ways_[number];
        if (all.empty() ? !now.ways.empty() : all.back().ways != now.ways) all.push_back(std::move(now));
    }
    std::erase_if(known, [&](const auto& entry) { return !versions_.back().contains(entry.second); });
}

std::size_t Checks::check_for(const UnlockPath& path, Known& known) {
    std::string key = std::string(path.section) + in_quotes(path.id);
    if (path.trigger != nullptr) key += trigger_text(*path.trigger);
    for (const Line& line : lines_of(path.conditions))
        key += std::to_string(line.depth) + in_quotes(condition_text(*line.condition));
    const auto [entry, is_new] = known.try_emplace(key, checks_.size());
    if (is_new) checks_.push_back({.goal = path.goal, .afterwards = path.section == "item"});
    Check& check = checks_[entry->second];
    check.version = versions_.size() - 1;
    check.conditions = versions_.back()[entry->second] = path.conditions;
    check.trigger = path.trigger;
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

std::string list_heading(std::string_view measure, const std::string& name) {
    return (name.empty() ? "" : "condition " + name + ": ") + std::string(measure) + " of";
}

bool is_all_met(const Node& checklist) {
    return std::ranges::all_of(checklist.children, [](const Node& line) { return line["met"].is_true(); });
}

}  // namespace waymark::replay
