#pragma once

#include <filesystem>
#include <optional>
#include <waymark/journey.hpp>
#include <waymark/save.hpp>

namespace waymark {

/// The last event of a save to which a rewind would leave the game winnable. Nothing if there is none, or the budget
/// ran out. It reads what is on disk and changes nothing, so `flush` a save that is open first.
[[nodiscard]] Result<std::optional<Seq>> last_winnable(const std::filesystem::path& save,
                                                       const SearchBudget& budget = {});

/// Rewinds an open save to the last moment from which it can be won under its present rules, and returns that event.
/// A save that can be won as it is stays as it is. Fails with `not_found` if no such moment was found in the budget.
[[nodiscard]] Result<Seq> rewind_to_winnable(Save& save, const SearchBudget& budget = {});

}  // namespace waymark
