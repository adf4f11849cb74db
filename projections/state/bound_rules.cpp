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
                if (!declares_family(kind, entries[i])) positions[entries[i].self.ordinal] = i;
            }
        },
        *bound);
    return bound;
}

const Entry* BoundRules::entry(Kind kind, Ordinal ordinal, std::string_view id) const {
    const Entry* found = nullptr;
    visit_sections(
        [&](Kind section, const auto& entries) {
            if (section != kind) return;
            found = at(entries, kind, ordinal);
            if (found == nullptr && (kind == Kind::flag || kind == Kind::knowledge))
                found = narrowest_family(entries, id);
        },
        *this);
    return found;
}

}  // namespace waymark::detail
