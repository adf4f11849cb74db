#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "projections/state/state.hpp"

namespace waymark::detail {

/// Tells from when a goal may be judged. One that could turn false as numbers rise has to wait until the save knows
/// every id that it names, or a new flag `died` would make every past run deathless.
class KnownIds {
public:
    /// `now` must outlive it.
    explicit KnownIds(const Catalog& now);

    /// The positions of the goals that are still waiting.
    [[nodiscard]] std::vector<std::uint32_t> waiting() const;
    /// Call with each set of rules that the save adopted. Returns the goals that need wait no longer.
    [[nodiscard]] std::vector<std::uint32_t> adopt(const Catalog& then);

private:
    using Id = std::pair<Kind, std::string>;

    [[nodiscard]] bool is_declared(const Catalog& then, const Id& id) const;
    [[nodiscard]] bool has_family_for(const Catalog& then, const Id& id) const;

    const Catalog& now_;
    std::set<Id> unknown_;
    std::vector<std::pair<std::uint32_t, std::vector<Id>>> waiting_;
};

}  // namespace waymark::detail
