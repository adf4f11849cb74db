#include "projections/state/bound_rules.hpp"

#include "projections/rules/refs.hpp"
#include "projections/state/counts.hpp"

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
                if (!declares_family(kind, entries[i])) positions[entries[i].self.ordinal] = i;
            }
        },
        *bound);
    bound->list_families_and_counts();
    return bound;
}

void BoundRules::list_families_and_counts() {
    const auto number = [&](Kind kind, Ref& ref) {
        if (kind != Kind::flag && kind != Kind::stat) return;
        const std::string prefix = ref.id.substr(0, ref.id.size() - 1);
        const auto [entry, is_new] = family_prefixes_.try_emplace({kind, prefix}, families.size());
        if (is_new) families.push_back({kind});
        prefix_lengths_.insert(prefix.size());
        ref.ordinal = entry->second;
    };
    const RefVisitor visitor([](Kind, Ref&) {}, number);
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
    visit_leaves(*this, [&](const Condition& leaf) {
        const Ordinal since = leaf.since.ordinal;
        if (!Counts::can_count(leaf.measure) || (since == no_ordinal && leaf.measure != Measure::resets)) return;
        if (leaf.is_family()) {
            families[leaf.subject.ordinal].since.insert(since);
        } else {
            counted.emplace(leaf.measure, leaf.measure == Measure::time ? 0 : leaf.subject.ordinal, since);
        }
    });
}

std::vector<std::uint32_t> BoundRules::families_of(Kind kind, std::string_view id) const {
    std::vector<std::uint32_t> found;
    for (const std::size_t length : prefix_lengths_) {
        if (length > id.size()) break;
        const auto family = family_prefixes_.find({kind, std::string(id.substr(0, length))});
        if (family != family_prefixes_.end()) found.push_back(family->second);
    }
    return found;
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
            if (found == nullptr && has_families(kind)) found = narrowest_family(entries, id);
        },
        *this);
    return found;
}

}  // namespace waymark::detail
