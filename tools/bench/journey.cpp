#include "tools/bench/harness.hpp"

namespace waymark::bench {
void measure_journey() {}
}  // namespace waymark::bench
