#pragma once

#include <span>

#include "projections/rules/reading/draft.hpp"

namespace waymark::detail {

/// Rejects each draft whose id an earlier line has taken.
void reject_repeats(std::span<Draft> drafts);

/// Rejects each draft that mentions something undefined or rejected, until none is left.
void reject_broken_mentions(std::span<Draft> drafts);

/// Each `was` that names an id still defined, or one that another entry claims too. The warnings have no file.
[[nodiscard]] std::vector<Warning> rename_conflicts(std::span<const Draft> drafts);

/// How messages name an entry: `goal "leave"`, `the route from "dock" to "island"`.
[[nodiscard]] std::string describe(const Draft& draft);

}  // namespace waymark::detail
