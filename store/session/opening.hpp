#pragma once

#include "store/session/session.hpp"

namespace waymark::detail {

[[nodiscard]] MigrateOptions migrate_options(const OpenOptions& options, OptionalParts parts);

/// Without `rules` the save's own are used.
[[nodiscard]] Result<Save> open_save(const Path& path, const LoadedRules* rules, const OpenOptions& options,
                                     OptionalParts parts, const MigrateOptions& migration);

[[nodiscard]] Result<MigrationReport> preview(const Path& path, const LoadedRules& rules,
                                              const MigrateOptions& migration);

}  // namespace waymark::detail
