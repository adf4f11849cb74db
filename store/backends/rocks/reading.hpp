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
    std::shared_ptr<Database> database;
};

[[nodiscard]] CheckedLog read_generation(const Folder& folder, const Witness& witness);
/// Its failures name the file.
[[nodiscard]] CheckedLog read_log(const Folder& folder);

}  // namespace waymark::detail
