#pragma once

#include <cstdint>
#include <string>

namespace waymark::test {

/// The rules of a small world in which anything may depend on anything: currencies, counts, sockets, one-way and
/// parallel routes, skills, goals that unlock. Only what its moves bring about is ever required.
std::string random_world(std::uint64_t seed);
/// The same, but more like a designed game: mostly two-way roads, storage at the start, and gear that is seldom used
/// up.
std::string tame_world(std::uint64_t seed);

/// The first kind with negation, upper bounds, counts, sums, `lying`, `locks`, rewards and debt.
std::string knotty_world(std::uint64_t seed);
/// A tame world with some `not`, `locks`, rewards and debt.
std::string tame_knotty_world(std::uint64_t seed);

/// A game of keys and doors: no capacity or storage, many one-way routes, counts, goals that open doors, and in some
/// worlds doors that shut or keys that are used up.
std::string door_world(std::uint64_t seed);

/// How many worlds a property predicate tries: `usual`, times $WAYMARK_SOAK if that is set.
std::uint64_t world_count(std::uint64_t usual);

}  // namespace waymark::test
