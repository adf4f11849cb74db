#pragma once

#include <filesystem>
#include <optional>
#include <waymark/journey.hpp>

namespace waymark {

/// The last event of a save from which the game could be won. Nothing if there is none, or the budget ran out.
/// It reads what is on disk and changes nothing, so `flush` a save that is open first.
[[nodiscard]] Result<std::optional<Seq>> last_winnable(const std::filesystem::path& save,
                                                       const SearchBudget& budget = {});

}  // namespace waymark
