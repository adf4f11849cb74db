#pragma once

#include <filesystem>
#include <vector>
#include <waymark/waymark.hpp>

#include "projections/text/node.hpp"

/// The trees that the C interface hands out. Their keys are public.
namespace waymark::detail::c {

[[nodiscard]] Node describe(const std::filesystem::path& path);
[[nodiscard]] Node describe(const Warning& warning);
[[nodiscard]] Node describe(const Rules& rules);
[[nodiscard]] Node describe(const MigrationReport& migration);
[[nodiscard]] Node describe(const GameState& state);
[[nodiscard]] Node describe(const GoalProgress& goal);
[[nodiscard]] Node describe(const Chapter& chapter);

[[nodiscard]] Node describe(const SaveSummary& summary);
[[nodiscard]] Node describe(const SlotInfo& slot);
[[nodiscard]] Node describe(const VerifyReport& verified);
[[nodiscard]] Node describe(const RepairReport& repair);
[[nodiscard]] Node describe(const Comparison& comparison);
[[nodiscard]] Node describe(const ImportReport& import);

[[nodiscard]] Node describe(const Explanation& explanation);
[[nodiscard]] Node describe(const Hint& hint);
[[nodiscard]] Node describe(const GhostMove& move);
[[nodiscard]] Node describe(const GhostStep& step);
[[nodiscard]] Node describe(const GhostFrame& frame);

template <class T>
[[nodiscard]] Node describe_each(const std::vector<T>& things) {
    Node array = Node::array();
    for (const T& thing : things) array.push(describe(thing));
    return array;
}

}  // namespace waymark::detail::c
