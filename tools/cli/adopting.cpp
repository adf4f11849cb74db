#include "tools/cli/adopting.hpp"

#include "projections/journey/adoption.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/state/handles.hpp"
#include "store/session/opening.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"

namespace waymark::cli {

detail::MigrateOptions Adopter::migrate_options() {
    auto migration = detail::migrate_options(options_, detail::parts_for(options_));
    migration.derive_chapters = [this](detail::RuleSet& rules, std::vector<Warning>& warnings) {
        const std::scoped_lock lock(mutex_);
        const auto [known, is_new] = derived_.try_emplace(detail::encode_adoption(rules));
        if (is_new) {
            detail::derive_chapters(rules, known->second.warnings);
            known->second.rules = rules;
        }
        rules = known->second.rules;
        warnings.insert(warnings.end(), known->second.warnings.begin(), known->second.warnings.end());
    };
    return migration;
}

Result<Save> Adopter::open(const std::string& folder) {
    return detail::open_save(utf8_path(folder), rules_ ? &detail::inside(*rules_) : nullptr, options_,
                             detail::parts_for(options_), migrate_options(), detail::Purpose::tool);
}

Result<MigrationReport> Adopter::adopt(const std::string& folder) {
    auto save = open(folder);
    if (!save) return save.error();
    if (const Status closed = save->close(); !closed) return closed.error();
    return save->migration();
}

Result<MigrationReport> Adopter::create(const std::string& folder) {
    if (const Status room =
            detail::guarded([&] { detail::backend_at(utf8_path(folder), {options_.store})->require_free(); });
        !room)
        return room.error();
    return adopt(folder);
}

Result<MigrationReport> Adopter::preview(const std::string& save) {
    return detail::preview(utf8_path(save), detail::inside(rules_.value()), migrate_options());
}

Result<MigrationReport> Adopter::preview(const detail::StoredHistory& history) {
    return detail::preview(history, detail::inside(rules_.value()), migrate_options());
}

detail::RuleSet Adopter::rules_with_chapters() {
    const detail::LoadedRules& loaded = detail::inside(rules_.value());
    detail::Game fresh;
    const auto made = detail::migrate(fresh, detail::MemorySource{}, loaded, migrate_options());
    return made ? *fresh.state().rules : loaded.rules;
}

void print_migration(const MigrationReport& report) {
    if (!report.changed || report.created) return;
    print(report.version_after.empty() ? "migrated to the new rules" : "migrated to version " + report.version_after);
    for (const std::string& line : report.describe()) print("  " + line);
}

}  // namespace waymark::cli
