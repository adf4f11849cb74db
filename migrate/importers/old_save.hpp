#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <waymark/migration.hpp>
#include <waymark/old_save.hpp>

#include "projections/play/game.hpp"

namespace waymark::detail {

/// Emits what a game's old JSON save holds into `game`, a new one whose goals have not been checked yet: a
/// `MigrateOptions::seed`. Returns the JSON Pointers of the fields that the map left out, in file order.
/// After a failure `game` must be dropped.
[[nodiscard]] Result<std::vector<std::string>> import_old_save(Game& game, const std::filesystem::path& file,
                                                               const std::filesystem::path& map,
                                                               std::vector<Warning>& warnings);

/// The same, with the warnings and the fields left out added to `report`.
Status import_into(Game& game, const OldSave& old_save, MigrationReport& report);

}  // namespace waymark::detail
