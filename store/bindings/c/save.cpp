#include <array>

#include "projections/state/handles.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/callbacks.hpp"
#include "store/bindings/c/notices.hpp"
#include "store/bindings/c/reports.hpp"
#include "store/session/opening.hpp"

using namespace waymark;
using namespace waymark::detail::c;

struct waymark_save {
    Notices notices;
    Save save;
};

namespace {

constexpr std::uint32_t open_flags = WAYMARK_OPEN_EXISTING | WAYMARK_OPEN_ALLOW_DOWNGRADE |
                                     WAYMARK_OPEN_CHECK_WINNABLE | WAYMARK_OPEN_HEAR_EVERYTHING | WAYMARK_OPEN_REPAIR |
                                     WAYMARK_OPEN_ONE_FILE;

auto& save_of(auto* handle) { return required(handle, "save").save; }

OpenOptions open_options_of(const waymark_open_options& given) {
    OpenOptions options{.create = (given.flags & WAYMARK_OPEN_EXISTING) == 0,
                        .allow_downgrade = (given.flags & WAYMARK_OPEN_ALLOW_DOWNGRADE) != 0,
                        .check_winnable = (given.flags & WAYMARK_OPEN_CHECK_WINNABLE) != 0,
                        .repair = (given.flags & WAYMARK_OPEN_REPAIR) != 0,
                        .store = (given.flags & WAYMARK_OPEN_ONE_FILE) != 0 ? Store::file : Store::standard};
    for (std::size_t i = 0; i < given.migrator_count; ++i) {
        options.migrators.push_back(migrator_of((&required(given.migrators, "migrators"))[i]));
    }
    if (given.old_save != nullptr || given.old_save_text != nullptr) {
        OldSave& old_save = options.old_save.emplace();
        if (given.old_save != nullptr) old_save.file = path_of(given.old_save, "old_save");
        old_save.map = path_of(given.old_save_map, "old_save_map");
        if (given.old_save_text != nullptr) old_save.text = given.old_save_text;
    }
    return options;
}

template <class T>
std::optional<T> unless_unchanged(std::int64_t value) {
    return value == WAYMARK_UNCHANGED ? std::nullopt : std::optional{static_cast<T>(value)};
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

int64_t waymark_time(const waymark_save* save) { return save != nullptr ? save->save.time() : 0; }

void waymark_set_time(waymark_save* save, int64_t now) {
    guarded([&] {
        save_of(save).set_time(now);
        return Status{};
    });
}

waymark_code waymark_earn(waymark_save* save, const char* currency, waymark_amount amount, const char* why) {
    return guarded(
        [&] { return save_of(save).earn(text_of(currency, "currency"), from_c(amount), text_or_empty(why)); });
}
waymark_code waymark_accrue(waymark_save* save, const char* currency, waymark_amount amount, const char* why) {
    return guarded(
        [&] { return save_of(save).accrue(text_of(currency, "currency"), from_c(amount), text_or_empty(why)); });
}
waymark_code waymark_spend(waymark_save* save, const char* currency, waymark_amount amount, const char* why) {
    return guarded(
        [&] { return save_of(save).spend(text_of(currency, "currency"), from_c(amount), text_or_empty(why)); });
}

waymark_code waymark_buy(waymark_save* save, const char* generator, int64_t count, const waymark_price* cost,
                         size_t prices) {
    return guarded([&] {
        std::vector<Price> total;
        for (std::size_t i = 0; i < prices; ++i) {
            const waymark_price& price = (&required(cost, "cost"))[i];
            total.push_back({std::string(text_of(price.currency, "a price's currency")), from_c(price.amount)});
        }
        return save_of(save).buy(text_of(generator, "generator"), std::move(total), count);
    });
}

waymark_code waymark_set_generator(waymark_save* save, const char* generator, int64_t owned, int32_t unlocked,
                                   int32_t available) {
    return guarded([&] {
        return save_of(save).perform({.verb = Verb::generator,
                                      .id = std::string(text_of(generator, "generator")),
                                      .owned = unless_unchanged<std::int64_t>(owned),
                                      .unlocked = unless_unchanged<bool>(unlocked),
                                      .available = unless_unchanged<bool>(available)});
    });
}

waymark_code waymark_set_flag(waymark_save* save, const char* flag, int32_t on) {
    return guarded([&] { return save_of(save).set_flag(text_of(flag, "flag"), on != 0); });
}
waymark_code waymark_learn(waymark_save* save, const char* knowledge) {
    return guarded([&] { return save_of(save).learn(text_of(knowledge, "knowledge")); });
}
waymark_code waymark_reset(waymark_save* save, const char* reset) {
    return guarded([&] { return save_of(save).reset(text_of(reset, "reset")); });
}
waymark_code waymark_set_number(waymark_save* save, const char* key, waymark_amount number) {
    return guarded([&] { return save_of(save).set_number(text_of(key, "key"), from_c(number)); });
}
waymark_code waymark_set_text(waymark_save* save, const char* key, const char* text) {
    return guarded([&] { return save_of(save).set_text(text_of(key, "key"), text_of(text, "text")); });
}
waymark_code waymark_set_json(waymark_save* save, const char* key, const char* json) {
    return guarded([&] { return save_of(save).set_json(text_of(key, "key"), text_of(json, "json")); });
}

waymark_code waymark_move(waymark_save* save, waymark_verb verb, const char* id, int64_t count) {
    static constexpr std::array verbs{Verb::go,        Verb::take,  Verb::drop,   Verb::install,
                                      Verb::uninstall, Verb::begin, Verb::cancel, Verb::use};
    return guarded([&] {
        return save_of(save).perform({.verb = verbs[enum_of(verb, WAYMARK_VERB_USE, "verb")],
                                      .id = std::string(text_of(id, "id")),
                                      .count = count});
    });
}

waymark_code waymark_perform(waymark_save* save, const char* action) {
    return guarded([&] {
        std::vector<Warning> warnings;
        Notices& notices = required(save, "save").notices;
        const Action parsed = value_of(Action::parse(text_of(action, "action"), &warnings));
        for (const Warning& warning : warnings) notices.warn(warning);
        return save->save.perform(parsed);
    });
}
