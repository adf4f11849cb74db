#pragma once

#include <waymark/safekeeping.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// A summary as the commands and the C interface give it.
[[nodiscard]] Node summary_node(const SaveSummary& summary);

}  // namespace waymark::detail
