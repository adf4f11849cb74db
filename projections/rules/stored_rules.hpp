#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// An ordinal gets an id: a new thing if the ordinal is the next free one, and otherwise a rename.
struct Naming {
    Kind kind = Kind::currency;
    Ordinal ordinal = no_ordinal;
    std::string id{};
};

/// The `data` of a `rules_adopted` event.
struct Adoption : RuleSet {
    std::vector<Naming> namings{};
    /// The first save format that can hold these rules.
    std::uint32_t format = 1;
};

/// The stored form is part of the save format. It shares nothing with the rules loader, so that a change to the
/// loader cannot change an old replay. Lines and ordinals of refs are not stored.
[[nodiscard]] std::string encode_adoption(const RuleSet& rules, std::vector<Naming> namings = {});
[[nodiscard]] std::optional<Adoption> decode_adoption(std::string_view data);

}  // namespace waymark::detail
