#pragma once

#include "tools/cli/command.hpp"

namespace waymark::cli {

/// `import --map`: starts a save from a game's old JSON save. Gives the exit status.
[[nodiscard]] int import_old_save(const Arguments& arguments);

}  // namespace waymark::cli
