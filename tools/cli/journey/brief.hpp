#pragma once

#include <string>
#include <waymark/action.hpp>

namespace waymark::cli {

/// "go dock", "use forge_key"
[[nodiscard]] std::string brief(const Action& action);

}  // namespace waymark::cli
