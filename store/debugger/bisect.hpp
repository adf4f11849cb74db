#pragma once

#include <string_view>
#include <waymark/history.hpp>

#include "store/debugger/report.hpp"
#include "store/log/archive.hpp"

namespace waymark::detail {

struct BisectResult {
    /// The end of the action that was looked for, if there is one.
    std::optional<Seq> seq;
    Report report;
};

/// Finds the first action that made `condition` hold, or stop holding. A condition can come and go, so this reads
/// forward rather than halving.
[[nodiscard]] Result<BisectResult> bisect(const Archive& archive, std::string_view condition,
                                          const BisectOptions& options);

}  // namespace waymark::detail
