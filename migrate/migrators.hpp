#pragma once

#include <span>
#include <waymark/migration.hpp>

#include "projections/play/game.hpp"

namespace waymark::detail {

/// Runs those of `migrators` that the game has not had, in order, and lists them in `report`.
/// With a `lineage`, which is the same for copies of a save, what they note of shared sums counts once for all copies.
/// After a failure `game` must be dropped.
[[nodiscard]] Status run_migrators(Game& game, const EventSource& history, std::span<const Migrator> migrators,
                                   bool is_new_save, MigrationReport& report, std::string_view lineage = {});

}  // namespace waymark::detail
