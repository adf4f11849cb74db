#pragma once

#include <waymark/replay.hpp>

#include "projections/text/report_table.hpp"

namespace waymark::detail {

#include "store/replay/reports.inl"

}  // namespace waymark::detail
