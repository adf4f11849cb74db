/* The driver for C. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <waymark/waymark.h>

enum { most_currencies = 100, most_bytes = 1 << 20 };

static waymark_save *save, *heard, *rated, *kept;
static const waymark_state* state;
static const waymark_amount three = {3, 0};
static const waymark_price price = {"coin0", {3, 0}};
static const char* const group[] = {"{\"do\":\"earn\",\"currency\":\"coin0\",\"amount\":3}",
                                    "{\"do\":\"spend\",\"currency\":\"coin0\",\"amount\":3}",
                                    "{\"do\":\"earn\",\"currency\":\"coin0\",\"amount\":3}"};
static char values[2][most_bytes];
static waymark_verb verbs[most_currencies];
static waymark_handle subjects[most_currencies];
static double incomes[most_currencies];
static size_t currencies;
static waymark_data* report;

/* Each of these three returns whether it failed. */
static int freed(waymark_code code) {
    waymark_data_free(report);
    return code;
}

static int open_slot(const char* path, waymark_save** opened) {
    const waymark_open_options options = {.size = sizeof options, .flags = WAYMARK_OPEN_LISTEN_LATER};
    waymark_rules* rules = NULL;
    const int failed = waymark_rules_load("rules.json", &rules) || waymark_open(path, rules, &options, opened);
    waymark_rules_free(rules);
    return failed;
}

static int read_value(const char* path, char* text) {
    FILE* file = fopen(path, "rb");
    return file == NULL || fread(text, 1, most_bytes - 1, file) == 0 || fclose(file);
}

static int hear(void) {
    int changes = 0;
    while (waymark_poll(heard) != NULL) ++changes;
    return changes;
}

static int ask_for_hint(void) {
    waymark_guide* guide = NULL;
    const int failed = waymark_guide_new(0, 0, &guide) || freed(waymark_hint(guide, waymark_save_state(kept), &report));
    waymark_guide_free(guide);
    return failed;
}

static int open_and_close(void) {
    waymark_save* closed = NULL;
    const int failed = open_slot("slots/closed", &closed);
    waymark_save_free(closed);
    return failed;
}

static int earn(void) { return waymark_earn(save, "coin0", three, NULL); }

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Returns whether a call failed. */
static int time_call(const char* name, int count) {
#define CALL(its_name, fails)                             \
    if (strcmp(name, its_name) == 0) {                    \
        const double start = now();                       \
        for (int i = 0; i < count; ++i)                   \
            if (fails) return 1;                          \
        printf("%s %f\n", name, (now() - start) / count); \
    }
    CALL("empty", waymark_time(save) < 0)
    CALL("earn", earn())
    CALL("accrue", waymark_accrue(save, "coin0", waymark_amount_from_double(0.25), NULL))
    CALL("spend", waymark_spend(save, "coin0", three, NULL))
    CALL("buy", waymark_buy(save, "mine0", 1, &price, 1))
    CALL("flag", waymark_set_flag(save, "seen0", i % 2))
    CALL("note", waymark_note(save, "kills0", three, NULL))
    CALL("set_number", waymark_set_number(save, "level", (waymark_amount){i, 0}))
    CALL("set_rate", waymark_set_rate(rated, "coin0", (waymark_amount){i + 1, 0}, NULL))
    CALL("advance", waymark_set_time(rated, waymark_time(rated) + 16))
    CALL("frame", waymark_frame_of_doubles(save, verbs, subjects, incomes, currencies, 0, NULL))
    CALL("group", waymark_group(save, group, 3, NULL))
    CALL("listener", waymark_earn(heard, "coin0", three, NULL) || hear() == 0)
    CALL("checkpoint", waymark_checkpoint(save, "quick"))
    CALL("rewind", earn() || waymark_rewind(save, "quick"))
    CALL("balance", waymark_state_currency(state, "coin0").balance.coefficient == 0)
    CALL("owned", waymark_state_generator(state, "mine0").owned == 0)
    CALL("has_flag", waymark_state_fact(state, WAYMARK_FACT_FLAG_SET, "seen1") == 0)
    CALL("get_number", waymark_state_number(state, "level").exponent == WAYMARK_INVALID_EXPONENT)
    CALL("progress", earn() || freed(waymark_state_progress(state, "rich0", &report)))
    CALL("set_value", waymark_set_json(save, "army", values[1 - i % 2]))
    CALL("get_value", freed(waymark_state_value_json(state, "army", &report)))
    CALL("state", earn() || freed(waymark_state_describe_json(state, &report)))
    CALL("hint", ask_for_hint())
    CALL("slots", freed(waymark_slots_list("slots", &report)))
    CALL("export", freed(waymark_save_export_bytes(kept, -1, &report)))
    CALL("code", freed(waymark_save_export_code(kept, &report)))
    CALL("flush", earn() || waymark_flush(save))
    CALL("open", open_and_close())
    return waymark_flush(save) || waymark_flush(heard) || waymark_flush(rated);
}

int main(void) {
    char name[32] = "opening";
    FILE* plan = fopen("calls.txt", "r");
    int failed = plan == NULL || read_value("value0.json", values[0]) || read_value("value1.json", values[1]) ||
                 open_slot("slots/played", &save) || open_slot("slots/heard", &heard) ||
                 open_slot("slots/rated", &rated) || open_slot("slots/kept", &kept) ||
                 waymark_set_rate(rated, "coin1", three, NULL) || waymark_set_number(save, "level", three) ||
                 waymark_checkpoint(save, "quick");
    state = waymark_save_state(save);
    waymark_listen(heard, WAYMARK_NOTICE_CURRENCY, WAYMARK_HEAR_FROM_NOW);
    for (; !failed && currencies < most_currencies; ++currencies) {
        snprintf(name, sizeof name, "coin%zu", currencies);
        if (waymark_handle_of(save, WAYMARK_KIND_CURRENCY, name, &subjects[currencies])) break;
        verbs[currencies] = WAYMARK_VERB_ACCRUE;
        incomes[currencies] = 0.25;
    }
    for (int count = 0; !failed && fscanf(plan, "%31s %d", name, &count) == 2;) failed = time_call(name, count);
    if (failed) fprintf(stderr, "%s failed: %s\n", name, waymark_error_message());
    return failed;
}
