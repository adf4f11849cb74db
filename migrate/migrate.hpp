#pragma once

#include <functional>
#include <vector>
#include <waymark/migration.hpp>

#include "projections/play/game.hpp"

namespace waymark::detail {

struct MigrateOptions {
    bool allow_downgrade = false;
    /// If given, changed rules are checked with it for stranding the player.
    std::optional<bool> (*can_win)(const State&) = nullptr;
    std::vector<Migrator> migrators{};
    /// Fills in the chapters of rules that are not compiled, adding any warnings. It is not called if the save has
    /// derived them for the same game already. Without it, only the evident chapters count.
    std::function<void(RuleSet&, std::vector<Warning>&)> derive_chapters{};
    /// Emits further starting values into a new game, before any goal is checked: an imported save.
    std::function<Status(Game&)> seed{};
    /// Emits what the game takes from other saves, once it has its rules and before any goal is checked.
    std::function<void(Game&, std::vector<Warning>&)> take{};
};

/// Brings `game`, whose past is `history`, under `rules`; a game without events becomes a new one. What is to be
/// appended is left in `game.recorded()` as one atomic group, which is empty if nothing changes.
/// After a failure `game` must be dropped.
[[nodiscard]] Result<MigrationReport> migrate(Game& game, const EventSource& history, const LoadedRules& rules,
                                              const MigrateOptions& options = {});

}  // namespace waymark::detail
