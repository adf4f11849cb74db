#pragma once

#include <string>
#include <vector>
#include <waymark/safekeeping.hpp>

#include "store/recovery/reports.hpp"

/// How the commands show how far a save has come.
namespace waymark::cli {

using detail::report_of;

/// A repair's report, with null for each file that it does not name.
[[nodiscard]] detail::Node repair_node(const RepairReport& report);

/// Table cells that start with `label`, and the heading for such rows.
[[nodiscard]] std::vector<std::string> summary_row(std::string label, const SaveSummary& summary);
[[nodiscard]] std::vector<std::string> summary_heading(std::string label);

/// "orchard 1.2.0, 12 events, 0:00:09.000 played"
[[nodiscard]] std::string summary_line(const SaveSummary& summary);

}  // namespace waymark::cli
