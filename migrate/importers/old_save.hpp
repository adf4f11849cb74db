#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "projections/fold/game.hpp"

namespace waymark::detail {

/// Emits what a game's old JSON save holds into `game`, a new one whose goals have not been checked yet: a
/// `MigrateOptions::seed`. Returns the JSON Pointers of the fields that the map left out, in file order.
/// After a failure `game` must be dropped.
[[nodiscard]] Result<std::vector<std::string>> import_old_save(Game& game, const std::filesystem::path& file,
                                                               const std::filesystem::path& map,
                                                               std::vector<Warning>& warnings);

}  // namespace waymark::detail
