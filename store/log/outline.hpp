#pragma once

#include "events/codec/message.hpp"
#include "projections/state/state.hpp"

/// A save code leaves the rules out, and keeps only what a migration must know of them. Where the game's rules are no
/// longer those of the code, this outline stands in for the old ones until the save is opened. No goal completes
/// under it.
namespace waymark::detail {

void write_outline(schema::Code::Builder out, const State& state);
/// Throws `Failure`.
[[nodiscard]] RuleSet read_outline(schema::Code::Reader in, const Names& names);
/// A fork may be decided before the save is opened. That takes the shared families and rewards from the game's rules.
void add_what_joining_needs(RuleSet& outline, const RuleSet& offered, const Names& names);

}  // namespace waymark::detail
