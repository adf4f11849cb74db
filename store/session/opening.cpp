#include "migrate/report.hpp"
#include "store/session/session.hpp"

namespace waymark::detail {
namespace {

/// Where a game's old save cannot even be looked for, starting a new game would hide it.
bool may_exist(const std::filesystem::path& file) {
    std::error_code failure;
    return std::filesystem::exists(file, failure) || failure;
}

Result<MigrationReport> create(Game& game, const LoadedRules& rules, const OpenOptions& options, OptionalParts parts,
                               MigrateOptions migration) {
    if (!rules.status) {
        return Error{rules.status.error().code, "a new save needs rules: " + rules.status.error().message};
    }
    MigrationReport imported;
    const bool imports = options.old_save && may_exist(options.old_save->file);
    if (imports) migration.seed = [&](Game& fresh) { return parts.importer(fresh, *options.old_save, imported); };
    auto report = migrate(game, MemorySource{}, rules, migration);
    if (!report) return report;
    report->warnings.insert(report->warnings.end(), imported.warnings.begin(), imported.warnings.end());
    report->created = true;
    report->imported = imports;
    report->fields_left_out = std::move(imported.fields_left_out);
    return report;
}

MigrationReport carry_on_without(Game& game, const Error& rules_error) {
    game.suspend_goals();
    const std::string& version = game.state().rules->version;
    MigrationReport report{.version_before = version, .version_after = version};
    report_differences(game.state(), game.state(), nullptr, report);
    report.warnings.push_back({rules_error.message +
                               "; the save uses its own copy of the rules, and completes no goals until it is opened "
                               "with good ones"});
    return report;
}

Result<std::shared_ptr<Session>> open_as_it_is(const std::filesystem::path& folder, const LoadedRules* rules,
                                               const OpenOptions& options, OptionalParts parts,
                                               MigrateOptions migration, const RepairReport& repaired) {
    auto opened = Journal::open(folder);
    if (!opened) return opened.error();
    std::unique_ptr<Journal> journal = std::move(*opened);
    if (!journal->exists() && (rules == nullptr || !options.create)) {
        return Error{ErrorCode::not_found, folder.string() + ": there is no save here"};
    }
    migration.allow_downgrade = options.allow_downgrade;
    migration.can_win = parts.planner;
    migration.migrators = options.migrators;

    const State before = journal->exists() ? journal->contents().state : State{};
    Game game(before, journal->exists() ? journal->contents().open_run : EventBatch{});
    auto report = [&]() -> Result<MigrationReport> {
        if (!journal->exists()) return create(game, *rules, options, parts, migration);
        if (rules == nullptr) return migrate(game, journal->history(), {.rules = *before.rules}, migration);
        if (!rules->status) return carry_on_without(game, rules->status.error());
        return migrate(game, journal->history(), *rules, migration);
    }();
    if (!report) return report.error();

    if (const Status started = journal->start(game.recorded(), game.open_run()); !started) return started.error();
    game.forget_output();
    if (repaired.repaired()) report->warnings.push_back({repaired.to_string()});
    return std::make_shared<Session>(std::move(journal), std::move(game), before, std::move(*report), repaired);
}

}  // namespace

Result<std::shared_ptr<Session>> Session::open(const std::filesystem::path& folder, const LoadedRules* rules,
                                               const OpenOptions& options, OptionalParts parts,
                                               MigrateOptions migration) {
    auto session = open_as_it_is(folder, rules, options, parts, migration, {});
    if (session || session.error().code != ErrorCode::damaged || !options.repair) return session;
    const auto repaired = repair(folder);
    if (!repaired) return repaired.error();
    session = open_as_it_is(folder, rules, options, parts, migration, *repaired);
    if (session || !repaired->repaired()) return session;
    // No later opening could tell what the repair lost.
    return Error{session.error().code, session.error().message + ". " + repaired->to_string()};
}

}  // namespace waymark::detail
