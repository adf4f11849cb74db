#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "projections/rules/prefix_table.hpp"
#include "projections/rules/rule_set.hpp"
#include "projections/state/names.hpp"

namespace waymark::detail {

inline constexpr std::uint32_t no_family = PrefixTable::none;

/// A prefix that a condition counts flags or adds up stats by, or that a reset clears.
struct Family {
    Kind kind = Kind::flag;
    /// The resets since which its members are counted.
    std::set<Ordinal> since{};
    /// The narrowest other family that has all of its members.
    std::uint32_t wider = no_family;
};

/// Rules whose every ref has the ordinal that one save gave it.
class BoundRules : public RuleSet {
public:
    /// Null if the rules mention an id that `names` lacks.
    [[nodiscard]] static std::shared_ptr<const BoundRules> bind(RuleSet rules, const Names& names);

    /// Each is null for an ordinal that the rules do not define, or `no_ordinal`.
    [[nodiscard]] const CurrencyRule* currency(Ordinal ordinal) const {
        return at(currencies, Kind::currency, ordinal);
    }
    [[nodiscard]] const GeneratorRule* generator(Ordinal ordinal) const {
        return at(generators, Kind::generator, ordinal);
    }
    [[nodiscard]] const GoalRule* goal(Ordinal ordinal) const { return at(goals, Kind::goal, ordinal); }
    [[nodiscard]] const ResetRule* reset(Ordinal ordinal) const { return at(resets, Kind::reset, ordinal); }
    [[nodiscard]] const ItemRule* item(Ordinal ordinal) const { return at(items, Kind::item, ordinal); }
    [[nodiscard]] const PlaceRule* place(Ordinal ordinal) const { return at(places, Kind::place, ordinal); }
    [[nodiscard]] const RecipeRule* recipe(Ordinal ordinal) const { return at(recipes, Kind::recipe, ordinal); }

    [[nodiscard]] const StatRule* stat(Ordinal ordinal) const { return at(stats, Kind::stat, ordinal); }

    /// The positions in `families` of those of one kind.
    [[nodiscard]] const PrefixTable& family_prefixes(Kind kind) const {
        return family_prefixes_[static_cast<std::size_t>(kind)];
    }
    /// A reset and all that it includes, directly or not, each once. Empty if the rules lack it.
    [[nodiscard]] std::vector<const ResetRule*> with_included(Ordinal reset) const;

    std::vector<Family> families;
    /// Whether any currency has a `max`, and those whose `max` is a quantity.
    bool has_caps = false;
    std::vector<Ordinal> varying_caps;
    /// The reset, measure and subject of each `Count` that some condition reads, but for those of families.
    std::set<std::tuple<Ordinal, Measure, Ordinal>> counted;
    /// For each generator, flag and knowledge, the goals and recipes that unlock it.
    std::multimap<std::pair<Kind, Ordinal>, std::pair<Kind, Ordinal>> providers;

    /// The entry that defines a thing: its own, or else that of its family. `ordinal` may be `no_ordinal`.
    [[nodiscard]] const Entry* entry(Kind kind, Ordinal ordinal, std::string_view id) const;

private:
    void list_families();
    void list_counts();
    void list_providers();

    template <class Rule>
    [[nodiscard]] const Rule* at(const std::vector<Rule>& list, Kind kind, Ordinal ordinal) const {
        const auto& positions = positions_[static_cast<std::size_t>(kind)];
        return ordinal < positions.size() && positions[ordinal] != no_ordinal ? &list[positions[ordinal]] : nullptr;
    }

    std::array<std::vector<std::uint32_t>, kind_count> positions_;
    /// The positions of the entries that declare families.
    std::array<PrefixTable, kind_count> declared_families_;
    std::array<PrefixTable, kind_count> family_prefixes_;
};

}  // namespace waymark::detail
