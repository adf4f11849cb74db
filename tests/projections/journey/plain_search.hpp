#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "projections/play/game.hpp"

namespace waymark::test {

/// Every state of a real `Game` that moves can reach, found by trying every action in each. It shares no code with
/// the analysis that it checks.
class PlainSearch {
public:
    struct Step {
        std::size_t action;
        std::size_t to;
    };

    /// Explores at most `limit` states.
    PlainSearch(const detail::RuleSet& rules, std::size_t limit);

    std::vector<Action> actions;
    std::vector<detail::State> states;
    std::vector<std::vector<Step>> steps;  ///< For the states that were explored, which come first.

    [[nodiscard]] bool complete() const { return steps.size() == states.size(); }
    [[nodiscard]] bool is_won(std::size_t state) const;
    /// By state: whether a win was found from it; and whether none can be.
    std::vector<bool> winnable;
    std::vector<bool> lost;

    /// Whether a path from the start reaches a state that `ends`, by steps that are `allowed`.
    [[nodiscard]] bool finds(const std::function<bool(const detail::State&)>& ends,
                             const std::function<bool(const Action&, const detail::State& after)>& allowed = {}) const;
    /// "verb id" of each move that leads from a winnable state to a lost one.
    [[nodiscard]] std::set<std::string> fatal_moves() const;
    /// The state after some actions from the start, if it was met.
    [[nodiscard]] std::optional<std::size_t> after(const std::vector<Action>& played) const;

private:
    [[nodiscard]] std::vector<bool> leading_to(const std::function<bool(std::size_t)>& ends) const;
};

std::string kind_of(const Action& action);
bool has_won(const detail::State& state);

}  // namespace waymark::test
