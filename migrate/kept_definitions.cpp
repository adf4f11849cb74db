#include "migrate/kept_definitions.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "projections/rules/refs.hpp"
#include "projections/rules/undefined_goals.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

RuleSet renamed_rules(const State& save, const RuleSet& offered, const std::vector<Naming>& renames) {
    Names names = save.names;
    for (const Naming& rename : renames) names[rename.kind].assign(rename.ordinal, rename.id);
    RuleSet rules = static_cast<const RuleSet&>(*save.rules);
    std::map<std::pair<Kind, std::string>, std::string> families;
    visit_sections(
        [&](Kind kind, const auto& entries) {
            for (const Entry& entry : entries) {
                for (const std::string& old_id : entry.was) {
                    if (declares_family(kind, entry)) families[{kind, old_id}] = entry.self.id;
                }
            }
        },
        offered);
    const auto rename_family = [&](Kind kind, Ref& ref) {
        if (const auto renamed = families.find({kind, ref.id}); renamed != families.end()) ref.id = renamed->second;
    };
    visit_all_refs(rules, {[&](Kind kind, Ref& ref) { ref.id = names[kind][ref.ordinal]; }, rename_family});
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

/// The ids of a rule set's entries.
class Definitions {
public:
    explicit Definitions(const RuleSet& rules) {
        visit_sections(
            [&](Kind kind, const auto& entries) {
                for (const Entry& entry : entries) {
                    ids_.emplace(kind, entry.self.id);
                    if (declares_family(kind, entry)) families_[static_cast<std::size_t>(kind)].push_back(entry);
                }
            },
            rules);
    }

    /// The id of the entry that defines a thing: its own, or else that of its narrowest family.
    [[nodiscard]] std::optional<std::string> find(Kind kind, const std::string& id) const {
        if (ids_.contains({kind, id})) return id;
        const Entry* family = narrowest_family(families_[static_cast<std::size_t>(kind)], id);
        return family != nullptr ? std::optional(family->self.id) : std::nullopt;
    }

private:
    std::set<std::pair<Kind, std::string>> ids_;
    std::array<std::vector<Entry>, kind_count> families_;
};

/// The entries of `saved` that `rules` lacks and needs, directly or through others of them. A reset can do without
/// what it lists, and a route goes with either of its ends.
std::set<std::pair<Kind, std::string>> needed_but_absent(RuleSet rules, RuleSet saved) {
    const Definitions present(rules);
    const Definitions available(saved);
    std::set<std::pair<Kind, std::string>> absent;
    const auto note_one = [&](Kind kind, const Ref& ref) {
        if (present.find(kind, ref.id)) return;
        if (const auto id = available.find(kind, ref.id)) absent.emplace(kind, *id);
    };
    const RefVisitor note(note_one, note_one);
    const auto stays = [&](const Ref& place) {
        return present.find(Kind::place, place.id) || absent.contains({Kind::place, place.id});
    };
    for (RuleSet* set : {&rules, &saved}) {
        for (ResetRule& reset : set->resets) reset = {{reset.self}, {}, {}, {}, reset.conditions};
    }
    std::vector<RouteRule> routes = std::exchange(rules.routes, {});
    visit_all_refs(rules, note);
    std::size_t known = 0;
    do {
        known = absent.size();
        for (RouteRule& route : routes) {
            if (stays(route.from) && stays(route.to)) visit_refs(route, note);
        }
        visit_sections(
            [&](Kind kind, auto& entries) {
                for (auto& entry : entries) {
                    if (absent.contains({kind, entry.self.id})) visit_refs(entry, note);
                }
            },
            saved);
    } while (absent.size() > known);
    return absent;
}

/// A kept definition may name what the file has dropped, and cannot work without it.
void keep_what_is_needed(RuleSet& rules, const RuleSet& saved, const std::string& file,
                         std::vector<Warning>& warnings) {
    const auto absent = needed_but_absent(rules, saved);
    visit_sections(
        [&](Kind kind, const auto& own, auto& valid) {
            for (std::size_t i = 0; i < own.size(); ++i) {
                const std::string& id = own[i].self.id;
                if (!absent.contains({kind, id})) continue;
                valid.insert(valid.begin() + static_cast<std::ptrdiff_t>(std::min(i, valid.size())), own[i]);
                warnings.push_back({std::string(name_of(kind)) + " " + in_quotes(id) +
                                        " is not removed from the save, since a skipped entry still needs it",
                                    file, 0, id});
            }
        },
        saved, rules);
}

void drop_what_dangles(RuleSet& rules) {
    const Definitions present(rules);
    const auto drop = [&](Kind kind, std::vector<Ref>& refs) {
        std::erase_if(refs, [&](const Ref& ref) {
            return !is_prefix(ref.id) && kind != Kind::value && !present.find(kind, ref.id);
        });
    };
    for (ResetRule& reset : rules.resets) {
        drop(Kind::currency, reset.currencies);
        drop(Kind::generator, reset.generators);
        drop(Kind::reset, reset.includes);
        visit_cleared(reset, drop);
    }
    drop_undefined_goals(rules);
    std::erase_if(rules.routes, [&](const RouteRule& route) {
        return !present.find(Kind::place, route.from.id) || !present.find(Kind::place, route.to.id);
    });
}

}  // namespace

void keep_definitions(RuleSet& rules, const State& save, const LoadedRules& loaded, const std::vector<Naming>& renames,
                      std::vector<Warning>& warnings) {
    const std::vector<SkippedEntry>& all_skipped = loaded.skipped;
    if (all_skipped.empty()) return;

    const RuleSet saved = renamed_rules(save, rules, renames);
    visit_lists(
        [&](std::string_view section, const auto& own, auto& valid) { keep_section(section, all_skipped, own, valid); },
        saved, rules);
    for (const SkippedEntry& skipped : all_skipped) {
        if (skipped.section == "world") rules.world = saved.world;
        if (skipped.section == "win") rules.win = saved.win;
    }
    keep_what_is_needed(rules, saved, loaded.file, warnings);
    drop_what_dangles(rules);
}

}  // namespace waymark::detail
