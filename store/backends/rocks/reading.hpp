#pragma once

#include <memory>
#include <optional>

#include "store/backends/rocks/database.hpp"
#include "store/backends/rocks/folder.hpp"

/// Opening saves without changing them. Everything throws `Failure`.
namespace waymark::detail {

/// The database of a generation, read-only, with no gap made by a writer at work beside it.
[[nodiscard]] std::unique_ptr<Database> read_database(const Folder& folder, std::uint32_t generation);

struct CheckedLog {
    Witness witness;
    /// The head that the second copy ends with, if it does.
    std::optional<Head> copy_head;
    /// It holds at least what those two have seen.
    std::unique_ptr<Database> database;
};

/// The failures of these two are bare causes, for `Subject::explain`.
[[nodiscard]] CheckedLog read_generation(const Folder& folder, const Witness& witness);
[[nodiscard]] CheckedLog read_log(const Folder& folder);

/// A save folder or an exported file.
[[nodiscard]] std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage = {});
/// Fails with `invalid_input` if the file is no export. Its failures are bare causes.
[[nodiscard]] std::unique_ptr<Records> read_export(const Path& file, const Storage& storage);

}  // namespace waymark::detail
