#pragma once

#include <waymark/overview.hpp>

#include "projections/journey/check.hpp"
#include "projections/journey/cursor/lesson.hpp"
#include "projections/text/report_table.hpp"

namespace waymark::detail {

#include "projections/journey/reports.inl"

}  // namespace waymark::detail
