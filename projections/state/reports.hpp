#pragma once

#include <waymark/progress.hpp>
#include <waymark/rules.hpp>

#include "projections/text/report_table.hpp"

namespace waymark::detail {

#include "projections/state/reports.inl"

}  // namespace waymark::detail
