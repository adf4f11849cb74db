#pragma once

#include <waymark/safekeeping.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// A summary as the commands and the C interface give it.
[[nodiscard]] Node summary_node(const SaveSummary& summary);

/// `no_path` stands for an empty path.
[[nodiscard]] Node repair_node(const RepairReport& report, const Node& no_path = {});

}  // namespace waymark::detail
