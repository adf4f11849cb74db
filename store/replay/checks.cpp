#include "store/replay/checks.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "store/debugger/closest_moments.hpp"

namespace waymark::replay {

using namespace detail;

Checks::Checks(const Survey& survey) : survey_(survey) {
    Known known;
    for (const Version& version : survey.versions) add_version(version, known);
}

void Checks::add_version(const Version& version, Known& known) {
    versions_.emplace_back();
    std::map<std::size_t, std::vector<Way>> now;
    for (const UnlockPath& path : unlock_paths(*version.rules)) {
        const std::size_t number = survey_.number(path.kind, path.ordinal);
        Way& way = now[number].emplace_back(Way{path.sentence, check_for(path, known)});
        const Kind kind = path.section == "goal" ? Kind::goal : Kind::recipe;
        if (path.section == name_of(kind)) way.via = survey_.number(kind, version.names[kind].find(path.id));
        if (way.via == number) way.via.reset();
        std::vector<std::size_t>& things = checks_[way.check].things;
        if (std::ranges::count(things, number) == 0) things.push_back(number);
        ways_.try_emplace(number);
    }
    for (auto& [number, all] : ways_) {
        if (all.empty() || all.back().ways != now[number]) all.push_back({version.from, std::move(now[number])});
    }
    std::erase_if(known, [&](const auto& entry) { return checks_[entry.second].version + 1 != versions_.size(); });
}

std::size_t Checks::check_for(const UnlockPath& path, Known& known) {
    std::string key = std::string(path.section) + in_quotes(path.id) + std::to_string(path.goal);
    if (path.trigger != nullptr) key += trigger_text(*path.trigger);
    for (const Condition& condition : path.conditions) key += key_of(condition);
    const std::size_t version = versions_.size() - 1;
    const auto [entry, is_new] = known.try_emplace(std::move(key), checks_.size());
    if (is_new) {
        const auto trigger = path.trigger != nullptr ? std::optional(*path.trigger) : std::nullopt;
        checks_.push_back({version, version, path.conditions, trigger, path.goal, {}, path.section == "item"});
    }
    if (std::exchange(checks_[entry->second].version, version) != version || is_new)
        versions_.back().push_back(entry->second);
    return entry->second;
}

std::optional<std::size_t> Checks::of_goal(Ordinal goal, Seq seq) const {
    const auto found = ways_.find(survey_.number(Kind::goal, goal));
    if (found == ways_.end()) return std::nullopt;
    const auto later = std::ranges::upper_bound(found->second, seq, {}, &Ways::from);
    if (later == found->second.begin() || std::prev(later)->ways.empty()) return std::nullopt;
    return std::prev(later)->ways.front().check;
}

void Checks::add_ways(std::size_t thing, Node& account) const {
    const auto found = ways_.find(thing);
    if (found == ways_.end()) return;
    Node rules = Node::array();
    for (const Ways& version : found->second) {
        Node ways = Node::array();
        for (const Way& way : version.ways) {
            Node node = Node::object({{"sentence", way.sentence}, {"check", way.check}});
            if (way.via) node.add("via", *way.via);
            if (checks_[way.check].afterwards && survey_.things[thing].kind == Kind::item) node.add("afterwards", true);
            ways.push(std::move(node));
        }
        rules.push(Node::object({{"from", version.from}, {"ways", ways}}));
    }
    account.add("rules", std::move(rules));
}

void bind_families(Conditions& conditions, const BoundRules& rules) {
    const auto bind = [&](Kind kind, Ref& family) { family.ordinal = rules.family_prefixes(kind).find(family.id); };
    visit_refs(conditions, {[](Kind, Ref&) {}, bind});
}

}  // namespace waymark::replay
