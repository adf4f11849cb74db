#pragma once

#include <waymark/migration.hpp>

#include "projections/state/reports.hpp"

namespace waymark::detail {

inline std::string kind_and_id(const Unlock& unlock) { return std::string(name_of(unlock.kind)) + ":" + unlock.id; }

#include "migrate/reports.inl"

}  // namespace waymark::detail
