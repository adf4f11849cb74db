#include "tools/cli/adopting.hpp"

#include "projections/journey/adoption.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/state/handles.hpp"
#include "store/backends/rocks/folder.hpp"
#include "store/log/archive.hpp"
#include "store/session/session.hpp"
#include "tools/cli/console.hpp"

namespace waymark::cli {

detail::MigrateOptions Adopter::migrate_options() {
    const auto derive = [this](detail::RuleSet& rules, std::vector<Warning>& warnings) {
        const std::scoped_lock lock(mutex_);
        const auto [known, is_new] = derived_.try_emplace(detail::encode_adoption(rules));
        if (is_new) {
            detail::derive_chapters(rules, known->second.warnings);
            known->second.chapters = rules.chapters;
        }
        rules.chapters = known->second.chapters;
        warnings.insert(warnings.end(), known->second.warnings.begin(), known->second.warnings.end());
    };
    return {.allow_downgrade = options_.allow_downgrade, .can_win = detail::can_win, .derive_chapters = derive};
}

Result<Save> Adopter::open(const std::string& folder) {
    auto session = detail::Session::open(folder, rules_ ? &detail::inside(*rules_) : nullptr, options_,
                                         detail::parts_for(options_), migrate_options());
    if (!session) return session.error();
    return detail::Handles::wrap<Save>(std::move(*session));
}

Result<MigrationReport> Adopter::adopt(const std::string& folder) {
    auto save = open(folder);
    if (!save) return save.error();
    if (const Status closed = save->close(); !closed) return closed.error();
    return save->migration();
}

Result<MigrationReport> Adopter::create(const std::string& folder) {
    if (const Status room = detail::guarded([&] { detail::Folder(folder).require_room(); }); !room) return room.error();
    return adopt(folder);
}

Result<MigrationReport> Adopter::preview(const std::string& save) {
    const auto archive = detail::Archive::open(save);
    if (!archive) return archive.error();
    auto state = (*archive)->state_at((*archive)->last_seq());
    if (!state) return state.error();
    detail::Game game(std::move(*state));
    return detail::migrate(game, **archive, detail::inside(rules_.value()), migrate_options());
}

void print_migration(const MigrationReport& report) {
    if (!report.changed || report.created) return;
    print(report.version_after.empty() ? "migrated to the new rules" : "migrated to version " + report.version_after);
    for (const std::string& line : report.describe()) print("  " + line);
}

}  // namespace waymark::cli
