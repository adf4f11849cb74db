#include "projections/rules/reading/clearing_shared.hpp"

#include <map>
#include <set>

#include "projections/rules/reading/keys.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/node.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

class SharedEntries {
public:
    explicit SharedEntries(const RuleSet& rules) {
        visit_sections(
            [&](Kind kind, const auto& entries) {
                for (const Entry& entry : entries) {
                    declared_.emplace(kind, entry.self.id);
                    if (entry.is_shared) shared_.emplace(kind, entry.self.id);
                }
            },
            rules);
    }

    /// The id of a shared entry that defines some of what `id` stands for, or else nothing.
    [[nodiscard]] std::string find(Kind kind, const std::string& id) const {
        const bool is_family = has_families(kind) && is_prefix(id);
        const std::string stem = is_family ? id.substr(0, id.size() - 1) : id;
        if (const auto first = shared_.lower_bound({kind, stem});
            is_family && first != shared_.end() && first->first == kind && first->second.starts_with(stem))
            return first->second;
        std::pair defining{kind, id};
        for (std::size_t length = stem.size() + 1; !declared_.contains(defining) && length > 0;)
            defining.second = stem.substr(0, --length) + "*";
        return shared_.contains(defining) ? defining.second : "";
    }

private:
    std::set<std::pair<Kind, std::string>> declared_;
    std::set<std::pair<Kind, std::string>> shared_;
};

}  // namespace

std::vector<Warning> spare_shared_things(RuleSet& rules) {
    std::vector<Warning> warnings;
    if (!has_shared_things(rules)) return warnings;
    const SharedEntries shared(rules);
    const auto spare = [&](const char* section, const Entry& owner, const std::string& key, Kind kind,
                           std::vector<Ref>& refs) {
        std::erase_if(refs, [&](const Ref& ref) {
            const std::string id = shared.find(kind, ref.id);
            if (id.empty()) return false;
            warnings.push_back({section + (" " + excerpt(owner.self.id)) + ": the " + std::string(name_of(kind)) + " " +
                                    excerpt(id) + " is shared, so nothing clears it. Leave it out of " +
                                    in_quotes(key) + ", or remove its `shared = true`",
                                "", owner.line, owner.self.id});
            return !has_families(kind) || !is_prefix(ref.id);
        });
    };
    for (ResetRule& reset : rules.resets) {
        spare("reset", reset, "goals", Kind::goal, reset.goals);
        visit_cleared(reset,
                      [&](Kind kind, std::vector<Ref>& refs) { spare("reset", reset, list_key(kind), kind, refs); });
    }
    for (RecipeRule& recipe : rules.recipes) {
        spare("recipe", recipe, "locks", Kind::flag, recipe.locks.flags);
        spare("recipe", recipe, "locks", Kind::knowledge, recipe.locks.knowledge);
    }
    return warnings;
}

}  // namespace waymark::detail
