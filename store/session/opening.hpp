#pragma once

#include "store/session/session.hpp"

namespace waymark::detail {

[[nodiscard]] MigrateOptions migrate_options(const OpenOptions& options, OptionalParts parts);

enum class Purpose {
    play,  ///< Opening also does the slow work of the first commit.
    tool,  ///< No file is touched unless there is something to write.
};

/// Without `rules` the save's own are used. What `options` say of the storage replaces that in `storage`.
[[nodiscard]] Result<Save> open_save(const Path& path, const LoadedRules* rules, const OpenOptions& options,
                                     OptionalParts parts, const MigrateOptions& migration,
                                     Purpose purpose = Purpose::play, Storage storage = {});

[[nodiscard]] Result<MigrationReport> preview(const Path& path, const LoadedRules& rules,
                                              const MigrateOptions& migration);
[[nodiscard]] Result<MigrationReport> preview(const StoredHistory& history, const LoadedRules& rules,
                                              const MigrateOptions& migration);

}  // namespace waymark::detail
