#pragma once

#include <string>
#include <vector>

#include "store/debugger/things.hpp"

namespace waymark::detail {

/// A way to a thing, and all that must hold at one moment to take it.
struct UnlockPath {
    /// The rules' section: "goal", "recipe", "place", "route", "item" or "reset".
    std::string_view section;
    std::string id;
    /// `The goal "rich" unlocks it`
    std::string sentence;
    Conditions conditions;
    /// The goal's ordinal, if it is one.
    Ordinal goal = no_ordinal;
    const Trigger* trigger = nullptr;
};

/// What the rules of `state` offer to unlock, teach, give, complete, enter, install or use `thing`.
[[nodiscard]] std::vector<UnlockPath> unlock_paths(const State& state, const Thing& thing);

}  // namespace waymark::detail
