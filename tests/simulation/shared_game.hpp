#pragma once

#include <set>
#include <string>
#include <waymark/save.hpp>

/// A game whose state shows each deed apart. Every note and every receipt is a digit of its own, so one that is lost is
/// a 0 and one that counts twice is a 2.
namespace waymark::test::simulation::shared_game {

inline constexpr int receipts = 6;

/// Version 2 renames the sums, a goal and the currency that is bought, changes a goal, and adds one.
[[nodiscard]] Rules rules(int version);
[[nodiscard]] Action note(int version, std::size_t step, bool merged);
[[nodiscard]] Action purchase(int version, int receipt);

/// Such as "note 12", "flag 3", "goal 1", "record 40", "receipt 2" and "reward 1".
using Facts = std::set<std::string>;

struct Reading {
    Facts facts{};
    /// What is counted or paid other than once.
    std::string miscounted{};
};
[[nodiscard]] Reading read(const GameState& state);

/// Whether it passes from slot to slot. The others stay in their save.
[[nodiscard]] inline bool is_shared(const std::string& fact) {
    return !fact.starts_with("receipt") && !fact.starts_with("reward");
}
[[nodiscard]] inline bool is_of_version(const std::string& fact, int version) {
    return version == 2 || (fact != "goal 3" && fact != "reward 3");
}

}  // namespace waymark::test::simulation::shared_game
