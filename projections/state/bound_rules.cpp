#include "projections/state/bound_rules.hpp"

#include "projections/rules/refs.hpp"

namespace waymark::detail {

std::shared_ptr<const BoundRules> BoundRules::bind(RuleSet rules, const Names& names) {
    bool all_known = true;
    visit_all_refs(rules, [&](Kind kind, Ref& ref) {
        ref.ordinal = names[kind].find(ref.id);
        all_known = all_known && ref.ordinal != no_ordinal;
    });
    if (!all_known) return nullptr;

    auto bound = std::make_shared<BoundRules>();
    static_cast<RuleSet&>(*bound) = std::move(rules);
    visit_sections(
        [&](Kind kind, auto& entries) {
            auto& positions = bound->positions_[static_cast<std::size_t>(kind)];
            positions.assign(names[kind].size(), no_ordinal);
            for (std::uint32_t i = 0; i < entries.size(); ++i) {
                if (declares_family(kind, entries[i])) {
                    bound->declared_families_[static_cast<std::size_t>(kind)].add(entries[i].self.id, i);
                } else {
                    positions[entries[i].self.ordinal] = i;
                }
            }
        },
        *bound);
    bound->list_families();
    bound->list_counts();
    bound->list_providers();
    for (const CurrencyRule& currency : bound->currencies) {
        bound->has_caps = bound->has_caps || currency.max;
        if (!currency.conditions.empty()) bound->varying_caps.push_back(currency.self.ordinal);
    }
    return bound;
}

void BoundRules::list_families() {
    std::vector<std::string> patterns;
    const auto add = [&](Kind kind, const std::string& pattern) {
        const std::uint32_t family =
            family_prefixes_[static_cast<std::size_t>(kind)].add(pattern, static_cast<std::uint32_t>(families.size()));
        if (family == families.size()) {
            families.push_back({kind});
            patterns.push_back(pattern);
        }
        return family;
    };
    const RefVisitor visitor([](Kind, Ref&) {},
                             [&](Kind kind, Ref& ref) {
                                 if (kind == Kind::flag || kind == Kind::stat) ref.ordinal = add(kind, ref.id);
                             });
    visit_lists(
        [&](std::string_view, auto& entries) {
            for (auto& entry : entries) {
                if constexpr (requires { entry.conditions; }) visit_refs(entry.conditions, visitor);
            }
        },
        *this);
    for (GoalRule& goal : goals) {
        if (!goal.on) continue;
        for (Bound& bound : goal.on->bounds) visit_refs(bound.quantity, visitor);
    }
    for (const ResetRule& rule : resets) {
        visit_cleared(rule, [&](Kind kind, const std::vector<Ref>& refs) {
            for (const Ref& ref : refs) {
                if (kind != Kind::recipe && is_prefix(ref.id)) add(kind, ref.id);
            }
        });
    }
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        patterns[family].pop_back();
        families[family].wider =
            family_prefixes(families[family].kind).longest(patterns[family], [&](std::uint32_t other) {
                return other != family;
            });
    }
}

void BoundRules::list_counts() {
    visit_leaves(*this, [&](const Condition& leaf) {
        const Ordinal since = leaf.since.ordinal;
        if (!info_of(leaf.measure).count_set || (since == no_ordinal && leaf.measure != Measure::resets)) return;
        if (leaf.is_family()) {
            families[leaf.subject.ordinal].since.insert(since);
        } else {
            counted.emplace(since, leaf.measure, leaf.measure == Measure::time ? 0 : leaf.subject.ordinal);
        }
    });
}

void BoundRules::list_providers() {
    const auto add = [&](Kind section, const auto& rule) {
        visit_unlocks(rule.unlocks, [&](Kind kind, const Ref& ref) {
            providers.insert({{kind, ref.ordinal}, {section, rule.self.ordinal}});
        });
    };
    for (const GoalRule& rule : goals) add(Kind::goal, rule);
    for (const RecipeRule& rule : recipes) {
        add(Kind::recipe, rule);
        providers.insert({{Kind::knowledge, rule.skill.ordinal}, {Kind::recipe, rule.self.ordinal}});
    }
}

std::vector<const ResetRule*> BoundRules::with_included(Ordinal ordinal) const {
    std::vector<const ResetRule*> found;
    std::set<Ordinal> seen;
    const auto add = [&](Ordinal one) {
        if (reset(one) != nullptr && seen.insert(one).second) found.push_back(reset(one));
    };
    add(ordinal);
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Ref& part : found[next]->includes) add(part.ordinal);
    }
    return found;
}

const Entry* BoundRules::entry(Kind kind, Ordinal ordinal, std::string_view id) const {
    const Entry* found = nullptr;
    visit_sections(
        [&](Kind section, const auto& entries) {
            if (section != kind) return;
            found = at(entries, kind, ordinal);
            if (found != nullptr) return;
            const std::uint32_t family = declared_families_[static_cast<std::size_t>(kind)].longest(
                id, [&](std::uint32_t position) { return entries[position].self.id != id; });
            if (family != PrefixTable::none) found = &entries[family];
        },
        *this);
    return found;
}

}  // namespace waymark::detail
