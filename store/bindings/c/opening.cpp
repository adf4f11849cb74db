#include "store/bindings/c/calls.hpp"
#include "store/session/replacing.hpp"

namespace waymark::detail::c {
namespace {

constexpr std::uint32_t open_flags = WAYMARK_OPEN_EXISTING | WAYMARK_OPEN_ALLOW_DOWNGRADE |
                                     WAYMARK_OPEN_CHECK_WINNABLE | WAYMARK_OPEN_HEAR_EVERYTHING | WAYMARK_OPEN_REPAIR |
                                     WAYMARK_OPEN_ONE_FILE | WAYMARK_OPEN_LISTEN_LATER | WAYMARK_OPEN_EVERY_CHANGE |
                                     WAYMARK_OPEN_OLD_VALUES_AS_WRITTEN | WAYMARK_OPEN_AS_PROFILE;
constexpr std::size_t most_notices = 4096;

OpenOptions open_options_of(const waymark_open_options& given) {
    OpenOptions options{.create = (given.flags & WAYMARK_OPEN_EXISTING) == 0,
                        .allow_downgrade = (given.flags & WAYMARK_OPEN_ALLOW_DOWNGRADE) != 0,
                        .check_winnable = (given.flags & WAYMARK_OPEN_CHECK_WINNABLE) != 0,
                        .repair = (given.flags & WAYMARK_OPEN_REPAIR) != 0,
                        .store = (given.flags & WAYMARK_OPEN_ONE_FILE) != 0 ? Store::file : Store::standard};
    if (given.income_sync_ms != 0) options.income_sync_interval = std::chrono::milliseconds(given.income_sync_ms);
    if (given.profile != nullptr) options.profile = path_of(given.profile, "profile");
    options.is_profile = (given.flags & WAYMARK_OPEN_AS_PROFILE) != 0;
    if (given.history_limit != 0) options.history_limit = required_limit(given.history_limit);
    for (std::size_t i = 0; i < given.migrator_count; ++i) {
        options.migrators.push_back(migrator_of((&required(given.migrators, "migrators"))[i]));
    }
    if (given.old_save != nullptr || given.old_save_text != nullptr) {
        OldSave& old_save = options.old_save.emplace();
        if (given.old_save != nullptr) old_save.file = path_of(given.old_save, "old_save");
        old_save.map = path_of(given.old_save_map, "old_save_map");
        if (given.old_save_text != nullptr) old_save.text = given.old_save_text;
        if (given.old_save_map_text != nullptr) old_save.map_text = given.old_save_map_text;
        old_save.values_as_written = (given.flags & WAYMARK_OPEN_OLD_VALUES_AS_WRITTEN) != 0;
    }
    return options;
}

}  // namespace

Save open_listening(const Path& folder, const Rules* rules, const waymark_open_options* options) {
    const auto given = options_of(options, open_flags);
    const OpenOptions chosen = open_options_of(given);
    Save save = or_throw(open_for_game(
        {folder, rules != nullptr ? std::optional(*rules) : std::nullopt, chosen, optional_parts(chosen)}));
    if ((given.flags & WAYMARK_OPEN_EVERY_CHANGE) == 0) Handles::session_of(save).changes().bound(most_notices);
    if ((given.flags & WAYMARK_OPEN_LISTEN_LATER) != 0) return save;
    const Hear hear = (given.flags & WAYMARK_OPEN_HEAR_EVERYTHING) != 0 ? Hear::everything : Hear::since_opening;
    for (std::size_t topic = 0; topic < topics.size(); ++topic) {
        if (!topics[topic].is_costly) listen_to(save, static_cast<Topic>(topic), hear);
    }
    return save;
}

Result<MigrationReport> preview_with(const Path& folder, const Rules& rules, const waymark_open_options* options) {
    const OpenOptions chosen = open_options_of(options_of(options, open_flags));
    return preview_migration(folder, rules, chosen, optional_parts(chosen));
}

}  // namespace waymark::detail::c

waymark_code waymark_health(const waymark_save* save, uint64_t* result) {
    using namespace waymark;
    if (result != nullptr) *result = 0;
    return detail::c::guarded([&] {
        const Health health = detail::c::save_of(save).health();
        if (result != nullptr) *result = health.durable;
        return health.failure ? Status(*health.failure) : Status{};
    });
}
