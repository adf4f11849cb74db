#include <stdio.h>

#include "check.h"

static void earn_in(const char* name, int64_t coins) {
    waymark_save* save = open_ferry(name);
    OK(waymark_earn(save, "coin", whole(coins), NULL));
    waymark_save_free(save);
}

static const char* coins_in(const char* name) {
    waymark_save* save = open_ferry(name);
    const waymark_amount coins = waymark_state_currency(waymark_save_state(save), "coin").balance;
    waymark_save_free(save);
    return exact(coins);
}

static void new_rules_are_reported_and_announced(void) {
    static const char text[] =
        "game = { id = 'ferry', version = '2' }\n"
        "currency = [{ id = 'coin' }]\n"
        "goal = [{ id = 'tip', requires = [{ currency = 'coin', amount = 5 }] }]\n";
    waymark_rules* rules = NULL;
    waymark_save* save = NULL;
    waymark_data* report = NULL;
    earn_in("update", 7);
    OK(waymark_rules_parse(text, sizeof text - 1, NULL, &rules));
    OK(waymark_open(scratch("update"), rules, NULL, &save));
    waymark_rules_free(rules);
    OK(waymark_migration(save, &report));
    SAME(waymark_data_text(waymark_data_at(waymark_data_get(report, "goals_gained"), 0)), "tip");
    waymark_data_free(report);
    const waymark_notice* notice = waymark_poll(save);
    CHECK(notice != NULL && notice->topic == WAYMARK_NOTICE_GOAL && notice->origin == WAYMARK_ORIGIN_OPENING);
    waymark_save_free(save);

    const waymark_open_options downgrade = {.size = sizeof downgrade, .flags = WAYMARK_OPEN_ALLOW_DOWNGRADE};
    CHECK(waymark_open(scratch("update"), ferry(), NULL, &save) == WAYMARK_NEWER_GAME);
    OK(waymark_open(scratch("update"), ferry(), &downgrade, &save));
    waymark_save_free(save);
}

static void a_save_opens_without_its_rules_file(void) {
    waymark_rules* rules = NULL;
    waymark_save* save = NULL;
    earn_in("no-rules", 7);
    OK(waymark_rules_load("absent.toml", &rules));
    CHECK(waymark_rules_describe(rules, NULL) == WAYMARK_NOT_FOUND);
    OK(waymark_open(scratch("no-rules"), rules, NULL, &save));
    const waymark_notice* notice = waymark_poll(save);
    CHECK(notice != NULL && strstr(notice->message, "absent.toml") != NULL);
    waymark_save_free(save);
    waymark_rules_free(rules);
}

static void an_old_save_comes_along(void) {
    const waymark_open_options options = {
        .size = sizeof options, .old_save = "old-save.json", .old_save_map = "old-save-map.toml"};
    waymark_save* save = NULL;
    waymark_data* report = NULL;
    OK(waymark_open(scratch("old"), ferry(), &options, &save));
    OK(waymark_migration(save, &report));
    CHECK(integer_at(report, "imported") == 1);
    SAME(waymark_data_text(waymark_data_at(waymark_data_get(report, "fields_left_out"), 0)), "/hat");
    waymark_data_free(report);
    waymark_save_free(save);
    SAME(coins_in("old"), "1.5e400");
}

static void an_old_save_comes_from_memory(void) {
    const waymark_open_options options = {
        .size = sizeof options, .old_save_map = "old-save-map.toml", .old_save_text = "{\"purse\": 12}"};
    waymark_save* save = NULL;
    OK(waymark_open(scratch("decoded"), ferry(), &options, &save));
    waymark_save_free(save);
    SAME(coins_in("decoded"), "12");

    const waymark_open_options packed = {.size = sizeof packed,
                                         .old_save_map = "packed map",
                                         .old_save_text = "{\"wallet\": 7}",
                                         .old_save_map_text = "currencies.coin = '/wallet'"};
    OK(waymark_open(scratch("packed"), ferry(), &packed, &save));
    waymark_save_free(save);
    SAME(coins_in("packed"), "7");
}

static void the_sync_interval_reaches_the_core(void) {
    const waymark_open_options options = {.size = sizeof options, .income_sync_ms = -1};
    waymark_save* save = NULL;
    CHECK(waymark_open(scratch("interval"), ferry(), &options, &save) == WAYMARK_INVALID_INPUT);
}

static void slots_are_made_listed_and_removed(void) {
    waymark_data* data = NULL;
    OK(waymark_slot_create(scratch("slots"), "première", ferry(), WAYMARK_STORE_STANDARD));
    CHECK(waymark_slot_create(scratch("slots"), "première", ferry(), WAYMARK_STORE_STANDARD) == WAYMARK_ALREADY_EXISTS);
    OK(waymark_slot_copy(scratch("slots"), "première", "second"));
    OK(waymark_slot_remove(scratch("slots"), "première"));
    OK(waymark_slots_list(scratch("slots"), &data));
    CHECK(waymark_data_count(data) == 1);
    SAME(text_at(waymark_data_at(data, 0), "name"), "second");
    CHECK(integer_at(waymark_data_get(waymark_data_at(data, 0), "summary"), "chapters_total") == 1);
    waymark_data_free(data);
    CHECK(waymark_slot_path(scratch("slots"), "a/b", &data) == WAYMARK_INVALID_INPUT);
    OK(waymark_slot_path(scratch("slots"), "second", &data));
    OK(waymark_summarize(waymark_data_text(data), NULL));
    waymark_data_free(data);

    OK(waymark_slots_deleted(scratch("slots"), &data));
    SAME(text_at(waymark_data_at(data, 0), "id"), "première/1");
    waymark_data_free(data);
    OK(waymark_slot_restore(scratch("slots"), "première", NULL));
    OK(waymark_slot_rename(scratch("slots"), "première", "third"));
    OK(waymark_slot_set_picture(scratch("slots"), "third", "PNG", 3));
    OK(waymark_slot_set_picture(scratch("slots"), "third", NULL, 0));
    OK(waymark_slot_remove_forever(scratch("slots"), "third"));
    CHECK(waymark_slot_restore(scratch("slots"), "third", NULL) == WAYMARK_NOT_FOUND);
    OK(waymark_slots_empty_bin(scratch("slots")));
}

static void a_fork_is_imported_only_when_decided(void) {
    waymark_data* report = NULL;
    earn_in("desk", 7);
    OK(waymark_export(scratch("desk"), scratch("file"), 0, NULL));
    OK(waymark_import(scratch("file"), scratch("phone"), NULL, WAYMARK_KEEP_UNDECIDED, WAYMARK_STORE_STANDARD, NULL));
    earn_in("phone", 1);
    earn_in("desk", 2);
    OK(waymark_export(scratch("desk"), scratch("file"), 0, NULL));
    OK(waymark_compare(scratch("file"), scratch("phone"), &report));
    SAME(text_at(report, "relation"), "forked");
    waymark_data_free(report);
    CHECK(waymark_import(scratch("file"), scratch("phone"), NULL, WAYMARK_KEEP_UNDECIDED, WAYMARK_STORE_STANDARD,
                         NULL) == WAYMARK_DIVERGED);
    OK(waymark_import(scratch("file"), scratch("phone"), NULL, WAYMARK_KEEP_FILE, WAYMARK_STORE_STANDARD, &report));
    SAME(text_at(report, "outcome"), "kept_file");
    waymark_data_free(report);
    SAME(coins_in("phone"), "9");
}

/* What a save cannot open without. */
#define VITAL_PART(save) (WAYMARK_WITH_ROCKSDB ? save "/log-1/CURRENT" : (save))

static void empty(const char* name) {
    FILE* file = fopen(scratch(name), "wb");
    CHECK(file != NULL && fclose(file) == 0);
}

static void a_damaged_save_is_repaired(void) {
    waymark_data* report = NULL;
    earn_in("damaged", 7);
    empty(VITAL_PART("damaged"));
    OK(waymark_verify(scratch("damaged"), &report));
    CHECK(waymark_data_count(waymark_data_get(report, "problems")) > 0);
    waymark_data_free(report);
    OK(waymark_repair(scratch("damaged"), 0, &report));
    CHECK(integer_at(report, "complete") == 1);
    waymark_data_free(report);
    SAME(coins_in("damaged"), "7");
}

static void opening_mends(const char* name, const char* lost_file, const waymark_rules* rules, uint32_t flags) {
    const waymark_open_options options = {.size = sizeof options, .flags = flags};
    waymark_save* save = NULL;
    waymark_data* report = NULL;
    earn_in(name, 7);
    empty(lost_file);
    OK(waymark_open(scratch(name), rules, &options, &save));
    OK(waymark_repair_report(save, &report));
    CHECK(waymark_data_count(waymark_data_get(report, "problems")) > 0 && integer_at(report, "complete") == 1);
    SAME(exact(waymark_state_currency(waymark_save_state(save), "coin").balance), "7");
    waymark_data_free(report);
    waymark_save_free(save);
}

static void a_one_file_save_is_restored_and_not_exported_over_later_play(void) {
    waymark_data* report = NULL;
    OK(waymark_slot_create(scratch("files"), "one", ferry(), WAYMARK_STORE_FILE));
    earn_in("files/one", 7);
    OK(waymark_import(scratch("files/one"), scratch("monday"), NULL, WAYMARK_KEEP_UNDECIDED, WAYMARK_STORE_FILE, NULL));
    earn_in("files/one", 1);
    OK(waymark_export(scratch("files/one"), scratch("cloud"), 0, NULL));
    CHECK(waymark_export(scratch("monday"), scratch("cloud"), 0, NULL) == WAYMARK_DIVERGED);
    OK(waymark_export(scratch("monday"), scratch("cloud"), 1, NULL));
    OK(waymark_import(scratch("cloud"), scratch("files/one"), NULL, WAYMARK_KEEP_RESTORE, WAYMARK_STORE_STANDARD,
                      &report));
    SAME(text_at(report, "outcome"), "restored");
    waymark_data_free(report);
    SAME(coins_in("files/one"), "7");
    OK(waymark_repair(scratch("files/one"), 1, &report));
    CHECK(integer_at(report, "complete") == 1 && waymark_data_count(waymark_data_get(report, "gaps")) == 0);
    waymark_data_free(report);
}

static void a_save_that_is_deleted_while_open_is_rescued(void) {
    const waymark_open_options options = {.size = sizeof options, .flags = WAYMARK_OPEN_ONE_FILE};
    waymark_save* save = NULL;
    waymark_data* rescue = NULL;
    OK(waymark_open(scratch("doomed"), ferry(), &options, &save));
    /* Under Wine, a file that is only deleted keeps its name while it is open. */
    CHECK(rename(scratch("doomed"), scratch("bin")) == 0 && remove(scratch("bin")) == 0);
    OK(waymark_earn(save, "coin", whole(7), NULL));
    CHECK(waymark_flush(save) == WAYMARK_DISPLACED);
    OK(waymark_rescue_file(save, &rescue));
    OK(waymark_save_export(save, scratch("elsewhere"), 0, NULL));
    waymark_save_free(save);
    OK(waymark_import(waymark_data_text(rescue), scratch("rescued"), NULL, WAYMARK_KEEP_UNDECIDED,
                      WAYMARK_STORE_STANDARD, NULL));
    waymark_data_free(rescue);
    SAME(coins_in("rescued"), "7");
    SAME(coins_in("elsewhere"), "7");
    OK(waymark_open(scratch("doomed"), ferry(), NULL, &save));
    OK(waymark_repair_report(save, &rescue));
    CHECK(strstr(text_at(rescue, "taken"), "rescued") != NULL);
    SAME(exact(waymark_state_currency(waymark_save_state(save), "coin").balance), "7");
    waymark_data_free(rescue);
    waymark_save_free(save);
}

void test_keeping(void) {
    a_one_file_save_is_restored_and_not_exported_over_later_play();
    a_save_that_is_deleted_while_open_is_rescued();
    opening_mends("mended", VITAL_PART("mended"), ferry(), 0);
    opening_mends("mended-alone", VITAL_PART("mended-alone"), NULL, WAYMARK_OPEN_REPAIR);
    new_rules_are_reported_and_announced();
    a_save_opens_without_its_rules_file();
    an_old_save_comes_along();
    an_old_save_comes_from_memory();
    the_sync_interval_reaches_the_core();
    slots_are_made_listed_and_removed();
    a_fork_is_imported_only_when_decided();
    a_damaged_save_is_repaired();
}
