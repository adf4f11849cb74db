#pragma once

#include <cstdint>
#include <vector>
#include <waymark/action.hpp>

#include "projections/text/lines.hpp"

namespace waymark::detail {

/// One line that is not blank.
struct ActionLine {
    /// From 1, counting blank lines too.
    std::int64_t number = 0;
    /// An error names no file or line. If its code is `io`, the input has ended.
    Result<Action> action;
    /// Unknown keys, with no `file` or `line`.
    std::vector<Warning> warnings{};
};

/// Gives `visit` each action line as `read_lines` finds it, bad ones too, until it returns false.
void read_action_lines(const ByteSource& source, const std::function<bool(const ActionLine&)>& visit);

}  // namespace waymark::detail
