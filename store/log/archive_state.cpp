#include "projections/state/apply.hpp"
#include "store/log/archive.hpp"

namespace waymark::detail {

Result<State> Archive::state_at(Seq seq) const {
    auto state = snapshot(seq);
    if (!state) return state;
    if (const Status replayed = replay(*state, *this, seq); !replayed) return replayed.error();
    return state;
}

}  // namespace waymark::detail
