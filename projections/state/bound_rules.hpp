#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "projections/rules/rule_set.hpp"
#include "projections/state/names.hpp"

namespace waymark::detail {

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

    /// The entry that defines a thing: its own, or else that of its family. `ordinal` may be `no_ordinal`.
    [[nodiscard]] const Entry* entry(Kind kind, Ordinal ordinal, std::string_view id) const;

private:
    template <class Rule>
    [[nodiscard]] const Rule* at(const std::vector<Rule>& list, Kind kind, Ordinal ordinal) const {
        const auto& positions = positions_[static_cast<std::size_t>(kind)];
        return ordinal < positions.size() && positions[ordinal] != no_ordinal ? &list[positions[ordinal]] : nullptr;
    }

    std::array<std::vector<std::uint32_t>, kind_count> positions_;
};

}  // namespace waymark::detail
