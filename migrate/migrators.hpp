#pragma once

#include <span>
#include <waymark/migration.hpp>

#include "projections/play/game.hpp"

namespace waymark::detail {

/// Runs those of `migrators` that the game has not had, in order, and lists them in `report`.
/// After a failure `game` must be dropped.
[[nodiscard]] Status run_migrators(Game& game, const EventSource& history, std::span<const Migrator> migrators,
                                   bool is_new_save, MigrationReport& report);

}  // namespace waymark::detail
