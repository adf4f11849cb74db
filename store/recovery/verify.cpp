#include "projections/state/state_json.hpp"
#include "store/log/record_file.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {

VerifyReport detail::examine(const Backend& save) {
    VerifyReport report;
    const Audit audit = [&](std::shared_ptr<const Records> records) {
        const StoredHistory history(std::move(records));
        const State state = check_history(history);
        if (!report.digest.empty() && report.summary.seq >= history.last_seq()) return;
        report.summary = summary_of(history.head());
        report.digest = digest(state);
    };
    save.subject().explaining([&] {
        const Path shown = save.subject().shown;
        if (save.subject().is_file) {
            return check_part(report.problems, shown, [&] { audit(read_export(shown, save.storage())); });
        }
        save.require_save();
        report.problems = save.check(audit);
    });
    return report;
}

Result<VerifyReport> verify(const std::filesystem::path& save) {
    return detail::guarded([&] { return detail::examine(*detail::backend_at(save)); });
}

}  // namespace waymark
