#include "migrate/kept_definitions.hpp"

#include <algorithm>
#include <set>

#include "projections/rules/refs.hpp"

namespace waymark::detail {
namespace {

RuleSet renamed_rules(const State& save, const std::vector<Naming>& renames) {
    Names names = save.names;
    for (const Naming& rename : renames) names[rename.kind].assign(rename.slot, rename.id);
    RuleSet rules = static_cast<const RuleSet&>(*save.rules);
    visit_all_refs(rules, [&](Kind kind, Ref& ref) { ref.id = names[kind][ref.slot]; });
    return rules;
}

/// What tells entries of a section apart. A route without an id is known by its ends.
std::string identity(const Entry& entry) { return entry.self.id; }
std::string identity(const RouteRule& route) {
    return route.self.id.empty() ? '\0' + route.from.id + '\0' + route.to.id : route.self.id;
}

bool may_be(const SkippedEntry& skipped, const Entry& entry) {
    return skipped.id.empty() || skipped.id == entry.self.id ||
           (entry.is_family() && std::ranges::count(skipped.was, entry.self.id) > 0);
}
bool may_be(const SkippedEntry& skipped, const RouteRule& route) {
    if (!skipped.id.empty() && !route.self.id.empty()) return skipped.id == route.self.id;
    // The mistake may be in either end.
    return skipped.from.empty() || skipped.to.empty() || skipped.from == route.from.id || skipped.to == route.to.id;
}

template <class Rule>
void keep_section(std::string_view section, const std::vector<SkippedEntry>& all_skipped,
                  const std::vector<Rule>& saved, std::vector<Rule>& valid) {
    std::multiset<std::string> defined;
    for (const Rule& rule : valid) defined.insert(identity(rule));
    std::vector<const Rule*> absent;
    for (const Rule& rule : saved) {
        if (defined.extract(identity(rule)).empty()) absent.push_back(&rule);
    }

    std::size_t kept = 0;
    for (const SkippedEntry& skipped : all_skipped) {
        if (skipped.section != section) continue;
        for (const Rule*& rule : absent) {
            if (rule == nullptr || !may_be(skipped, *rule)) continue;
            const auto position = static_cast<std::ptrdiff_t>(std::min(skipped.position + kept++, valid.size()));
            Rule& copy = *valid.insert(valid.begin() + position, *std::exchange(rule, nullptr));
            if (copy.is_family() && skipped.id.ends_with('*')) copy.self.id = skipped.id;
        }
    }
}

}  // namespace

void keep_definitions(RuleSet& rules, const State& save, const std::vector<SkippedEntry>& all_skipped,
                      const std::vector<Naming>& renames) {
    if (all_skipped.empty()) return;

    const RuleSet saved = renamed_rules(save, renames);
    visit_sections(
        [&](Kind kind, const auto& own, auto& valid) { keep_section(name_of(kind), all_skipped, own, valid); }, saved,
        rules);
    keep_section("route", all_skipped, saved.routes, rules.routes);
    for (const SkippedEntry& skipped : all_skipped) {
        if (skipped.section == "world") rules.world = saved.world;
        if (skipped.section == "win") rules.win = saved.win;
    }
}

}  // namespace waymark::detail
