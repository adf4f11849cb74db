#include "store/log/archive.hpp"

#include "projections/state/apply.hpp"
#include "store/log/backend.hpp"

namespace waymark::detail {

Result<std::unique_ptr<Archive>> Archive::open(const std::filesystem::path& save) {
    return guarded([&]() -> std::unique_ptr<Archive> { return open_history(save); });
}

Result<State> Archive::state_at(Seq seq) const {
    auto state = snapshot(seq);
    if (!state) return state;
    if (const Status replayed = replay(*state, *this, seq); !replayed) return replayed.error();
    return state;
}

}  // namespace waymark::detail
