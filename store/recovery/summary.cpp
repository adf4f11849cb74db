#include "store/recovery/claimants.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace detail {

SaveSummary summary_of(const Backend& save) {
    const auto head = guarded([&] {
        return save.subject().explaining([&] {
            if (save.subject().is_export) return save.read()->head();
            save.require_save();
            return save.head();
        });
    });
    if (head) return summary_of(*head);
    // A load menu must still offer a save that opening would mend or gather.
    if (head.error().code == ErrorCode::damaged && save.holds() == Backend::Holds::save) {
        if (const auto ends = save.remains().ends; !ends.empty()) return summary_of(ends.front());
    } else if (head.error().code == ErrorCode::not_found) {
        for (const Claimant& claimant : gather(save)) {
            if (!claimant.remains.ends.empty()) return summary_of(claimant.remains.ends.front());
        }
    }
    throw Failure(head.error());
}

}  // namespace detail

Result<SaveSummary> summarize(const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] {
        const auto place = backend_at(save);
        return holds_code(*place) ? summary_of(open_history(save)->head()) : summary_of(*place);
    });
}

}  // namespace waymark
