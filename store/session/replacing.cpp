#include "store/session/replacing.hpp"

#include <atomic>

#include "events/paths.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"
#include "store/log/lock_keeper.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/recovery.hpp"
#include "store/session/opening.hpp"
#include "store/session/profile.hpp"

namespace waymark {
namespace detail {
namespace {

Result<Save> open_as(const Opener& opener) {
    return open_save(opener.path, opener.rules ? &inside(*opener.rules) : nullptr, opener.options, opener.parts,
                     migrate_options(opener.options, opener.parts), Purpose::play, opener.storage);
}

/// A file that the game could not open would lock the player out.
Status check_opens(const Path& file, const LoadedRules& rules, const MigrateOptions& migration) {
    const auto previewed = preview(file, rules, migration);
    if (previewed) return {};
    Error error = previewed.error();
    const std::string name = utf8_of(file);
    if (error.message.find(name) == std::string::npos)
        error.message = in_quotes(name) + " cannot be used: " + error.message;
    return error;
}

/// The rules that the game gave, or else the save's own.
const LoadedRules& rules_in_use(const Session& session, std::optional<LoadedRules>& own) {
    const std::optional<Rules>& given = session.opener()->rules;
    if (given && given->status()) return inside(*given);
    return own.emplace(LoadedRules{.rules = *inside(session.state()).rules});
}

bool has_replaced(ImportOutcome outcome) {
    return outcome != ImportOutcome::unchanged && outcome != ImportOutcome::kept_save;
}

Result<ImportReport> replace_by(Session& session, const Path& file, Keep keep) {
    const std::shared_ptr<const Opener> opener = session.opener();
    const auto held = opener->storage.locks->hold();
    if (const Status closed = session.close(); !closed) return closed.error();
    auto report =
        guarded([&] { return import_history(*open_history(file), *backend_at(opener->path, opener->storage), keep); });
    auto reopened = open_as(*opener);
    if (!reopened) return reopened.error();
    session.take_over(Handles::session_of(*reopened), report && has_replaced(report->outcome));
    return report;
}

/// Listeners hear of it once the locks are as usual again. One of them may destroy the `Save`.
Result<ImportReport> replace_and_tell(Session& session, const Path& file, Keep keep) {
    auto report = replace_by(session, file, keep);
    (void)session.flush();
    return report;
}

}  // namespace

Result<Save> open_for_game(Opener opener) {
    opener.storage.locks = std::make_shared<LockKeeper>();
    auto save = open_as(opener);
    if (!save && save.error().code == ErrorCode::in_use &&
        guarded([&] { Profile::make_way(opener.path, opener.storage); }))
        save = open_as(opener);
    if (!save) return save;
    if (opener.options.is_profile || inside(save->state()).sharing.is_profile)
        Profile::at(opener.path, opener.storage)->held_by_game(Handles::session_of(*save));
    if (!opener.options.profile.empty()) opener.options.profile = anchored(opener.options.profile);
    opener.path = anchored(opener.path);
    opener.options.create = false;
    opener.options.old_save.reset();
    Handles::session_of(*save).remember(std::make_shared<const Opener>(std::move(opener)));
    return save;
}

Result<ImportReport> import_into_open(Session& session, const Path& file, Keep keep) {
    if (const Status ready = session.check_replaceable(); !ready) return ready.error();
    const Opener& opener = *session.opener();
    std::optional<LoadedRules> own;
    const Status opens = check_opens(file, rules_in_use(session, own), migrate_options(opener.options, {}));
    return opens ? replace_and_tell(session, file, keep) : opens.error();
}

Result<ImportReport> start_over(Session& session) {
    if (const Status ready = session.check_replaceable(); !ready) return ready.error();
    static std::atomic<unsigned> count = 0;
    const Path folder = Path(":memory:") / ("new game " + std::to_string(++count));
    const Path file = folder / "new game";
    std::optional<LoadedRules> own;
    const OpenOptions options{.migrators = session.opener()->options.migrators,
                              .is_profile = inside(session.state()).sharing.is_profile};
    const Status made = guarded([&] {
        or_throw(or_throw(open_save(file, &rules_in_use(session, own), options, {}, migrate_options(options, {}),
                                    Purpose::tool))
                     .close());
    });
    auto report = made ? replace_and_tell(session, file, Keep::restore) : made.error();
    (void)guarded([&] { remove_tree(default_disk(), folder); });
    return report;
}

}  // namespace detail

Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save,
                                 const Rules& rules, Keep keep, Store store) {
    const Status opens = rules.status() ? detail::check_opens(file, detail::inside(rules), {}) : rules.status();
    return opens ? import_save(file, save, keep, store) : opens.error();
}

}  // namespace waymark
