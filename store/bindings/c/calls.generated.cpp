// Written by `tools/dev declare` from the tables. Do not edit.
// clang-format off
#include "store/bindings/c/calls.hpp"

// The namespace does not show in the name of a C function.
namespace waymark::detail::c {

using namespace shape;

extern "C" {

WAYMARK_API waymark_amount waymark_amount_from_double(double c_value) {
    return to_c(value_or_zero([&] {
        auto&& value = c_value;
        return Amount(value);
    }));
}

WAYMARK_API waymark_amount waymark_amount_from_float(float c_value) {
    return to_c(value_or_zero([&] {
        auto&& value = c_value;
        return Amount(value);
    }));
}

WAYMARK_API double waymark_amount_to_double(waymark_amount c_amount) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        return amount.to_double();
    }));
}

WAYMARK_API size_t waymark_amount_display(waymark_amount c_amount, waymark_notation c_notation, int32_t c_round_up, char* c_buffer, size_t c_size) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        auto&& notation = constant_of<Notation>(c_notation, 5, "notation");
        auto&& round_up = c_round_up != 0;
        auto&& buffer = c_buffer;
        auto&& size = c_size;
        return write_text(amount.display(round_up ? Round::up : Round::down, notation), buffer, size);
    }));
}

WAYMARK_API waymark_amount waymark_amount_add(waymark_amount c_left, waymark_amount c_right) {
    return to_c(value_or_zero([&] {
        auto&& left = from_c(c_left);
        auto&& right = from_c(c_right);
        return left + right;
    }));
}

WAYMARK_API waymark_amount waymark_amount_subtract(waymark_amount c_left, waymark_amount c_right) {
    return to_c(value_or_zero([&] {
        auto&& left = from_c(c_left);
        auto&& right = from_c(c_right);
        return left - right;
    }));
}

WAYMARK_API waymark_amount waymark_amount_multiply(waymark_amount c_left, waymark_amount c_right) {
    return to_c(value_or_zero([&] {
        auto&& left = from_c(c_left);
        auto&& right = from_c(c_right);
        return left * right;
    }));
}

WAYMARK_API waymark_amount waymark_amount_divide(waymark_amount c_left, waymark_amount c_right) {
    return to_c(value_or_zero([&] {
        auto&& left = from_c(c_left);
        auto&& right = from_c(c_right);
        return left / right;
    }));
}

WAYMARK_API waymark_amount waymark_amount_pow(waymark_amount c_amount, int64_t c_power) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        auto&& power = c_power;
        return amount.pow(power);
    }));
}

WAYMARK_API waymark_amount waymark_amount_pow_amount(waymark_amount c_amount, waymark_amount c_power) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        auto&& power = from_c(c_power);
        return amount.pow(power);
    }));
}

WAYMARK_API waymark_amount waymark_amount_sqrt(waymark_amount c_amount) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        return amount.sqrt();
    }));
}

WAYMARK_API waymark_amount waymark_amount_log10(waymark_amount c_amount) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        return amount.log10();
    }));
}

WAYMARK_API waymark_amount waymark_amount_floor(waymark_amount c_amount) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        return amount.floor();
    }));
}

WAYMARK_API waymark_amount waymark_amount_ceil(waymark_amount c_amount) {
    return to_c(value_or_zero([&] {
        auto&& amount = from_c(c_amount);
        return amount.ceil();
    }));
}

WAYMARK_API int32_t waymark_amount_compare(waymark_amount c_left, waymark_amount c_right) {
    return to_c(value_or_zero([&] {
        auto&& left = from_c(c_left);
        auto&& right = from_c(c_right);
        return left < right ? -1 : int32_t{right < left};
    }));
}

WAYMARK_API waymark_amount waymark_geometric_cost(waymark_amount c_first, waymark_amount c_ratio, int64_t c_owned, int64_t c_count) {
    return to_c(value_or_zero([&] {
        auto&& first = from_c(c_first);
        auto&& ratio = from_c(c_ratio);
        auto&& owned = c_owned;
        auto&& count = c_count;
        return geometric_cost(first, ratio, owned, count);
    }));
}

WAYMARK_API int64_t waymark_max_affordable(waymark_amount c_balance, waymark_amount c_first, waymark_amount c_ratio, int64_t c_owned) {
    return to_c(value_or_zero([&] {
        auto&& balance = from_c(c_balance);
        auto&& first = from_c(c_first);
        auto&& ratio = from_c(c_ratio);
        auto&& owned = c_owned;
        return max_affordable(balance, first, ratio, owned);
    }));
}

WAYMARK_API waymark_type waymark_data_type(const waymark_data* c_data) {
    return to_c(value_or_zero([&] {
        auto&& data = node_of(c_data);
        return static_cast<waymark_type>(data.type);
    }));
}

WAYMARK_API size_t waymark_data_count(const waymark_data* c_data) {
    return to_c(value_or_zero([&] {
        auto&& data = node_of(c_data);
        return data.children.size();
    }));
}

WAYMARK_API const waymark_data* waymark_data_at(const waymark_data* c_data, size_t c_index) {
    return to_c(value_or_zero([&] {
        auto&& data = node_of(c_data);
        auto&& index = c_index;
        return index < data.children.size() ? &data.children[index] : nullptr;
    }));
}

WAYMARK_API const char* waymark_data_key(const waymark_data* c_data) {
    return to_c(value_or_zero([&] {
        auto&& data = node_of(c_data);
        return data.key.c_str();
    }));
}

WAYMARK_API const char* waymark_data_text(const waymark_data* c_data) {
    return to_c(value_or_zero([&] {
        auto&& data = node_of(c_data);
        return data.text.c_str();
    }));
}

WAYMARK_API size_t waymark_data_size(const waymark_data* c_data) {
    return to_c(value_or_zero([&] {
        auto&& data = node_of(c_data);
        return data.text.size();
    }));
}

WAYMARK_API void waymark_data_free(waymark_data* c_root) {
    return value_or_zero([&] {
        auto&& root = c_root;
        return delete reinterpret_cast<Node*>(root);
    });
}

WAYMARK_API waymark_code waymark_rules_load(const char* c_file, waymark_rules** c_result) {
    return create(c_result, [&] {
        auto&& file = path_of(c_file, "file");
        return own(unwrap(Rules::load(file)));
    });
}

WAYMARK_API waymark_code waymark_rules_parse(const void* c_bytes, size_t c_size, const char* c_name, waymark_rules** c_result) {
    return create(c_result, [&] {
        auto&& bytes = c_bytes;
        auto&& size = c_size;
        auto&& name = text_or_empty(c_name);
        return own(unwrap(Rules::parse(bytes_of(bytes, size), name.empty() ? "rules" : name)));
    });
}

WAYMARK_API waymark_code waymark_rules_describe(const waymark_rules* c_rules, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& rules = required(c_rules, "rules").rules;
        return write_as(As<Rules>{}, unwrap(rules.status() ? Result<Rules>(rules) : rules.status().error()));
    });
}

WAYMARK_API waymark_code waymark_rules_text(const waymark_rules* c_rules, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& rules = required(c_rules, "rules").rules;
        return write_as(As<Text>{}, unwrap(shippable_json(inside(rules))));
    });
}

WAYMARK_API void waymark_rules_free(waymark_rules* c_rules) {
    return value_or_zero([&] {
        auto&& rules = c_rules;
        return delete rules;
    });
}

WAYMARK_API waymark_code waymark_open(const char* c_folder, const waymark_rules* c_rules, const waymark_open_options* c_options, waymark_save** c_result) {
    return create(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& rules = c_rules != nullptr ? &c_rules->rules : nullptr;
        auto&& options = c_options;
        return own(unwrap(open_listening(folder, rules, options)));
    });
}

WAYMARK_API waymark_code waymark_migration(const waymark_save* c_save, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        return write_as(As<MigrationReport>{}, unwrap(save.migration()));
    });
}

WAYMARK_API waymark_code waymark_repair_report(const waymark_save* c_save, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        return write_as(As<RepairReport>{}, unwrap(save.repair_report()));
    });
}

WAYMARK_API waymark_code waymark_preview_migration(const char* c_folder, const waymark_rules* c_rules, const waymark_open_options* c_options, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& rules = required(c_rules, "rules").rules;
        auto&& options = c_options;
        return write_as(As<MigrationReport>{}, unwrap(preview_with(folder, rules, options)));
    });
}

WAYMARK_API waymark_code waymark_rescue_file(const waymark_save* c_save, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        return write_as(As<Blank>{}, unwrap(save.health().rescue));
    });
}

WAYMARK_API waymark_code waymark_save_export(waymark_save* c_save, const char* c_file, int32_t c_overwrite, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& file = path_of(c_file, "file");
        auto&& overwrite = c_overwrite != 0;
        return write_as(As<SaveSummary>{}, unwrap(save.export_to(file, overwrite ? Overwrite::always : Overwrite::unless_play_is_lost)));
    });
}

WAYMARK_API waymark_code waymark_save_import(waymark_save* c_save, const char* c_file, waymark_keep c_keep, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& file = path_of(c_file, "file");
        auto&& keep = constant_of<Keep>(c_keep, 4, "keep");
        return write_as(As<ImportReport>{}, unwrap(save.import_from(file, keep)));
    });
}

WAYMARK_API waymark_code waymark_start_over(waymark_save* c_save, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        return write_as(As<ImportReport>{}, unwrap(save.start_over()));
    });
}

WAYMARK_API waymark_code waymark_flush(waymark_save* c_save) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        return save.flush();
    });
}

WAYMARK_API waymark_code waymark_close(waymark_save* c_save) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        return save.close();
    });
}

WAYMARK_API void waymark_save_free(waymark_save* c_save) {
    return value_or_zero([&] {
        auto&& save = c_save;
        return delete save;
    });
}

WAYMARK_API int64_t waymark_time(const waymark_save* c_save) {
    return to_c(value_or_zero([&] {
        auto&& save = save_of(c_save);
        return save.time();
    }));
}

WAYMARK_API waymark_code waymark_set_time(waymark_save* c_save, int64_t c_now) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& now = c_now;
        return save.set_time(now);
    });
}

WAYMARK_API waymark_code waymark_time_away(waymark_save* c_save, int64_t c_wall_clock, int64_t c_longest, int64_t* c_result) {
    return find_number(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& wall_clock = c_wall_clock;
        auto&& longest = c_longest;
        return to_c(unwrap(save.time_away(wall_clock, longest)));
    });
}

WAYMARK_API waymark_code waymark_earn(waymark_save* c_save, const char* c_currency, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::earn, currency, amount, why);
    });
}

WAYMARK_API waymark_code waymark_accrue(waymark_save* c_save, const char* c_currency, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::accrue, currency, amount, why);
    });
}

WAYMARK_API waymark_code waymark_spend(waymark_save* c_save, const char* c_currency, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::spend, currency, amount, why);
    });
}

WAYMARK_API waymark_code waymark_drain(waymark_save* c_save, const char* c_currency, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::drain, currency, amount, why);
    });
}

WAYMARK_API waymark_code waymark_refund(waymark_save* c_save, const char* c_currency, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::refund, currency, amount, why);
    });
}

WAYMARK_API waymark_code waymark_learn(waymark_save* c_save, const char* c_knowledge) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& knowledge = text_of(c_knowledge, "knowledge");
        return save.perform(Verb::learn, knowledge);
    });
}

WAYMARK_API waymark_code waymark_note(waymark_save* c_save, const char* c_stat, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& stat = text_of(c_stat, "stat");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::note, stat, amount, why);
    });
}

WAYMARK_API waymark_code waymark_track(waymark_save* c_save, const char* c_stat, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& stat = text_of(c_stat, "stat");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::track, stat, amount, why);
    });
}

WAYMARK_API waymark_code waymark_tick(waymark_save* c_save) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        return save.perform(Verb::tick, "");
    });
}

WAYMARK_API waymark_code waymark_reset(waymark_save* c_save, const char* c_reset) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& reset = text_of(c_reset, "reset");
        return save.perform(Verb::reset, reset);
    });
}

WAYMARK_API waymark_code waymark_checkpoint(waymark_save* c_save, const char* c_name) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& name = text_of(c_name, "name");
        return save.perform(Verb::checkpoint, name);
    });
}

WAYMARK_API waymark_code waymark_set_rate(waymark_save* c_save, const char* c_currency, waymark_amount c_per_second, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& per_second = from_c(c_per_second);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::rate, currency, per_second, why);
    });
}

WAYMARK_API waymark_code waymark_set_stat_rate(waymark_save* c_save, const char* c_stat, waymark_amount c_per_second, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& stat = text_of(c_stat, "stat");
        auto&& per_second = from_c(c_per_second);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::stat_rate, stat, per_second, why);
    });
}

WAYMARK_API waymark_code waymark_set_balance(waymark_save* c_save, const char* c_currency, waymark_amount c_amount, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        auto&& why = text_or_empty(c_why);
        return save.perform(Verb::balance, currency, amount, why);
    });
}

WAYMARK_API waymark_code waymark_buy(waymark_save* c_save, const char* c_generator, int64_t c_count, const waymark_price* c_cost, size_t c_prices) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& generator = text_of(c_generator, "generator");
        auto&& count = c_count;
        auto&& cost = c_cost;
        auto&& prices = c_prices;
        return save.buy(generator, prices_of(cost, prices, "cost"), count);
    });
}

WAYMARK_API waymark_code waymark_sell(waymark_save* c_save, const char* c_generator, int64_t c_count, const waymark_price* c_refund, size_t c_prices) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& generator = text_of(c_generator, "generator");
        auto&& count = c_count;
        auto&& refund = c_refund;
        auto&& prices = c_prices;
        return save.sell(generator, prices_of(refund, prices, "refund"), count);
    });
}

WAYMARK_API waymark_code waymark_set_generator(waymark_save* c_save, const char* c_generator, int64_t c_owned, int32_t c_unlocked, int32_t c_available) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& generator = text_of(c_generator, "generator");
        auto&& owned = c_owned;
        auto&& unlocked = c_unlocked;
        auto&& available = c_available;
        return save.perform(generator_action(generator, owned, unlocked, available));
    });
}

WAYMARK_API waymark_code waymark_set_flag(waymark_save* c_save, const char* c_flag, int32_t c_on) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& flag = text_of(c_flag, "flag");
        auto&& on = c_on != 0;
        return save.set_flag(flag, on);
    });
}

WAYMARK_API waymark_code waymark_set_number(waymark_save* c_save, const char* c_key, waymark_amount c_number) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& key = text_of(c_key, "key");
        auto&& number = from_c(c_number);
        return save.set_number(key, number);
    });
}

WAYMARK_API waymark_code waymark_set_text(waymark_save* c_save, const char* c_key, const char* c_text) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& key = text_of(c_key, "key");
        auto&& text = text_of(c_text, "text");
        return save.set_text(key, text);
    });
}

WAYMARK_API waymark_code waymark_set_json(waymark_save* c_save, const char* c_key, const char* c_json) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& key = text_of(c_key, "key");
        auto&& json = text_of(c_json, "json");
        return save.set_json(key, json);
    });
}

WAYMARK_API waymark_code waymark_set_part(waymark_save* c_save, const char* c_key, const char* c_path, const char* c_json) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& key = text_of(c_key, "key");
        auto&& path = text_of(c_path, "path");
        auto&& json = text_of(c_json, "json");
        return save.set_part(key, path, json);
    });
}

WAYMARK_API waymark_code waymark_store_bytes(waymark_save* c_save, const char* c_key, const void* c_bytes, size_t c_size, waymark_encoding c_encoding) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& key = text_of(c_key, "key");
        auto&& bytes = c_bytes;
        auto&& size = c_size;
        auto&& encoding = constant_of<ValueEncoding>(c_encoding, 4, "encoding");
        return save.store(key, std::string(bytes_of(bytes, size)), encoding);
    });
}

WAYMARK_API waymark_code waymark_move(waymark_save* c_save, waymark_verb c_verb, const char* c_id, int64_t c_count) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& verb = constant_of<Verb>(c_verb, 32, "verb");
        auto&& id = text_of(c_id, "id");
        auto&& count = c_count;
        return save.perform(verb, id, count);
    });
}

WAYMARK_API waymark_code waymark_perform(waymark_save* c_save, const char* c_action) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& action = text_of(c_action, "action");
        return save.perform(action_of(save, action));
    });
}

WAYMARK_API waymark_code waymark_group(waymark_save* c_save, const char* const* c_actions, size_t c_count, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& actions = c_actions;
        auto&& count = c_count;
        auto&& why = text_or_empty(c_why);
        return save.group(actions_of(save, actions, count), why);
    });
}

WAYMARK_API waymark_code waymark_redeem(waymark_save* c_save, const char* c_receipt, const char* const* c_actions, size_t c_count, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& receipt = text_of(c_receipt, "receipt");
        auto&& actions = c_actions;
        auto&& count = c_count;
        auto&& why = text_or_empty(c_why);
        return save.redeem(receipt, actions_of(save, actions, count), why);
    });
}

WAYMARK_API waymark_code waymark_take_shared(waymark_save* c_save, const char* c_folder) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& folder = path_of(c_folder, "folder");
        return save.take_shared(folder);
    });
}

WAYMARK_API waymark_code waymark_rewind(waymark_save* c_save, const char* c_checkpoint) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& checkpoint = text_of(c_checkpoint, "checkpoint");
        return save.rewind(checkpoint);
    });
}

WAYMARK_API waymark_code waymark_rewind_to(waymark_save* c_save, uint64_t c_seq) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& seq = c_seq;
        return save.rewind_to(seq);
    });
}

WAYMARK_API waymark_code waymark_handle_of(waymark_save* c_save, waymark_kind c_kind, const char* c_id, waymark_handle* c_result) {
    return find_number(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& kind = constant_of<Kind>(c_kind, 11, "kind");
        auto&& id = text_of(c_id, "id");
        return to_c(unwrap(save.handle(kind, id)));
    });
}

WAYMARK_API waymark_code waymark_act(waymark_save* c_save, waymark_verb c_verb, waymark_handle c_subject, waymark_amount c_number, const char* c_why) {
    return c::guarded([&] {
        auto&& save = save_of(c_save);
        auto&& verb = constant_of<Verb>(c_verb, 32, "verb");
        auto&& subject = Handle(c_subject);
        auto&& number = from_c(c_number);
        auto&& why = text_or_empty(c_why);
        return save.perform(verb, subject, number, why);
    });
}

WAYMARK_API waymark_code waymark_frame(waymark_save* c_save, const waymark_verb* c_verbs, const waymark_handle* c_subjects, const waymark_amount* c_numbers, size_t c_count, int64_t c_elapsed, const char* c_why) {
    return c::guarded([&] {
        auto&& save = required(c_save, "save");
        auto&& verbs = c_verbs;
        auto&& subjects = c_subjects;
        auto&& numbers = c_numbers;
        auto&& count = c_count;
        auto&& elapsed = c_elapsed;
        auto&& why = text_or_empty(c_why);
        return perform_frame(save, verbs, subjects, numbers, count, elapsed, why);
    });
}

WAYMARK_API waymark_code waymark_frame_of_doubles(waymark_save* c_save, const waymark_verb* c_verbs, const waymark_handle* c_subjects, const double* c_numbers, size_t c_count, int64_t c_elapsed, const char* c_why) {
    return c::guarded([&] {
        auto&& save = required(c_save, "save");
        auto&& verbs = c_verbs;
        auto&& subjects = c_subjects;
        auto&& numbers = c_numbers;
        auto&& count = c_count;
        auto&& elapsed = c_elapsed;
        auto&& why = text_or_empty(c_why);
        return perform_frame(save, verbs, subjects, numbers, count, elapsed, why);
    });
}

WAYMARK_API waymark_amount waymark_read(const waymark_save* c_save, waymark_measure c_measure, waymark_handle c_subject) {
    return to_c(value_or_zero([&] {
        auto&& save = save_of(c_save);
        auto&& measure = constant_of<Measure>(c_measure, 24, "measure");
        auto&& subject = Handle(c_subject);
        return save.read(measure, subject);
    }));
}

WAYMARK_API const waymark_notice* waymark_poll(waymark_save* c_save) {
    return to_c(value_or_zero([&] {
        auto&& save = required(c_save, "save");
        return next_notice(save);
    }));
}

WAYMARK_API size_t waymark_waiting(waymark_save* c_save) {
    return to_c(value_or_zero([&] {
        auto&& save = save_of(c_save);
        return Handles::session_of(save).changes().waiting();
    }));
}

WAYMARK_API size_t waymark_listen(waymark_save* c_save, waymark_topic c_topic, waymark_hear c_hear) {
    return to_c(value_or_zero([&] {
        auto&& save = save_of(c_save);
        auto&& topic = constant_of<Topic>(c_topic, 14, "topic");
        auto&& hear = constant_of<Hear>(c_hear, 3, "hear");
        return listen_to(save, topic, hear);
    }));
}

WAYMARK_API void waymark_stop_listening(waymark_save* c_save, waymark_topic c_topic) {
    return value_or_zero([&] {
        auto&& save = save_of(c_save);
        auto&& topic = constant_of<Topic>(c_topic, 14, "topic");
        return Handles::session_of(save).changes().stop_listening(topic);
    });
}

WAYMARK_API const waymark_state* waymark_save_state(const waymark_save* c_save) {
    return to_c(value_or_zero([&] {
        auto&& save = save_of(c_save);
        return &save.state();
    }));
}

WAYMARK_API waymark_code waymark_state_copy(const waymark_state* c_state, waymark_state** c_result) {
    return create(c_result, [&] {
        auto&& state = state_of(c_state);
        return own(unwrap(state));
    });
}

WAYMARK_API void waymark_state_free(waymark_state* c_copy) {
    return value_or_zero([&] {
        auto&& copy = c_copy;
        return delete reinterpret_cast<GameState*>(copy);
    });
}

WAYMARK_API uint64_t waymark_state_seq(const waymark_state* c_state) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        return state.seq();
    }));
}

WAYMARK_API int64_t waymark_state_time(const waymark_state* c_state) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        return state.time();
    }));
}

WAYMARK_API waymark_currency waymark_state_currency(const waymark_state* c_state, const char* c_id) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& id = text_of(c_id, "id");
        return state.currency(id);
    }));
}

WAYMARK_API waymark_generator waymark_state_generator(const waymark_state* c_state, const char* c_id) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& id = text_of(c_id, "id");
        return state.generator(id);
    }));
}

WAYMARK_API int64_t waymark_state_fact(const waymark_state* c_state, waymark_fact c_fact, const char* c_id) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& fact = constant_of<Fact>(c_fact, 8, "fact");
        auto&& id = text_of(c_id, "id");
        return fact_of(state, fact, id);
    }));
}

WAYMARK_API waymark_amount waymark_state_stat(const waymark_state* c_state, const char* c_id) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& id = text_of(c_id, "id");
        return state.stat(id);
    }));
}

WAYMARK_API waymark_amount waymark_state_rate(const waymark_state* c_state, waymark_kind c_kind, const char* c_id) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& kind = constant_of<Kind>(c_kind, 11, "kind");
        auto&& id = text_of(c_id, "id");
        return state.rate(id, kind);
    }));
}

WAYMARK_API waymark_amount waymark_state_cap(const waymark_state* c_state, const char* c_currency) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& currency = text_of(c_currency, "currency");
        return state.cap(currency);
    }));
}

WAYMARK_API int64_t waymark_state_time_until(const waymark_state* c_state, const char* c_currency, waymark_amount c_amount) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& currency = text_of(c_currency, "currency");
        auto&& amount = from_c(c_amount);
        return state.time_until(currency, amount).value_or(-1);
    }));
}

WAYMARK_API int64_t waymark_state_time_until_next_goal(const waymark_state* c_state) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        return state.time_until_next_goal().value_or(-1);
    }));
}

WAYMARK_API waymark_amount waymark_state_number(const waymark_state* c_state, const char* c_key) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& key = text_of(c_key, "key");
        return state.number(key);
    }));
}

WAYMARK_API waymark_code waymark_state_value(const waymark_state* c_state, const char* c_key, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& key = text_of(c_key, "key");
        return write_as(As<Json>{}, unwrap(found(state.json(key), "there is no value ", key)));
    });
}

WAYMARK_API waymark_code waymark_state_value_json(const waymark_state* c_state, const char* c_key, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& key = text_of(c_key, "key");
        return write_as(As<Text>{}, unwrap(found(state.json(key), "there is no value ", key)));
    });
}

WAYMARK_API waymark_encoding waymark_state_encoding(const waymark_state* c_state, const char* c_key) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& key = text_of(c_key, "key");
        return state.packed(key) != nullptr ? static_cast<waymark_encoding>(state.packed(key)->encoding) : 0;
    }));
}

WAYMARK_API size_t waymark_state_bytes(const waymark_state* c_state, const char* c_key, char* c_buffer, size_t c_size) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& key = text_of(c_key, "key");
        auto&& buffer = c_buffer;
        auto&& size = c_size;
        return write_text(state.packed(key) != nullptr ? std::string_view(state.packed(key)->bytes) : "", buffer, size);
    }));
}

WAYMARK_API waymark_code waymark_state_data(const waymark_state* c_state, const char* c_section, const char* c_id, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& section = text_of(c_section, "section");
        auto&& id = text_of(c_id, "id");
        return write_as(As<Json>{}, unwrap(found(state.data(section, id), "the rules give no data for ", id)));
    });
}

WAYMARK_API int64_t waymark_state_redeemed(const waymark_state* c_state, const char* c_receipt) {
    return to_c(value_or_zero([&] {
        auto&& state = state_of(c_state);
        auto&& receipt = text_of(c_receipt, "receipt");
        return state.redeemed(receipt) ? 1 : 0;
    }));
}

WAYMARK_API waymark_code waymark_state_checkpoints(const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        return write_as(As<Map<Integer>>{}, unwrap(state.checkpoints()));
    });
}

WAYMARK_API waymark_code waymark_state_progress(const waymark_state* c_state, const char* c_goal, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& goal = text_of(c_goal, "goal");
        return write_as(As<GoalProgress>{}, unwrap(state.progress(goal)));
    });
}

WAYMARK_API waymark_code waymark_state_progress_stamp(const waymark_state* c_state, const char* c_goal, uint64_t* c_result) {
    return find_number(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& goal = text_of(c_goal, "goal");
        return to_c(unwrap(stamp_of(state, goal)));
    });
}

WAYMARK_API waymark_code waymark_state_progress_of(const waymark_state* c_state, waymark_kind c_kind, const char* c_id, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& kind = constant_of<Kind>(c_kind, 11, "kind");
        auto&& id = text_of(c_id, "id");
        return write_as(As<GoalProgress>{}, unwrap(state.progress(kind, id)));
    });
}

WAYMARK_API waymark_code waymark_state_unlocked_by(const waymark_state* c_state, waymark_kind c_kind, const char* c_id, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& kind = constant_of<Kind>(c_kind, 11, "kind");
        auto&& id = text_of(c_id, "id");
        return write_as(As<List<GoalProgress>>{}, unwrap(state.unlocked_by(kind, id)));
    });
}

WAYMARK_API waymark_code waymark_state_chapters(const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        return write_as(As<List<Chapter>>{}, unwrap(state.chapters()));
    });
}

WAYMARK_API waymark_code waymark_state_names(const waymark_state* c_state, waymark_kind c_kind, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& kind = constant_of<Kind>(c_kind, 11, "kind");
        return write_as(As<Map<Text>>{}, unwrap(each_of(state.ids(kind), [&](const std::string& id) { return std::pair(id, state.name(kind, id)); })));
    });
}

WAYMARK_API waymark_code waymark_state_place(const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        return write_as(As<Blank>{}, unwrap(state.place()));
    });
}

WAYMARK_API waymark_code waymark_state_lying(const waymark_state* c_state, const char* c_place, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        auto&& place = text_of(c_place, "place");
        return write_as(As<Map<Integer>>{}, unwrap(state.lying(place)));
    });
}

WAYMARK_API waymark_code waymark_state_describe(const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        return write_as(As<Json>{}, unwrap(state.to_json()));
    });
}

WAYMARK_API waymark_code waymark_state_describe_json(const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        return write_as(As<Text>{}, unwrap(state.to_json()));
    });
}

WAYMARK_API waymark_code waymark_state_digest(const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& state = state_of(c_state);
        return write_as(As<Text>{}, unwrap(state.digest()));
    });
}

WAYMARK_API waymark_code waymark_summarize(const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<SaveSummary>{}, unwrap(summarize(folder)));
    });
}

WAYMARK_API waymark_code waymark_verify(const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<VerifyReport>{}, unwrap(verify(folder)));
    });
}

WAYMARK_API waymark_code waymark_repair(const char* c_folder, int32_t c_shorten, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& shorten = c_shorten != 0;
        return write_as(As<RepairReport>{}, unwrap(repair(folder, shorten ? AtGap::shorten : AtGap::keep_present)));
    });
}

WAYMARK_API waymark_code waymark_export(const char* c_folder, const char* c_file, int32_t c_overwrite, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& file = path_of(c_file, "file");
        auto&& overwrite = c_overwrite != 0;
        return write_as(As<SaveSummary>{}, unwrap(export_save(folder, file, overwrite ? Overwrite::always : Overwrite::unless_play_is_lost)));
    });
}

WAYMARK_API waymark_code waymark_compare(const char* c_file, const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& file = path_of(c_file, "file");
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<Comparison>{}, unwrap(compare_saves(file, folder)));
    });
}

WAYMARK_API waymark_code waymark_import(const char* c_file, const char* c_folder, const waymark_rules* c_rules, waymark_keep c_keep, waymark_store c_store, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& file = path_of(c_file, "file");
        auto&& folder = path_of(c_folder, "folder");
        auto&& rules = c_rules != nullptr ? &c_rules->rules : nullptr;
        auto&& keep = constant_of<Keep>(c_keep, 4, "keep");
        auto&& store = constant_of<Store>(c_store, 3, "store");
        return write_as(As<ImportReport>{}, unwrap(rules != nullptr ? import_save(file, folder, *rules, keep, store) : import_save(file, folder, keep, store)));
    });
}

WAYMARK_API waymark_code waymark_slots_folder(const char* c_game_id, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& game_id = text_of(c_game_id, "game_id");
        return write_as(As<Text>{}, unwrap(or_throw(Slots::of_game(game_id)).folder()));
    });
}

WAYMARK_API waymark_code waymark_slots_list(const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<List<SlotInfo>>{}, unwrap(Slots(folder).list()));
    });
}

WAYMARK_API waymark_code waymark_slot_path(const char* c_folder, const char* c_name, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& name = text_of(c_name, "name");
        return write_as(As<Text>{}, unwrap(Slots(folder).path(name)));
    });
}

WAYMARK_API waymark_code waymark_profile_path(const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<Text>{}, unwrap(Slots(folder).profile_path()));
    });
}

WAYMARK_API waymark_code waymark_slot_create(const char* c_folder, const char* c_name, const waymark_rules* c_rules, waymark_store c_store) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& name = text_of(c_name, "name");
        auto&& rules = required(c_rules, "rules").rules;
        auto&& store = constant_of<Store>(c_store, 3, "store");
        return Slots(folder).create(name, rules, store);
    });
}

WAYMARK_API waymark_code waymark_slot_copy(const char* c_folder, const char* c_from, const char* c_to) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& from = text_of(c_from, "from");
        auto&& to = text_of(c_to, "to");
        return Slots(folder).copy(from, to);
    });
}

WAYMARK_API waymark_code waymark_slot_rename(const char* c_folder, const char* c_from, const char* c_to) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& from = text_of(c_from, "from");
        auto&& to = text_of(c_to, "to");
        return Slots(folder).rename(from, to);
    });
}

WAYMARK_API waymark_code waymark_slot_remove(const char* c_folder, const char* c_name) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& name = text_of(c_name, "name");
        return Slots(folder).remove(name);
    });
}

WAYMARK_API waymark_code waymark_slot_remove_forever(const char* c_folder, const char* c_name) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& name = text_of(c_name, "name");
        return Slots(folder).remove(name, Deletion::forever);
    });
}

WAYMARK_API waymark_code waymark_slots_deleted(const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<List<DeletedSlot>>{}, unwrap(Slots(folder).deleted()));
    });
}

WAYMARK_API waymark_code waymark_slot_restore(const char* c_folder, const char* c_id, const char* c_new_name) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& id = text_of(c_id, "id");
        auto&& new_name = text_or_empty(c_new_name);
        return Slots(folder).restore(id, new_name);
    });
}

WAYMARK_API waymark_code waymark_slots_empty_bin(const char* c_folder) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        return Slots(folder).empty_bin();
    });
}

WAYMARK_API waymark_code waymark_slot_set_picture(const char* c_folder, const char* c_name, const void* c_bytes, size_t c_size) {
    return c::guarded([&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& name = text_of(c_name, "name");
        auto&& bytes = c_bytes;
        auto&& size = c_size;
        return Slots(folder).set_picture(name, bytes_of(bytes, size));
    });
}

WAYMARK_API waymark_code waymark_export_small(const char* c_folder, const char* c_file, int64_t c_limit, int32_t c_text, int32_t c_overwrite, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& file = path_of(c_file, "file");
        auto&& limit = c_limit;
        auto&& text = c_text != 0;
        auto&& overwrite = c_overwrite != 0;
        return write_as(As<SaveSummary>{}, unwrap(export_save(folder, file, export_options_of(limit, text, overwrite))));
    });
}

WAYMARK_API waymark_code waymark_export_bytes(const char* c_folder, int64_t c_limit, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& limit = c_limit;
        return write_as(As<Bytes>{}, unwrap(export_bytes(folder, limit_of(limit))));
    });
}

WAYMARK_API waymark_code waymark_export_code(const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<Text>{}, unwrap(export_code(folder)));
    });
}

WAYMARK_API waymark_code waymark_compare_bytes(const void* c_bytes, size_t c_size, const char* c_folder, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& bytes = c_bytes;
        auto&& size = c_size;
        auto&& folder = path_of(c_folder, "folder");
        return write_as(As<Comparison>{}, unwrap(compare_bytes(bytes_of(bytes, size), folder)));
    });
}

WAYMARK_API waymark_code waymark_import_bytes(const void* c_bytes, size_t c_size, const char* c_folder, const waymark_rules* c_rules, waymark_keep c_keep, waymark_store c_store, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& bytes = c_bytes;
        auto&& size = c_size;
        auto&& folder = path_of(c_folder, "folder");
        auto&& rules = c_rules != nullptr ? &c_rules->rules : nullptr;
        auto&& keep = constant_of<Keep>(c_keep, 4, "keep");
        auto&& store = constant_of<Store>(c_store, 3, "store");
        return write_as(As<ImportReport>{}, unwrap(rules != nullptr ? import_bytes(bytes_of(bytes, size), folder, *rules, keep, store) : import_bytes(bytes_of(bytes, size), folder, keep, store)));
    });
}

WAYMARK_API waymark_code waymark_trim(const char* c_folder, int64_t c_limit, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        auto&& limit = c_limit;
        return write_as(As<TrimReport>{}, unwrap(trim(folder, required_limit(limit))));
    });
}

WAYMARK_API waymark_code waymark_save_export_small(waymark_save* c_save, const char* c_file, int64_t c_limit, int32_t c_text, int32_t c_overwrite, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& file = path_of(c_file, "file");
        auto&& limit = c_limit;
        auto&& text = c_text != 0;
        auto&& overwrite = c_overwrite != 0;
        return write_as(As<SaveSummary>{}, unwrap(save.export_to(file, export_options_of(limit, text, overwrite))));
    });
}

WAYMARK_API waymark_code waymark_save_export_bytes(waymark_save* c_save, int64_t c_limit, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& limit = c_limit;
        return write_as(As<Bytes>{}, unwrap(save.export_bytes(limit_of(limit))));
    });
}

WAYMARK_API waymark_code waymark_save_export_code(waymark_save* c_save, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        return write_as(As<Text>{}, unwrap(save.export_code()));
    });
}

WAYMARK_API waymark_code waymark_save_import_bytes(waymark_save* c_save, const void* c_bytes, size_t c_size, waymark_keep c_keep, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& bytes = c_bytes;
        auto&& size = c_size;
        auto&& keep = constant_of<Keep>(c_keep, 4, "keep");
        return write_as(As<ImportReport>{}, unwrap(save.import_bytes(bytes_of(bytes, size), keep)));
    });
}

WAYMARK_API waymark_code waymark_save_trim(waymark_save* c_save, int64_t c_limit, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& save = save_of(c_save);
        auto&& limit = c_limit;
        return write_as(As<TrimReport>{}, unwrap(save.trim(required_limit(limit))));
    });
}

WAYMARK_API waymark_code waymark_history_open(const char* c_folder, waymark_history** c_result) {
    return create(c_result, [&] {
        auto&& folder = path_of(c_folder, "folder");
        return own(unwrap(History::open(folder)));
    });
}

WAYMARK_API void waymark_history_free(waymark_history* c_history) {
    return value_or_zero([&] {
        auto&& history = c_history;
        return delete history;
    });
}

WAYMARK_API uint64_t waymark_history_last_seq(const waymark_history* c_history) {
    return to_c(value_or_zero([&] {
        auto&& history = required(c_history, "history").history;
        return history.last_seq();
    }));
}

WAYMARK_API waymark_code waymark_history_seq_at(const waymark_history* c_history, int64_t c_time, uint64_t* c_result) {
    return find_number(c_result, [&] {
        auto&& history = required(c_history, "history").history;
        auto&& time = c_time;
        return to_c(unwrap(history.seq_at(time)));
    });
}

WAYMARK_API waymark_code waymark_history_state_at(const waymark_history* c_history, uint64_t c_seq, waymark_state** c_result) {
    return create(c_result, [&] {
        auto&& history = required(c_history, "history").history;
        auto&& seq = c_seq;
        return own(unwrap(history.state_at(seq)));
    });
}

WAYMARK_API waymark_code waymark_history_events(const waymark_history* c_history, const waymark_event_filter* c_filter, waymark_visitor c_visit, void* c_user) {
    return c::guarded([&] {
        auto&& history = required(c_history, "history").history;
        auto&& filter = c_filter;
        auto&& visit = c_visit;
        auto&& user = c_user;
        return history.for_each_event(filter_of(filter), visitor_of(visit, user));
    });
}

WAYMARK_API waymark_code waymark_history_why(const waymark_history* c_history, const char* c_id, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& history = required(c_history, "history").history;
        auto&& id = text_of(c_id, "id");
        return write_as(As<Explanation>{}, unwrap(history.why(id)));
    });
}

WAYMARK_API waymark_code waymark_history_diff(const waymark_history* c_history, uint64_t c_from, uint64_t c_to, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& history = required(c_history, "history").history;
        auto&& from = c_from;
        auto&& to = c_to;
        return write_as(As<Explanation>{}, unwrap(history.diff(from, to)));
    });
}

WAYMARK_API waymark_code waymark_history_bisect(const waymark_history* c_history, const char* c_condition, int32_t c_stopped, uint64_t c_after, uint64_t* c_result) {
    return find_number(c_result, [&] {
        auto&& history = required(c_history, "history").history;
        auto&& condition = text_of(c_condition, "condition");
        auto&& stopped = c_stopped != 0;
        auto&& after = c_after;
        return to_c(unwrap(or_throw(history.bisect(condition, {stopped, after})).value_or(0)));
    });
}

WAYMARK_API waymark_code waymark_history_fork(const waymark_history* c_history, uint64_t c_seq, const char* c_folder, waymark_store c_store) {
    return c::guarded([&] {
        auto&& history = required(c_history, "history").history;
        auto&& seq = c_seq;
        auto&& folder = path_of(c_folder, "folder");
        auto&& store = constant_of<Store>(c_store, 3, "store");
        return history.fork(seq, folder, store);
    });
}

WAYMARK_API waymark_code waymark_history_replay(const waymark_history* c_history, uint64_t c_from, uint64_t c_to, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& history = required(c_history, "history").history;
        auto&& from = c_from;
        auto&& to = c_to;
        return write_as(As<ReplayPage>{}, unwrap(replay_page(history, {from, to != 0 ? std::optional(to) : std::nullopt})));
    });
}

WAYMARK_API waymark_code waymark_ghost_plan(const waymark_ghost* c_ghost, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& ghost = required(c_ghost, "ghost").ghost;
        return write_as(As<Ghost>{}, unwrap(ghost));
    });
}

WAYMARK_API waymark_code waymark_ghost_advance(waymark_ghost* c_ghost, int64_t c_passed, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& ghost = required(c_ghost, "ghost").ghost;
        auto&& passed = c_passed;
        return write_as(As<GhostFrame>{}, unwrap(ghost.advance(passed)));
    });
}

WAYMARK_API waymark_code waymark_ghost_track(waymark_ghost* c_ghost, const waymark_state* c_state, waymark_step_report c_said, const char* c_why, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& ghost = required(c_ghost, "ghost").ghost;
        auto&& state = state_of(c_state);
        auto&& said = constant_of<StepReport>(c_said, 3, "said");
        auto&& why = text_or_empty(c_why);
        return write_as(As<GhostFrame>{}, unwrap(ghost.track(state, said, why)));
    });
}

WAYMARK_API waymark_code waymark_ghost_text(const waymark_ghost* c_ghost, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& ghost = required(c_ghost, "ghost").ghost;
        return write_as(As<Text>{}, unwrap(ghost.to_json()));
    });
}

WAYMARK_API waymark_code waymark_ghost_parse(const char* c_text, waymark_ghost** c_result) {
    return create(c_result, [&] {
        auto&& text = text_of(c_text, "text");
        return own(unwrap(Ghost::parse(text)));
    });
}

WAYMARK_API waymark_code waymark_hint_follow(const char* c_hint, const char* c_step, const char* c_item, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& hint = text_of(c_hint, "hint");
        auto&& step = text_or_empty(c_step);
        auto&& item = text_or_empty(c_item);
        return write_as(As<journey::Lesson>{}, unwrap(journey::follow_lesson(hint, step, item)));
    });
}

WAYMARK_API void waymark_ghost_free(waymark_ghost* c_ghost) {
    return value_or_zero([&] {
        auto&& ghost = c_ghost;
        return delete ghost;
    });
}

WAYMARK_API waymark_code waymark_guide_new(uint64_t c_states, uint64_t c_bytes, waymark_guide** c_result) {
    return create(c_result, [&] {
        auto&& states = c_states;
        auto&& bytes = c_bytes;
        return own(unwrap(new waymark_guide(states, bytes)));
    });
}

WAYMARK_API void waymark_guide_cancel(waymark_guide* c_guide, int32_t c_cancelled) {
    return value_or_zero([&] {
        auto&& guide = c_guide;
        auto&& cancelled = c_cancelled != 0;
        return guide != nullptr ? guide->cancelled.store(cancelled) : void();
    });
}

WAYMARK_API void waymark_guide_free(waymark_guide* c_guide) {
    return value_or_zero([&] {
        auto&& guide = c_guide;
        return delete guide;
    });
}

WAYMARK_API waymark_code waymark_rules_compile(waymark_guide* c_guide, const waymark_rules* c_rules, waymark_rules** c_result) {
    return create(c_result, [&] {
        auto&& guide = c_guide;
        auto&& rules = required(c_rules, "rules").rules;
        return own(unwrap(compile(rules, budget_of(guide))));
    });
}

WAYMARK_API waymark_code waymark_rules_check(waymark_guide* c_guide, const waymark_rules* c_rules, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& guide = c_guide;
        auto&& rules = required(c_rules, "rules").rules;
        return write_as(As<journey::Findings>{}, unwrap(journey::check_loaded(inside(rules), budget_of(guide))));
    });
}

WAYMARK_API waymark_code waymark_rules_ways(waymark_guide* c_guide, const waymark_rules* c_rules, int32_t c_all_items, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& guide = c_guide;
        auto&& rules = required(c_rules, "rules").rules;
        auto&& all_items = c_all_items != 0;
        return write_as(As<Ways>{}, unwrap(find_ways(rules, all_items, budget_of(guide))));
    });
}

WAYMARK_API waymark_code waymark_rules_map(waymark_guide* c_guide, const waymark_rules* c_rules, const char* c_goal, int32_t c_full, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& guide = c_guide;
        auto&& rules = required(c_rules, "rules").rules;
        auto&& goal = text_or_empty(c_goal);
        auto&& full = c_full != 0;
        return write_as(As<WorldMap>{}, unwrap(draw_map(rules, {std::string(goal), full, budget_of(guide)})));
    });
}

WAYMARK_API waymark_code waymark_hint(waymark_guide* c_guide, const waymark_state* c_state, waymark_data** c_result) {
    return report(c_result, [&] {
        auto&& guide = c_guide;
        auto&& state = state_of(c_state);
        return write_as(As<Hint>{}, unwrap(guide != nullptr ? guide->guide.hint(state) : Guide().hint(state)));
    });
}

WAYMARK_API waymark_code waymark_last_winnable(waymark_guide* c_guide, const char* c_folder, uint64_t* c_result) {
    return find_number(c_result, [&] {
        auto&& guide = c_guide;
        auto&& folder = path_of(c_folder, "folder");
        return to_c(unwrap(or_throw(last_winnable(folder, budget_of(guide))).value_or(0)));
    });
}

WAYMARK_API waymark_code waymark_rewind_to_winnable(waymark_guide* c_guide, waymark_save* c_save, uint64_t* c_result) {
    return find_number(c_result, [&] {
        auto&& guide = c_guide;
        auto&& save = save_of(c_save);
        return to_c(unwrap(rewind_to_winnable(save, budget_of(guide))));
    });
}

WAYMARK_API waymark_code waymark_ghost_from_state(waymark_guide* c_guide, const waymark_state* c_state, const waymark_ghost_options* c_options, waymark_ghost** c_result) {
    return create(c_result, [&] {
        auto&& guide = c_guide;
        auto&& state = state_of(c_state);
        auto&& options = c_options;
        return own(unwrap(Ghost::plan(state, ghost_options_of(guide, options))));
    });
}

WAYMARK_API waymark_code waymark_ghost_from_rules(waymark_guide* c_guide, const waymark_rules* c_rules, const waymark_ghost_options* c_options, waymark_ghost** c_result) {
    return create(c_result, [&] {
        auto&& guide = c_guide;
        auto&& rules = required(c_rules, "rules").rules;
        auto&& options = c_options;
        return own(unwrap(Ghost::plan(rules, ghost_options_of(guide, options))));
    });
}

WAYMARK_API waymark_code waymark_ghost_replan(waymark_guide* c_guide, waymark_ghost* c_ghost, const waymark_state* c_state) {
    return c::guarded([&] {
        auto&& guide = c_guide;
        auto&& ghost = required(c_ghost, "ghost").ghost;
        auto&& state = state_of(c_state);
        return ghost.replan(state, budget_of(guide));
    });
}

}

}  // namespace waymark::detail::c

#ifdef __wasm32__
// JavaScript has these numbers too.
static_assert(sizeof(waymark_amount) == 16 && offsetof(waymark_amount, exponent) == 8);
static_assert(sizeof(waymark_price) == 24 && offsetof(waymark_price, amount) == 8);
static_assert(sizeof(waymark_currency) == 48 && offsetof(waymark_currency, spent) == 32);
static_assert(sizeof(waymark_generator) == 24 && offsetof(waymark_generator, available) == 20);
static_assert(sizeof(waymark_notice) == 160 && offsetof(waymark_notice, fraction) == 152);
static_assert(sizeof(waymark_event) == 56 && offsetof(waymark_event, amount) == 40);
static_assert(sizeof(waymark_event_filter) == 40 && offsetof(waymark_event_filter, why) == 32);
static_assert(sizeof(waymark_migrator_context) == 16 && offsetof(waymark_migrator_context, gaps) == 12);
static_assert(sizeof(waymark_migrator) == 12 && offsetof(waymark_migrator, user) == 8);
static_assert(sizeof(waymark_open_options) == 56 && offsetof(waymark_open_options, history_limit) == 48);
static_assert(sizeof(waymark_ghost_options) == 32 && offsetof(waymark_ghost_options, goal) == 24);
#endif
