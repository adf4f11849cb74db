#pragma once

#include <waymark/progress.hpp>
#include <waymark/rules.hpp>

#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/report_table.hpp"

namespace waymark::detail {

#include "projections/state/reports.inl"

}  // namespace waymark::detail
