#pragma once

#include <algorithm>
#include <atomic>
#include <waymark/waymark.hpp>

#include "store/bindings/c/boundary.hpp"

// What is behind the opaque types of the C interface.

struct waymark_rules {
    waymark::Rules rules;
};

struct waymark_save {
    waymark::Save save;
    /// What the last poll gave.
    waymark_notice notice{};
    std::string id{};
    std::string message{};
    /// Of the last frame, for their memory.
    waymark::PreparedFrame calls{};
    std::vector<waymark::Amount> numbers{};
};

struct waymark_history {
    waymark::History history;
};

struct waymark_guide {
    /// 0 is the default for either limit.
    waymark_guide(std::uint64_t states, std::uint64_t bytes) {
        if (states != 0) budget.states = states;
        if (bytes != 0) budget.bytes = std::min<std::uint64_t>(bytes, SIZE_MAX);
        guide = waymark::Guide(budget);
    }

    std::atomic<bool> cancelled = false;
    waymark::SearchBudget budget{.cancel = &cancelled};
    waymark::Guide guide;
};

struct waymark_ghost {
    waymark::Ghost ghost;
};

namespace waymark::detail::c {

auto& save_of(auto* object) { return required(object, "save").save; }
inline SearchBudget budget_of(const waymark_guide* guide) { return guide != nullptr ? guide->budget : SearchBudget{}; }

/// Each makes the object that a C program frees.
inline waymark_rules* own(const Rules& rules) { return new waymark_rules{rules}; }
inline waymark_save* own(Save save) { return new waymark_save{std::move(save)}; }
inline waymark_state* own(GameState state) { return reinterpret_cast<waymark_state*>(new GameState(std::move(state))); }
inline waymark_history* own(const History& history) { return new waymark_history{history}; }
inline waymark_ghost* own(Ghost ghost) { return new waymark_ghost{std::move(ghost)}; }
inline waymark_guide* own(waymark_guide* guide) { return guide; }

}  // namespace waymark::detail::c
