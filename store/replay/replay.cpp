#include <waymark/replay.hpp>

#include "projections/state/handles.hpp"
#include "store/debugger/moment.hpp"
#include "store/replay/page.hpp"

namespace waymark {

Result<ReplayPage> replay_page(const History& history, const ReplayOptions& options) {
    const detail::Archive& archive = detail::Handles::archive_of(history);
    const auto end = detail::state_at(archive, options.to.value_or(archive.last_seq()));
    if (!end) return end.error();
    const auto first = options.from > 1 && options.from <= end->seq ? detail::action_start(archive, options.from)
                                                                    : std::max<Seq>(options.from, 1);
    if (!first) return first.error();
    return replay::make_page(archive, *first, *end, options.merge_past);
}

}  // namespace waymark
