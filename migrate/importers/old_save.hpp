#pragma once

#include <waymark/migration.hpp>
#include <waymark/old_save.hpp>

#include "projections/play/game.hpp"

namespace waymark::detail {

/// Emits what a game's old JSON save holds into `game`, a new one whose goals have not been checked yet: a
/// `MigrateOptions::seed`. Adds its warnings and the fields left out to `report`. After a failure `game` must be
/// dropped.
Status import_into(Game& game, const OldSave& old_save, MigrationReport& report);

}  // namespace waymark::detail
