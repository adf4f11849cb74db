#include <algorithm>

#include "projections/state/state_json.hpp"
#include "store/recovery/claimants.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {

detail::Examination detail::examine_apart(const Backend& save) {
    Examination found;
    VerifyReport& report = found.report;
    const Audit audit = [&](std::shared_ptr<const Records> records) {
        const StoredHistory history(std::move(records));
        Replayed replayed = check_history(history);
        if (!report.digest.empty()) return;
        report.summary = summary_of(history.head());
        report.digest = digest(replayed.state);
        found.gaps = std::move(replayed.gaps);
    };
    report.problems = save.subject().explaining([&] { return save.check(audit); });
    return found;
}

std::string detail::gaps_text(const std::vector<Gap>& gaps) {
    std::string text;
    for (const Gap& gap : gaps) {
        text += (text.empty() ? "events " : " and ") + std::to_string(gap.first) + " to " + std::to_string(gap.last);
    }
    return text;
}

VerifyReport detail::examine(const Backend& save) {
    if (!save.subject().is_export) save.require_save();
    auto [report, gaps] = examine_apart(save);
    for (Claimant& claimant : gather(save)) {
        const auto is_outdone =
            guarded([&] { return has_all_events_in(StoredHistory(save.read()), std::move(claimant.remains)); });
        if (is_outdone && *is_outdone) continue;
        report.problems.push_back(utf8_of(claimant.path.filename()) +
                                  ": it claims to be this save, and holds events that the save lacks");
    }
    if (!gaps.empty()) {
        report.problems.push_back(
            utf8_of(save.root().filename()) + ": " + gaps_text(gaps) +
            " are gone. The present is right, and importing an older export that has them mends it");
    }
    return report;
}

Result<VerifyReport> verify(const std::filesystem::path& save) {
    return detail::guarded([&] { return detail::examine(*detail::backend_at(save)); });
}

}  // namespace waymark
