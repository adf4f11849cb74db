#include "store/session/opening.hpp"

#include "migrate/report.hpp"
#include "projections/state/handles.hpp"
#include "store/log/new_history.hpp"

namespace waymark::detail {
namespace {

/// Where a game's old save cannot even be looked for, starting a new game would hide it.
bool may_exist(const std::filesystem::path& file) {
    const auto type = guarded([&] { return system_disk().type_of(file); });
    return !type || *type != EntryType::absent;
}

Result<MigrationReport> start_game(Game& game, const LoadedRules& rules, const OpenOptions& options,
                                   OptionalParts parts, MigrateOptions migration) {
    if (!rules.status) {
        return Error{rules.status.error().code, "a new save needs rules: " + rules.status.error().message};
    }
    MigrationReport imported;
    const bool imports = options.old_save && (options.old_save->text || may_exist(options.old_save->file));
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

std::shared_ptr<Session> open_session(const Backend& save, const LoadedRules* rules, const OpenOptions& options,
                                      OptionalParts parts, const MigrateOptions& migration, RepairReport repaired,
                                      Purpose purpose) {
    std::optional<Committer> committer;
    SignalledState before{State{}};
    Game game;
    MigrationReport report;
    if (save.holds() == Backend::Holds::save) {
        committer.emplace(save, save.lock());
        game = Game(committer->state(), committer->open_run());
        before = SignalledState(game.state());
        if (rules == nullptr) {
            report = or_throw(migrate(game, committer->history(), {.rules = *game.state().rules}, migration));
        } else if (rules->status) {
            report = or_throw(migrate(game, committer->history(), *rules, migration));
        } else {
            report = carry_on_without(game, rules->status.error());
        }
    } else {
        save.require_room();
        if (rules == nullptr || !options.create) {
            throw_error(ErrorCode::not_found, save.subject().shown + ": there is no save here");
        }
        report = or_throw(start_game(game, *rules, options, parts, migration));
        MemorySource first;
        first.batch = std::exchange(game.recorded(), {});
        const Seq sealed = first.batch.size();
        first.batch.append(game.open_run());
        const Commits commits = commits_of({first, sealed, wall_clock()}, save.storage());
        committer.emplace(save, save.subject().explaining([&] { return save.create(commits); }));
    }

    if (purpose == Purpose::play) committer->prepare();
    auto journal = std::make_unique<Journal>(std::move(*committer), save.storage().writer_thread);
    if (!game.recorded().empty()) {
        journal->append(game.recorded(), game.open_run());
        game.forget_output();
        (void)journal->flush();  // A disk that refuses shows in the health.
    }
    if (repaired.repaired()) report.warnings.push_back({repaired.to_string()});
    return std::make_shared<Session>(std::move(journal), std::move(game), std::move(before), std::move(report),
                                     std::move(repaired), migration.migrators);
}

}  // namespace

MigrateOptions migrate_options(const OpenOptions& options, OptionalParts parts) {
    return {.allow_downgrade = options.allow_downgrade, .can_win = parts.planner, .migrators = options.migrators};
}

Result<Save> open_save(const Path& path, const LoadedRules* rules, const OpenOptions& options, OptionalParts parts,
                       const MigrateOptions& migration, Purpose purpose) {
    if (options.income_sync_interval.count() < 0)
        return Error{ErrorCode::invalid_input, "the interval between syncs of income cannot be negative"};
    const Storage storage{options.store, options.income_sync_interval.count()};
    const auto attempt = [&](const RepairReport& repaired) {
        return guarded([&] {
            return Handles::wrap<Save>(
                open_session(*backend_at(path, storage), rules, options, parts, migration, repaired, purpose));
        });
    };
    auto save = attempt({});
    // Another history among the save's files is always kept first, since playing on would destroy it.
    if (save ||
        (save.error().code != ErrorCode::diverged && (save.error().code != ErrorCode::damaged || !options.repair)))
        return save;
    const auto repaired = repair(path);
    if (!repaired) return repaired.error();
    save = attempt(*repaired);
    if (save || !repaired->repaired()) return save;
    // No later opening could tell what the repair lost.
    return Error{save.error().code, save.error().message + ". " + repaired->to_string()};
}

Result<MigrationReport> preview(const Path& path, const LoadedRules& rules, const MigrateOptions& migration) {
    return guarded([&] {
        const auto history = open_history(path);
        Game game(or_throw(history->state_at(history->last_seq())), history->open_run());
        return or_throw(migrate(game, *history, rules, migration));
    });
}

}  // namespace waymark::detail
