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

/// Reads what is to be imported, given the rules that a save code would need. Throws `Failure`.
using Source = std::function<std::unique_ptr<StoredHistory>(const RuleSet&)>;

Source file_source(const Path& file) {
    return [file](const RuleSet& rules) { return open_history(file, {}, &rules); };
}

Source bytes_source(std::string_view bytes) {
    return [bytes](const RuleSet& rules) { return history_in(bytes, &rules); };
}

/// A file that the game could not open would lock the player out.
Status check_opens(const Source& source, const LoadedRules& rules, const MigrateOptions& migration) {
    const auto history = guarded([&] { return source(rules.rules); });
    if (!history) return history.error();
    const auto previewed = preview(**history, rules, migration);
    if (previewed) return {};
    Error error = previewed.error();
    const Subject& subject = (*history)->subject();
    const std::string name = subject.shown == Subject::given ? subject.name() : in_quotes(subject.shown);
    if (error.message.find(name) == std::string::npos) error.message = name + " cannot be used: " + error.message;
    return error;
}

Result<ImportReport> import_with_rules(const Source& source, const Path& save, const Rules& rules, Keep keep,
                                       Store store) {
    if (const Status opens = rules.status() ? check_opens(source, inside(rules), {}) : rules.status(); !opens)
        return opens.error();
    return guarded([&] { return import_history(*source(inside(rules).rules), *backend_at(save, {store}), keep); });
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

Result<ImportReport> replace_by(Session& session, const Source& source, Keep keep) {
    std::optional<LoadedRules> own;
    const RuleSet& rules = rules_in_use(session, own).rules;
    const std::shared_ptr<const Opener> opener = session.opener();
    const auto held = opener->storage.locks->hold();
    if (const Status closed = session.close(); !closed) return closed.error();
    auto report =
        guarded([&] { return import_history(*source(rules), *backend_at(opener->path, opener->storage), keep); });
    auto reopened = open_as(*opener);
    if (!reopened) return reopened.error();
    session.take_over(Handles::session_of(*reopened), report && has_replaced(report->outcome));
    return report;
}

/// Listeners hear of it once the locks are as usual again. One of them may destroy the `Save`.
Result<ImportReport> replace_and_tell(Session& session, const Source& source, Keep keep) {
    auto report = replace_by(session, source, keep);
    (void)session.flush();
    return report;
}

Result<ImportReport> check_and_replace(Session& session, const Source& source, Keep keep) {
    if (const Status ready = session.check_replaceable(); !ready) return ready.error();
    const Opener& opener = *session.opener();
    std::optional<LoadedRules> own;
    const Status opens = check_opens(source, rules_in_use(session, own), migrate_options(opener.options, {}));
    return opens ? replace_and_tell(session, source, keep) : opens.error();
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
    return check_and_replace(session, file_source(file), keep);
}

Result<ImportReport> import_bytes_into_open(Session& session, std::string_view bytes, Keep keep) {
    return check_and_replace(session, bytes_source(bytes), keep);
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
    auto report = made ? replace_and_tell(session, file_source(file), Keep::restore) : made.error();
    (void)guarded([&] { remove_tree(default_disk(), folder); });
    return report;
}

}  // namespace detail

Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save,
                                 const Rules& rules, Keep keep, Store store) {
    return detail::import_with_rules(detail::file_source(file), save, rules, keep, store);
}

Result<ImportReport> import_bytes(std::string_view bytes, const std::filesystem::path& save, const Rules& rules,
                                  Keep keep, Store store) {
    return detail::import_with_rules(detail::bytes_source(bytes), save, rules, keep, store);
}

}  // namespace waymark
