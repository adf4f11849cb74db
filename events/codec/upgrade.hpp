#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "events/batch.hpp"
#include "events/codec/record.hpp"

namespace waymark::detail {

/// Turns the events of one format into those of the next. docs/format.md says what a step may do.
using UpgradeStep = void (*)(EventBatch&);

/// The first leads from format 1 to 2, and so on. Raising `format_version` means adding one here.
inline constexpr std::array<UpgradeStep, format_version - 1> upgrade_steps{
    +[](EventBatch&) {},  // Format 2 only adds.
    +[](EventBatch&) {},  // So does format 3.
};

/// Every stored event passes through here as it is read, so no other code knows of old formats.
inline void upgrade(EventBatch& batch, std::uint32_t format, std::span<const UpgradeStep> steps = upgrade_steps) {
    for (const UpgradeStep step : steps.subspan(format - 1)) step(batch);
}

}  // namespace waymark::detail
