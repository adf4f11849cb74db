#pragma once

#include "store/debugger/report.hpp"
#include "store/log/archive.hpp"

namespace waymark::detail {

/// What differs between two moments of one save, in either order. A renamed thing stays one thing.
[[nodiscard]] Report diff_moments(State from, State to);

/// What differs between moments of two saves, and where their histories part. Things are matched by id and `was`.
[[nodiscard]] Result<Report> diff_saves(const Archive& first, State from, const Archive& second, State to);

}  // namespace waymark::detail
