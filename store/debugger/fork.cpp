#include "store/debugger/fork.hpp"

#include "store/debugger/moment.hpp"
#include "store/log/new_history.hpp"
#include "store/log/trim.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {

Status fork(const Archive& archive, const std::filesystem::path& save, Seq seq, const std::filesystem::path& folder,
            Store store) {
    if (seq == 0) return Error{ErrorCode::not_found, "there is no save before the first event"};
    const auto state = state_at(archive, seq);
    if (!state) return state.error();
    if (Status apart = check_apart(save, folder); !apart) return apart;
    return guarded([&] {
        const auto target = place_for_copy(save, folder, store);
        // What comes after a gap cannot be packed afresh.
        if (const auto* stored = archive.missing() > 0 ? dynamic_cast<const StoredHistory*>(&archive) : nullptr) {
            const bool is_all = state->seq > archive.sealed_seq();
            const StoredHistory part = is_all ? *stored : StoredHistory(history_until(*stored, state->seq));
            target->create(commits_of(part, target->storage()));
            return;
        }
        target->create(commits_of({archive, archive.sealed_seq(), wall_clock(), seq}, target->storage()));
    });
}

}  // namespace waymark::detail
