#pragma once

#include <functional>

#include "projections/state/state.hpp"

/// Conditions as a UI shows them.
namespace waymark::detail {

[[nodiscard]] Requirement progress(const State& state, const Condition& condition);
[[nodiscard]] Requirement progress(const State& state, const Trigger& trigger);
[[nodiscard]] GoalProgress progress(const State& state, const GoalRule& goal);
/// A hash of the numbers that a goal's `progress` shows. It costs far less, and makes no text.
[[nodiscard]] std::uint64_t progress_stamp(const State& state, const GoalRule& goal);
/// The same of all that it gives, which for a completed goal still changes.
[[nodiscard]] std::uint64_t full_progress_stamp(const State& state, const GoalRule& goal);
/// Adds to the requirements, and sets the fractions.
void add_requirements(const State& state, const Conditions& conditions, GoalProgress& progress);

/// A number in the text of a requirement.
struct Figure {
    const Requirement& of;
    /// Which of its limits this is. Nothing for its `current`.
    std::optional<std::size_t> limit;
    /// In `unit`s.
    std::optional<Amount> amount;
    std::string_view unit;
    /// What is said in place of both if there is no amount.
    std::string_view absent;

    [[nodiscard]] std::string to_string() const {
        return amount ? amount->to_string().append(unit) : std::string(absent);
    }
};
/// Gives the text for each figure, in the order of the text.
using Spell = std::function<std::string(const Figure&)>;

/// As `Requirement::to_string`. Without `parts`, those of `any`, `all` and `of` are left for the caller to list.
[[nodiscard]] std::string requirement_text(const Requirement& requirement, const Spell& spell, bool parts = true);
/// "gold earned since ascend"
[[nodiscard]] std::string quantity_text(const Condition& quantity);
/// A condition in English, without how far along it is: "gold earned since ascend at least 5".
[[nodiscard]] std::string condition_text(const Condition& condition);
/// "earn gold at least 1000000"
[[nodiscard]] std::string trigger_text(const Trigger& trigger);

}  // namespace waymark::detail
