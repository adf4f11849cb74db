#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "projections/fold/names.hpp"
#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// Rules whose every ref has the slot that one save gave it.
class BoundRules : public RuleSet {
public:
    /// Null if the rules mention an id that `names` lacks.
    [[nodiscard]] static std::shared_ptr<const BoundRules> bind(RuleSet rules, const Names& names);

    /// Each is null for a slot that the rules do not define, or `no_slot`.
    [[nodiscard]] const CurrencyRule* currency(Slot slot) const { return at(currencies, Kind::currency, slot); }
    [[nodiscard]] const GeneratorRule* generator(Slot slot) const { return at(generators, Kind::generator, slot); }
    [[nodiscard]] const GoalRule* goal(Slot slot) const { return at(goals, Kind::goal, slot); }
    [[nodiscard]] const ResetRule* reset(Slot slot) const { return at(resets, Kind::reset, slot); }
    [[nodiscard]] const ItemRule* item(Slot slot) const { return at(items, Kind::item, slot); }
    [[nodiscard]] const PlaceRule* place(Slot slot) const { return at(places, Kind::place, slot); }
    [[nodiscard]] const RecipeRule* recipe(Slot slot) const { return at(recipes, Kind::recipe, slot); }

    /// The entry that defines a thing: its own, or else that of its family. `slot` may be `no_slot`.
    [[nodiscard]] const Entry* entry(Kind kind, Slot slot, std::string_view id) const;

private:
    template <class Rule>
    [[nodiscard]] const Rule* at(const std::vector<Rule>& list, Kind kind, Slot slot) const {
        const auto& positions = positions_[static_cast<std::size_t>(kind)];
        return slot < positions.size() && positions[slot] != no_slot ? &list[positions[slot]] : nullptr;
    }

    std::array<std::vector<std::uint32_t>, kind_count> positions_;
};

}  // namespace waymark::detail
