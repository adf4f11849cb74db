#pragma once

#include <span>

#include "projections/rules/reading/draft.hpp"

/// Entries that are parts of others: named conditions, and resets that are included.
namespace waymark::detail {

/// Rejects the drafts that are parts of themselves, and those whose named conditions are too deep or too many.
void reject_loops(std::span<Draft> drafts);

/// Gives each mention of a named condition a copy of it. False if one is not among `named`, which must have no loop.
bool expand_named_conditions(Conditions& conditions, std::span<const NamedCondition> named);
void expand_named_conditions(RuleSet& rules);

}  // namespace waymark::detail
