#include "check.h"

static void amounts_are_exact(void) {
    const waymark_amount tenth = waymark_amount_from_double(0.1);
    waymark_amount huge;
    SAME(exact(waymark_amount_add(tenth, waymark_amount_from_float(0.2F))), "0.3");
    SAME(exact(waymark_amount_subtract(whole(1), tenth)), "0.9");
    SAME(exact(waymark_amount_divide(whole(2), whole(3))), "0.666666666666666667");
    SAME(exact(waymark_amount_pow((waymark_amount){115, -2}, 2)), "1.3225");
    SAME(exact(waymark_amount_floor((waymark_amount){-15, -1})), "-2");
    SAME(exact(waymark_amount_ceil((waymark_amount){15, -1})), "2");
    OK(waymark_amount_parse("1.5e400", &huge));
    SAME(exact(waymark_amount_multiply(huge, huge)), "2.25e800");
    CHECK(waymark_amount_compare(huge, (waymark_amount){15, 399}) == 0);
    CHECK(waymark_amount_compare(tenth, huge) == -1 && waymark_amount_compare(huge, tenth) == 1);
    CHECK(waymark_amount_to_double((waymark_amount){25, -1}) == 2.5);
}

static void any_two_numbers_are_an_amount(void) {
    waymark_amount parsed;
    CHECK(waymark_amount_divide(whole(1), whole(0)).exponent == WAYMARK_INVALID_EXPONENT);
    CHECK(waymark_amount_floor((waymark_amount){1, INT64_MAX - 1}).exponent == WAYMARK_INVALID_EXPONENT);
    SAME(exact((waymark_amount){INT64_MAX, INT64_MIN}), "0");
    SAME(exact((waymark_amount){0, 77}), "0");
    CHECK(waymark_amount_compare(whole(INT64_MIN), (waymark_amount){-922337203685477581, 1}) == 0);
    CHECK(waymark_amount_parse("1,500", &parsed) == WAYMARK_INVALID_INPUT);
    CHECK(parsed.exponent == WAYMARK_INVALID_EXPONENT);
}

static void text_never_overruns_its_buffer(void) {
    char text[8] = "xxxxxxx";
    CHECK(waymark_amount_text(whole(1234), WAYMARK_STYLE_SHORT_DOWN, text, 3) == 5);
    CHECK(memcmp(text, "1.\0xxxx", 8) == 0);
    CHECK(waymark_amount_text(whole(1234), WAYMARK_STYLE_SHORT_UP, text, sizeof text) == 5);
    SAME(text, "1.24K");
    CHECK(waymark_amount_text(whole(1234), WAYMARK_STYLE_EXACT, NULL, 0) == 4);
    CHECK(waymark_amount_text(whole(1234), 99, text, sizeof text) == 0 && text[0] == '\0');
    CHECK(waymark_amount_text((waymark_amount){-123456789012345678, -8999999999999999}, WAYMARK_STYLE_EXACT, NULL, 0) <
          WAYMARK_AMOUNT_TEXT_SIZE);
}

static void null_is_an_error_or_nothing(void) {
    waymark_save* save = open_ferry("null");
    waymark_save* none = save;
    waymark_data* data = NULL;
    CHECK(waymark_open(NULL, ferry(), NULL, &none) == WAYMARK_INVALID_INPUT && none == NULL);
    SAME(waymark_error_message(), "folder is NULL");
    CHECK(waymark_open(scratch("other"), ferry(), NULL, NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_earn(NULL, "coin", whole(1), NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_earn(save, NULL, whole(1), NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_buy(save, "stall", 1, NULL, 1) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_move(save, 99, "shed", 1) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_perform(NULL, NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_flush(NULL) == WAYMARK_INVALID_INPUT && waymark_health(NULL, NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_state_describe(NULL, &data) == WAYMARK_INVALID_INPUT && data == NULL);
    CHECK(waymark_state_names(waymark_save_state(save), -1, &data) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_hint(NULL, NULL, &data) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_ghost_advance(NULL, 1, &data) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_slot_create(scratch("slots"), "a", NULL, WAYMARK_STORE_STANDARD) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_poll(NULL) == NULL && waymark_save_state(NULL) == NULL && waymark_time(NULL) == 0);
    CHECK(waymark_state_generator(NULL, NULL).owned == 0 && waymark_state_fact(NULL, WAYMARK_FACT_KNOWN, "x") == 0);
    CHECK(waymark_data_at(waymark_data_get(NULL, NULL), 3) == NULL && waymark_data_integer(NULL) == 0);
    SAME(waymark_data_text(NULL), "");
    waymark_set_time(NULL, 1);
    waymark_guide_cancel(NULL, 1);
    waymark_data_free(NULL);
    waymark_rules_free(NULL);
    waymark_state_free(NULL);
    waymark_guide_free(NULL);
    waymark_ghost_free(NULL);
    waymark_save_free(NULL);
    waymark_save_free(save);
}

static void options_work_across_versions(void) {
    struct {
        waymark_open_options known;
        uint64_t later;
    } newer = {{.size = sizeof newer}, 1};
    const waymark_open_options older = {.size = 8, .flags = WAYMARK_OPEN_EXISTING, .old_save = "beyond its size"};
    const waymark_open_options unsized = {0};
    waymark_save* save = NULL;
    CHECK(waymark_open(scratch("options"), ferry(), &unsized, &save) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_open(scratch("options"), ferry(), &older, &save) == WAYMARK_NOT_FOUND);
    CHECK(waymark_open(scratch("options"), ferry(), &newer.known, &save) == WAYMARK_INVALID_INPUT);
    newer.later = 0;
    OK(waymark_open(scratch("options"), ferry(), &newer.known, &save));
    waymark_save_free(save);
}

static void trees_and_codes_can_be_translated(void) {
    waymark_save* save = open_ferry("types");
    waymark_data* list = NULL;
    OK(waymark_set_json(save, "all", "[null, false, 7, \"7\", [], {}]"));
    OK(waymark_state_value(waymark_save_state(save), "all", &list));
    for (waymark_type type = WAYMARK_TYPE_NULL; type <= WAYMARK_TYPE_OBJECT; ++type) {
        CHECK(waymark_data_type(waymark_data_at(list, (size_t)type)) == type);
    }
    CHECK(waymark_data_type(NULL) == WAYMARK_TYPE_NULL);
    waymark_data_free(list);
    waymark_save_free(save);
    SAME(waymark_code_name(WAYMARK_OK), "ok");
    SAME(waymark_code_name(WAYMARK_IN_USE), "in_use");
    SAME(waymark_code_name(WAYMARK_OUT_OF_MEMORY), "out_of_memory");
    SAME(waymark_code_name(9999), "unknown");
}

void test_values(void) {
    trees_and_codes_can_be_translated();
    amounts_are_exact();
    any_two_numbers_are_an_amount();
    text_never_overruns_its_buffer();
    null_is_an_error_or_nothing();
    options_work_across_versions();
}
