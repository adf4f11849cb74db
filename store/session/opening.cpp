#include "store/session/opening.hpp"

#include <thread>

#include "migrate/report.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/node.hpp"
#include "store/log/compare.hpp"
#include "store/log/new_history.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/claimants.hpp"
#include "store/recovery/settle.hpp"
#include "store/session/moving.hpp"
#include "store/session/profile.hpp"

namespace waymark::detail {
namespace {

/// Where a game's old save cannot even be looked for, starting a new game would hide it.
bool may_exist(const std::filesystem::path& file) {
    const auto type = guarded([&] {
        require_reachable(system_disk(), absolute_path(file));
        return system_disk().type_of(file);
    });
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

/// A network drive that is waking up, or a scanner that holds a file, refuses only for a moment.
template <class Work>
auto with_quick_tries(const Work& work) {
    auto done = guarded(work);
    for (int tries = 1; has_threads && tries < 3 && !done && done.error().code == ErrorCode::io; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20 * tries));
        done = guarded(work);
    }
    return or_throw(std::move(done));
}

/// A power cut can tear a commit that was not synced and leave later ones, so this is no reason to refuse the save.
void note_cut_off(const Committer& committer, RepairReport& report) {
    if (committer.cut_off().empty()) return;
    report_cut_off(committer.root(), committer.cut_off(), report);
    report.summary = summary_of(committer.history().head());
    report.digest = digest(committer.state());
}

/// One try at opening a save as it lies, or at making it.
struct Opening {
    const Path& path;
    const Storage& storage;
    const LoadedRules* rules;
    const OpenOptions& options;
    OptionalParts parts;
    const MigrateOptions& migration;
    Purpose purpose;

    /// Until the save has been `settled`, anything that settling would change fails it as `diverged` or `damaged`.
    [[nodiscard]] Result<Save> attempt(const RepairReport* settled, const Warning* warning = nullptr) const {
        return guarded([&] { return Handles::wrap<Save>(session(settled, warning)); });
    }

    [[nodiscard]] std::optional<Committer> existing(bool is_settled) const {
        const auto save = backend_at(path, storage);
        std::optional<Committer> committer;
        if (save->holds() == Backend::Holds::save) committer.emplace(*save, save->lock());
        if (!is_settled && ((committer && committer->has_damage()) || !gather(*save).empty()))
            throw_error(ErrorCode::diverged, "");
        return committer;
    }

    /// Null unless it is a slot that has something to share, and a profile.
    [[nodiscard]] std::shared_ptr<ProfileLink> link_for(const State& state) const {
        if (options.profile.empty() || options.is_profile || state.sharing.is_profile ||
            !has_shared_things(*state.rules))
            return nullptr;
        if (anchored(options.profile).lexically_normal() == anchored(path).lexically_normal())
            throw_error(ErrorCode::invalid_input, in_quotes(utf8_of(path)) + " cannot be its own profile");
        return std::make_shared<ProfileLink>(options.profile, path, storage, rules != nullptr && rules->status);
    }

    /// A slot takes from its profile, and a profile that `may_lack` something from the slots.
    [[nodiscard]] MigrateOptions sharing(std::shared_ptr<ProfileLink>& link, bool may_lack) const {
        MigrateOptions with_taking = migration;
        with_taking.take = [this, &link, may_lack](Game& game, std::vector<Warning>& warnings) {
            if (options.is_profile) mark_as_profile(game);
            if (options.is_profile && may_lack) rebuild_profile(game, path, storage);
            link = link_for(game.state());
            if (link) link->take(game, warnings);
        };
        return with_taking;
    }

    [[nodiscard]] MigrationReport resume(Game& game, const Committer& committer, const MigrateOptions& how) const {
        if (rules != nullptr) {
            if (!rules->status) return carry_on_without(game, rules->status.error());
            auto report = migrate(game, committer.history(), *rules, how);
            // These two refusals change nothing, and a profile that a later version has written is still of use.
            const bool keeps_own =
                !report && options.is_profile &&
                (report.error().code == ErrorCode::newer_game || report.error().code == ErrorCode::rename_conflict);
            if (!keeps_own) return or_throw(std::move(report));
        }
        return or_throw(migrate(game, committer.history(), {.rules = *game.state().rules}, how));
    }

    [[nodiscard]] Committer create(Game& game, const MigrateOptions& how, MigrationReport& report,
                                   RepairReport& repaired) const {
        auto save = backend_at(path, storage);
        save->require_room();
        const bool has_leftovers = save->holds() == Backend::Holds::leftovers;
        if (rules == nullptr || !options.create) {
            if (has_leftovers) save->require_save();
            throw_error(ErrorCode::not_found, save->subject().shown + ": there is no save here");
        }
        report = or_throw(start_game(game, *rules, options, parts, how));
        if (save->disk().type_of(save->root()) == EntryType::file)
            report.warnings.push_back({in_quotes(save->subject().shown) + " was an empty file, so this is a new game"});
        if (has_leftovers) {
            repaired.problems.push_back(utf8_of(save->root().filename()) + ": the file was deleted or renamed");
            repaired.binned = save->subject().explaining([&] { return save->bin_leftovers(); });
            save = backend_at(path, storage);
        }
        MemorySource first;
        first.batch = std::exchange(game.recorded(), {});
        const Seq sealed = first.batch.size();
        first.batch.append(game.open_run());
        const Commits commits = commits_of({first, sealed, wall_clock()}, storage);
        return {*save, save->subject().explaining([&] { return save->create(commits); })};
    }

    [[nodiscard]] std::shared_ptr<Session> session(const RepairReport* settled, const Warning* warning) const {
        RepairReport repaired = settled != nullptr ? *settled : RepairReport{};
        std::optional<Committer> committer = with_quick_tries([&] { return existing(settled != nullptr); });
        SignalledState before{State{}};
        Game game;
        MigrationReport report;
        std::shared_ptr<ProfileLink> link;
        if (committer) {
            game = Game(committer->state(), committer->open_run(), &committer->sealed_state());
            before = SignalledState(game.state());
            const bool may_lack = repaired.repaired() || !committer->at_rest();
            const bool only_receives =
                rules == nullptr && purpose == Purpose::tool && options.is_profile && game.state().sharing.is_profile;
            if (may_lack || !only_receives) report = resume(game, *committer, sharing(link, may_lack));
            if (!link) link = link_for(game.state());
        } else {
            committer.emplace(create(game, sharing(link, true), report, repaired));
        }

        if (purpose == Purpose::play) committer->prepare();
        note_cut_off(*committer, repaired);
        auto journal = std::make_unique<Journal>(std::move(*committer), storage.writer_thread);
        if (!game.recorded().empty()) {
            journal->append(game.recorded(), game.open_run());
            game.forget_output();
            (void)journal->flush();  // A disk that refuses shows in the health.
        }
        if (repaired.repaired()) report.warnings.push_back({repaired.to_string()});
        if (warning != nullptr) report.warnings.push_back(*warning);
        auto opened = std::make_shared<Session>(std::move(journal), std::move(game), std::move(before),
                                                std::move(report), std::move(repaired), migration.migrators);
        if (link) opened->link(std::move(link));
        return opened;
    }

    /// For a profile of which nothing can be mended. Its files go to the bin.
    [[nodiscard]] Result<Save> start_afresh(const Error& damage) const {
        const auto binned = guarded([&] {
            HeldSave ruin(path, storage);
            const Path place = ruin.backend().bin_entry() / ruin.backend().root().filename();
            ruin.move_to(place);
            return place;
        });
        if (!binned) return damage;
        const RepairReport report{.problems = {utf8_of(path.filename()) + ": nothing of it could be mended"},
                                  .complete = false,
                                  .set_aside = binned->parent_path()};
        return attempt(&report);
    }
};

}  // namespace

MigrateOptions migrate_options(const OpenOptions& options, OptionalParts parts) {
    return {.allow_downgrade = options.allow_downgrade, .can_win = parts.planner, .migrators = options.migrators};
}

Result<Save> open_save(const Path& path, const LoadedRules* rules, const OpenOptions& options, OptionalParts parts,
                       const MigrateOptions& migration, Purpose purpose, Storage storage) {
    if (options.income_sync_interval.count() < 0)
        return Error{ErrorCode::invalid_input, "the interval between syncs of income cannot be negative"};
    storage.store = options.is_profile && options.store == Store::standard ? Store::file : options.store;
    storage.income_sync_ms = options.income_sync_interval.count();
    storage.history_limit = options.history_limit;
    const Opening opening{path, storage, rules, options, parts, migration, purpose};
    auto save = opening.attempt(nullptr);
    if (save) return save;
    const auto exists = [&] { return guarded([&] { backend_at(path, storage)->require_save(); }).ok(); };
    const ErrorCode code = save.error().code;
    const bool opens = code == ErrorCode::diverged;
    // In a history that has a gap, further damage looks like events that are not found.
    if (!opens && code != ErrorCode::damaged && (code != ErrorCode::not_found || !exists())) return save;

    const Loss loss = options.repair || options.is_profile ? Loss::any : opens ? Loss::old_events : Loss::none;
    const auto settled = guarded([&] { return repair_save(*backend_at(path, storage), {loss}); });
    if (!settled) {
        if (options.is_profile && rules != nullptr && rules->status && settled.error().code == ErrorCode::damaged)
            return opening.start_afresh(settled.error());
        // A full or read-only disk keeps nobody from playing a save that opens as it lies.
        const bool may_wait = opens && settled.error().code == ErrorCode::io && exists();
        const RepairReport nothing;
        const Warning put_off{
            "the save is played as it lies, because a damaged file, a rescue file or a conflicted copy could not "
            "be put in order, which the next opening tries again: " +
            settled.error().message};
        if (auto as_it_lies = may_wait ? opening.attempt(&nothing, &put_off) : settled.error()) return as_it_lies;
        return settled.error();
    }
    save = opening.attempt(&*settled);
    if (save || !settled->repaired()) return save;
    // No later opening could tell what was done.
    return Error{save.error().code, save.error().message + ". " + settled->to_string()};
}

Result<MigrationReport> preview(const Path& path, const LoadedRules& rules, const MigrateOptions& migration) {
    return guarded([&] { return or_throw(preview(*open_history(path, {}, &rules.rules), rules, migration)); });
}

Result<MigrationReport> preview(const StoredHistory& history, const LoadedRules& rules,
                                const MigrateOptions& migration) {
    return guarded([&] {
        Game game(or_throw(history.state_at(history.last_seq())), history.open_run());
        return or_throw(migrate(game, history, rules, migration));
    });
}

}  // namespace waymark::detail
