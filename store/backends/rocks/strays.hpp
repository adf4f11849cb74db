#pragma once

#include "store/backends/rocks/reading.hpp"

/// A sync client that merges two devices' folders file by file leaves one side's records in files that the save does
/// not use. Everything throws `Failure`.
namespace waymark::detail {

/// What lies in the folder beside the files of that generation, and looks like a log, a second copy or a witness.
[[nodiscard]] std::vector<Path> strays_beside(const Folder& folder, std::uint32_t generation);

/// A file, or those in a folder, with their records in one piece.
[[nodiscard]] std::vector<std::unique_ptr<File>> record_files(Disk& disk, const Path& entry);

/// Whether the write-ahead logs of that generation have commits behind an unreadable one, which `history` lacks.
[[nodiscard]] bool hides_commits(const Folder& folder, std::uint32_t generation,
                                 const std::function<StoredHistory()>& history);

/// A sentence for each file that holds events which the log lacks. It reads none of the tables that the log uses.
[[nodiscard]] std::vector<std::string> other_histories(const Folder& folder, const CheckedLog& log);

}  // namespace waymark::detail
