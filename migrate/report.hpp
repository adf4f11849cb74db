#pragma once

#include <waymark/migration.hpp>

#include "migrate/judge.hpp"

namespace waymark::detail {

/// Fills in the goals, unlocks and chapters that differ. `judgement` is null if the history was not judged.
void report_differences(const State& before, const State& after, const Judgement* judgement, MigrationReport& report);

}  // namespace waymark::detail
