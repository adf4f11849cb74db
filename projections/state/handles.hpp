#pragma once

#include <memory>
#include <waymark/game_state.hpp>
#include <waymark/rules.hpp>

#include "projections/state/state.hpp"

namespace waymark::detail {

/// The friend of the public classes that hide an internal object, so that they need no public way in.
struct Handles {
    template <class Handle, class Inner>
    [[nodiscard]] static Handle wrap(std::shared_ptr<Inner> inner) {
        return Handle(std::move(inner));
    }
    static const LoadedRules& inside(const Rules& rules) { return *rules.loaded_; }
    static const State& inside(const GameState& state) { return *state.state_; }
    template <class Save>
    static auto& session_of(Save& save) {
        return *save.session_;
    }
    template <class History>
    static const auto& archive_of(const History& history) {
        return *history.archive_;
    }
};

[[nodiscard]] inline const LoadedRules& inside(const Rules& rules) { return Handles::inside(rules); }
[[nodiscard]] inline const State& inside(const GameState& state) { return Handles::inside(state); }

[[nodiscard]] inline GameState as_game_state(State state) {
    return Handles::wrap<GameState>(std::make_shared<const State>(std::move(state)));
}

/// Follows `state`, which must outlast it. Its copies are independent, like those of any `GameState`.
[[nodiscard]] inline GameState live_view_of(const State& state) {
    return Handles::wrap<GameState>(std::shared_ptr<const State>(std::shared_ptr<void>(), &state));
}

}  // namespace waymark::detail
