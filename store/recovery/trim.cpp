#include "store/log/trim.hpp"
#include "store/log/new_history.hpp"
#include "store/recovery/claimants.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/settle.hpp"

namespace waymark {

TrimReport detail::trim_save(const Backend& save, std::uint64_t limit) {
    save.require_save();
    const Lock lock = lock_for_replacing(save);
    // The old events that could mend it, or tell a conflicted copy from a fork, are about to go.
    std::vector<std::string> problems = examine_apart(save).report.problems;
    for (const Claimant& claimant : gather(save))
        problems.push_back(utf8_of(claimant.path.filename()) + ": it claims to be this save");
    if (!problems.empty()) {
        throw_error(ErrorCode::damaged, save.subject().name() + " was not trimmed, because it is not in order (" +
                                            problems.front() + "). Repair it first");
    }
    const StoredHistory history = save.subject().explaining([&] { return StoredHistory(save.read()); });
    return save.subject().explaining([&] {
        const std::uint64_t before = HistorySize(history.records()).bytes();
        const auto smaller = trimmed_to(history, limit);
        if (!smaller) return TrimReport{before, before, summary_of(history.head())};
        save.replace(commits_of(StoredHistory(smaller), save.storage()), Replaced::removed);
        return TrimReport{before, HistorySize(*smaller).bytes(), summary_of(smaller->head())};
    });
}

Result<TrimReport> trim(const std::filesystem::path& save, std::uint64_t limit) {
    return detail::guarded([&] { return detail::trim_save(*detail::backend_at(save), limit); });
}

}  // namespace waymark
