#pragma once

#include <map>
#include <string>

#include "tools/bench/harness.hpp"

namespace waymark::bench {

/// The median figures of each benchmark that ran.
using Results = std::map<std::string, Figures>;

/// A Markdown table of the targets whose benchmarks ran.
[[nodiscard]] std::string scorecard(const Results& results);
/// An SVG bar chart of recording and replaying.
[[nodiscard]] std::string chart(const Results& results);

}  // namespace waymark::bench
