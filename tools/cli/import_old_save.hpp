#pragma once

#include "tools/cli/command.hpp"

namespace waymark::cli {

/// Stops just past the limit of a text file, which its reader then reports.
[[nodiscard]] Result<std::string> read_standard_input();

/// `import --map`: starts a save from a game's old JSON save. Gives the exit status.
[[nodiscard]] int import_old_save(const Arguments& arguments);

}  // namespace waymark::cli
