#pragma once

#include "events/web_host.hpp"
#include "projections/state/state.hpp"

WAYMARK_HOST(receive)(const char* bytes, std::size_t size);

namespace waymark::detail {

/// The host receives a snapshot, and then the rules.
void send_state(const State& state);

}  // namespace waymark::detail
