#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// Finds what the rules now call a thing that another save, or the map of an old one, names.
class CurrentIds {
public:
    explicit CurrentIds(const RuleSet& rules);

    /// `id` itself, or the id whose `was` lists it. Any other well-formed value key is current.
    [[nodiscard]] std::optional<std::string> find(Kind kind, std::string_view id) const;
    /// Whether an entry of its own, and no mere family, has or had `id`.
    [[nodiscard]] bool declares(Kind kind, std::string_view id) const {
        return tables_[static_cast<std::size_t>(kind)].ids.contains(id);
    }
    /// A "did you mean" for an id that `find` does not know.
    [[nodiscard]] std::string suggest(Kind kind, std::string_view id) const;

private:
    struct Table {
        std::map<std::string, std::string, std::less<>> ids;
        /// From a present or former family to the present one. A longer prefix comes before its own prefixes.
        std::map<std::string, std::string, std::greater<>> family_prefixes;
    };

    std::array<Table, kind_count> tables_;
};

}  // namespace waymark::detail
