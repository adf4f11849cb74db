#pragma once

#include <optional>

#include "store/session/session.hpp"

namespace waymark::detail {

/// How a game opened its save, which is all that opening it again takes.
struct Opener {
    Path path;
    std::optional<Rules> rules;
    OpenOptions options;
    OptionalParts parts;
    Storage storage{};
};

/// Opens a save that can then be replaced.
[[nodiscard]] Result<Save> open_for_game(Opener opener);

/// These are behind `Save::import_from`, `Save::import_bytes` and `Save::start_over`.
[[nodiscard]] Result<ImportReport> import_into_open(Session& session, const Path& file, Keep keep);
[[nodiscard]] Result<ImportReport> import_bytes_into_open(Session& session, std::string_view bytes, Keep keep);
[[nodiscard]] Result<ImportReport> start_over(Session& session);

}  // namespace waymark::detail
