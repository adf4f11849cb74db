#include "projections/state/handles.hpp"
#include "store/bindings/c/callbacks.hpp"
#include "store/bindings/c/reports.hpp"
#include "store/bindings/c/save_handle.hpp"
#include "store/session/opening.hpp"

using namespace waymark;
using namespace waymark::detail::c;

namespace {

constexpr std::uint32_t open_flags = WAYMARK_OPEN_EXISTING | WAYMARK_OPEN_ALLOW_DOWNGRADE |
                                     WAYMARK_OPEN_CHECK_WINNABLE | WAYMARK_OPEN_HEAR_EVERYTHING | WAYMARK_OPEN_REPAIR |
                                     WAYMARK_OPEN_ONE_FILE;

OpenOptions open_options_of(const waymark_open_options& given) {
    OpenOptions options{.create = (given.flags & WAYMARK_OPEN_EXISTING) == 0,
                        .allow_downgrade = (given.flags & WAYMARK_OPEN_ALLOW_DOWNGRADE) != 0,
                        .check_winnable = (given.flags & WAYMARK_OPEN_CHECK_WINNABLE) != 0,
                        .repair = (given.flags & WAYMARK_OPEN_REPAIR) != 0,
                        .store = (given.flags & WAYMARK_OPEN_ONE_FILE) != 0 ? Store::file : Store::standard};
    if (given.income_sync_ms != 0) options.income_sync_interval = std::chrono::milliseconds(given.income_sync_ms);
    for (std::size_t i = 0; i < given.migrator_count; ++i) {
        options.migrators.push_back(migrator_of((&required(given.migrators, "migrators"))[i]));
    }
    if (given.old_save != nullptr || given.old_save_text != nullptr) {
        OldSave& old_save = options.old_save.emplace();
        if (given.old_save != nullptr) old_save.file = path_of(given.old_save, "old_save");
        old_save.map = path_of(given.old_save_map, "old_save_map");
        if (given.old_save_text != nullptr) old_save.text = given.old_save_text;
        if (given.old_save_map_text != nullptr) old_save.map_text = given.old_save_map_text;
    }
    return options;
}

}  // namespace

waymark_code waymark_open(const char* folder, const waymark_rules* rules, const waymark_open_options* options,
                          waymark_save** save) {
    return create(save, [&] {
        const auto given = options_of(options, open_flags);
        const auto path = path_of(folder, "folder");
        const OpenOptions chosen = open_options_of(given);
        const auto parts = detail::parts_for(chosen);
        auto opened = detail::open_save(path, rules != nullptr ? &detail::inside(rules->rules) : nullptr, chosen, parts,
                                        migrate_options(chosen, parts));
        auto handle = std::make_unique<waymark_save>(waymark_save{{}, value_of(std::move(opened))});
        const bool everything = (given.flags & WAYMARK_OPEN_HEAR_EVERYTHING) != 0;
        handle->notices.listen(handle->save, everything ? Hear::everything : Hear::since_opening);
        return handle.release();
    });
}

waymark_code waymark_migration(const waymark_save* save, waymark_data** out) {
    return report(out, [&] { return describe(save_of(save).migration()); });
}

waymark_code waymark_repair_report(const waymark_save* save, waymark_data** out) {
    return report(out, [&] { return describe(save_of(save).repair_report()); });
}

waymark_code waymark_preview_migration(const char* folder, const waymark_rules* rules,
                                       const waymark_open_options* options, waymark_data** out) {
    return report(out, [&] {
        const OpenOptions chosen = open_options_of(options_of(options, open_flags));
        return describe(value_of(preview_migration(path_of(folder, "folder"), required(rules, "rules").rules, chosen)));
    });
}

waymark_code waymark_health(const waymark_save* save, uint64_t* durable) {
    if (durable != nullptr) *durable = 0;
    return guarded([&] {
        const Health health = save_of(save).health();
        if (durable != nullptr) *durable = health.durable;
        return health.failure ? Status(*health.failure) : Status{};
    });
}

waymark_code waymark_rescue_file(const waymark_save* save, waymark_data** path) {
    return report(path, [&] { return describe(save_of(save).health().rescue); });
}

waymark_code waymark_save_export(waymark_save* save, const char* file, int32_t overwrite, waymark_data** summary) {
    return report(summary, [&] {
        const Overwrite which = overwrite != 0 ? Overwrite::always : Overwrite::unless_play_is_lost;
        return describe(value_of(save_of(save).export_to(path_of(file, "file"), which)));
    });
}

waymark_code waymark_flush(waymark_save* save) {
    return guarded([&] { return save_of(save).flush(); });
}
waymark_code waymark_close(waymark_save* save) {
    return guarded([&] { return save_of(save).close(); });
}
void waymark_save_free(waymark_save* save) { delete save; }

const waymark_state* waymark_save_state(const waymark_save* save) {
    return save != nullptr ? to_c(&save->save.state()) : nullptr;
}

const waymark_notice* waymark_poll(waymark_save* save) {
    return value_or_zero([&] {
        // Setting the clock announces a change of health, which a paused game would otherwise never hear of.
        save_of(save).set_time(save_of(save).time());
        return save->notices.take();
    });
}
