#include "store/recovery/claimants.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {

Result<SaveSummary> summarize(const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] {
        const auto backend = backend_at(save);
        const bool is_save = backend->holds() == Backend::Holds::save;
        auto head = guarded([&] {
            return is_save ? backend->subject().explaining([&] { return backend->head(); })
                           : open_history(save)->head();
        });
        if (head) return summary_of(*head);
        // A load menu must still offer a save that opening would mend or gather.
        if (is_save && head.error().code == ErrorCode::damaged) {
            if (const auto ends = backend->remains().ends; !ends.empty()) return summary_of(ends.front());
        } else if (head.error().code == ErrorCode::not_found) {
            for (const Claimant& claimant : gather(*backend)) {
                if (!claimant.remains.ends.empty()) return summary_of(claimant.remains.ends.front());
            }
        }
        throw Failure(head.error());
    });
}

}  // namespace waymark
