#include "check.h"

static const waymark_notice* expect(waymark_save* save, waymark_topic topic, const char* id) {
    static const waymark_notice none = {.topic = -1, .id = "", .message = ""};
    const waymark_notice* notice = waymark_poll(save);
    if (notice == NULL) notice = &none;
    CHECK(notice->topic == topic);
    SAME(notice->id, id);
    return notice;
}

static void a_refusal_says_what_is_missing(void) {
    waymark_save* save = open_ferry("refusal");
    const waymark_price cost[] = {{"coin", {45, 0}}, {"écu", {5, -1}}};
    OK(waymark_earn(save, "coin", whole(40), "a fare"));
    CHECK(waymark_buy(save, "stall", 1, cost, 2) == WAYMARK_LOCKED);
    OK(waymark_set_generator(save, "stall", WAYMARK_UNCHANGED, 1, 1));
    CHECK(waymark_buy(save, "stall", 1, cost, 2) == WAYMARK_INSUFFICIENT);
    CHECK(waymark_data_count(waymark_error_missing()) == 2);
    SAME(waymark_data_key(waymark_data_at(waymark_error_missing(), 0)), "coin");
    SAME(exact(waymark_data_amount(waymark_data_get(waymark_error_missing(), "écu"))), "0.5");

    CHECK(waymark_spend(save, "coim", whole(1), NULL) == WAYMARK_UNKNOWN_ID);
    CHECK(strstr(waymark_error_message(), "\"coin\"") != NULL && waymark_data_count(waymark_error_missing()) == 0);
    CHECK(waymark_earn(save, "coin", waymark_amount_divide(whole(1), whole(0)), NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_perform(save, "{") == WAYMARK_INVALID_INPUT);
    SAME(exact(waymark_state_currency(waymark_save_state(save), "coin").balance), "40");
    waymark_save_free(save);
}

static void what_was_done_is_there_after_reopening(void) {
    waymark_save* save = open_ferry("reopen");
    waymark_save* second = NULL;
    waymark_data* data = NULL;
    const waymark_price cost = {"coin", {45, 0}};
    uint64_t durable = 0;
    char json[32];
    OK(waymark_set_time(save, 2500));
    CHECK(waymark_set_time(save, INT64_MAX) == WAYMARK_TOO_LARGE && waymark_time(save) == 2500);
    OK(waymark_accrue(save, "coin", whole(60), NULL));
    OK(waymark_set_flag(save, "permit", 1));
    OK(waymark_buy(save, "stall", 2, &cost, 1));
    OK(waymark_reset(save, "flood"));
    OK(waymark_learn(save, "splicing"));
    OK(waymark_set_number(save, "depth", (waymark_amount){15, 399}));
    OK(waymark_set_text(save, "name", "Zoë"));
    OK(waymark_set_json(save, "ids", "[12, true]"));
    OK(waymark_move(save, WAYMARK_VERB_TAKE, "hemp", 1));
    OK(waymark_perform(save, "{\"do\":\"go\",\"place\":\"shed\"}"));
    OK(waymark_flush(save));
    OK(waymark_health(save, &durable));
    CHECK(durable > 0 && durable == waymark_state_seq(waymark_save_state(save)));
    CHECK(waymark_open(scratch("reopen"), ferry(), NULL, &second) == WAYMARK_IN_USE);
    OK(waymark_close(save));
    CHECK(waymark_learn(save, "tides") == WAYMARK_CLOSED);
    waymark_save_free(save);

    OK(waymark_open(scratch("reopen"), NULL, NULL, &save));
    const waymark_state* state = waymark_save_state(save);
    CHECK(waymark_time(save) == 2500);
    SAME(exact(waymark_state_currency(state, "coin").balance), "0");
    SAME(exact(waymark_state_currency(state, "coin").earned), "60");
    SAME(exact(waymark_state_currency(state, "coin").spent), "45");
    CHECK(waymark_state_generator(state, "stall").owned == 2 && waymark_state_generator(state, "stall").unlocked);
    CHECK(waymark_state_fact(state, WAYMARK_FACT_COMPLETED, "trade") &&
          !waymark_state_fact(state, WAYMARK_FACT_COMPLETED, "cross"));
    CHECK(waymark_state_fact(state, WAYMARK_FACT_KNOWN, "splicing") &&
          waymark_state_fact(state, WAYMARK_FACT_VISITED, "shed"));
    CHECK(waymark_state_fact(state, WAYMARK_FACT_CARRIED, "hemp") == 1);
    SAME(exact(waymark_state_number(state, "depth")), "1.5e400");
    CHECK(waymark_state_number(state, "name").exponent == WAYMARK_INVALID_EXPONENT);
    CHECK(waymark_state_value(state, "nothing", &data) == WAYMARK_NOT_FOUND);
    OK(waymark_state_value(state, "ids", &data));
    CHECK(waymark_data_integer(waymark_data_at(data, 0)) == 12 && waymark_data_integer(waymark_data_at(data, 1)) == 1);
    CHECK(waymark_data_json(data, json, sizeof json) == 9);
    SAME(json, "[12,true]");
    waymark_data_free(data);
    OK(waymark_state_describe(state, &data));
    SAME(text_at(waymark_data_get(data, "values"), "name"), "Zoë");
    SAME(text_at(data, "place"), "shed");
    waymark_data* text = NULL;
    OK(waymark_state_digest(state, &text));
    SAME(waymark_data_text(text), text_at(data, "digest"));
    waymark_data_free(text);
    OK(waymark_state_describe_json(state, &text));
    CHECK(waymark_data_size(text) == waymark_data_json(data, NULL, 0));
    CHECK(strstr(waymark_data_text(text), "\"place\":\"shed\"") != NULL);
    waymark_data_free(text);
    waymark_data_free(data);
    CHECK(waymark_state_value_json(state, "nothing", &text) == WAYMARK_NOT_FOUND);
    OK(waymark_state_value_json(state, "ids", &text));
    SAME(waymark_data_text(text), "[12,true]");
    waymark_data_free(text);
    waymark_save_free(save);
}

static void a_locked_generator_shows_its_progress(void) {
    waymark_save* save = open_ferry("progress");
    waymark_state* moment = NULL;
    waymark_data* goals = NULL;
    OK(waymark_earn(save, "coin", whole(25), NULL));
    OK(waymark_state_copy(waymark_save_state(save), &moment));
    OK(waymark_earn(save, "coin", whole(5), NULL));
    waymark_save_free(save);

    OK(waymark_state_unlocked_by(moment, WAYMARK_KIND_GENERATOR, "stall", &goals));
    const waymark_data* goal = waymark_data_at(goals, 0);
    const waymark_data* coins = waymark_data_at(waymark_data_get(goal, "requirements"), 0);
    SAME(text_at(goal, "name"), "Open a stall");
    SAME(text_at(goal, "fraction"), "0.25");
    SAME(text_at(coins, "current"), "25");
    SAME(text_at(coins, "needed"), "50");
    waymark_data_free(goals);
    CHECK(waymark_state_progress(moment, "nothing", &goals) == WAYMARK_UNKNOWN_ID);
    waymark_state_free(moment);
}

static void notices_come_once_and_currencies_merge(void) {
    waymark_save* save = open_ferry("notices");
    OK(waymark_earn(save, "coin", whole(10), NULL));
    expect(save, WAYMARK_NOTICE_CURRENCY, "coin");
    CHECK(expect(save, WAYMARK_NOTICE_PLACE, "bank")->origin == WAYMARK_ORIGIN_OPENING);
    OK(waymark_set_flag(save, "permit", 1));
    for (int frame = 0; frame < 10000; ++frame) OK(waymark_accrue(save, "coin", (waymark_amount){1, -2}, NULL));

    const waymark_notice* coin = expect(save, WAYMARK_NOTICE_CURRENCY, "coin");
    SAME(exact(coin->balance_before), "10");
    SAME(exact(coin->currency.balance), "110");
    CHECK(expect(save, WAYMARK_NOTICE_FLAG, "permit")->on);
    CHECK(expect(save, WAYMARK_NOTICE_GOAL, "trade")->origin == WAYMARK_ORIGIN_PLAY);
    CHECK(expect(save, WAYMARK_NOTICE_GENERATOR, "stall")->generator.available);
    expect(save, WAYMARK_NOTICE_KNOWLEDGE, "tides");
    CHECK(waymark_poll(save) == NULL);
    OK(waymark_perform(save, "{\"do\":\"learn\",\"knowledge\":\"tides\",\"wyh\":\"\"}"));
    CHECK(strstr(expect(save, WAYMARK_NOTICE_WARNING, "")->message, "wyh") != NULL);
    waymark_save_free(save);

    const waymark_open_options options = {.size = sizeof options, .flags = WAYMARK_OPEN_HEAR_EVERYTHING};
    OK(waymark_open(scratch("notices"), ferry(), &options, &save));
    CHECK(expect(save, WAYMARK_NOTICE_CURRENCY, "coin")->origin == WAYMARK_ORIGIN_EARLIER);
    waymark_save_free(save);
}

static void unread_notices_stay_bounded_and_say_so(void) {
    waymark_save* save = open_ferry("overflow");
    int waiting = 0;
    int last = -1;
    for (int i = 1; i <= 5001; ++i) OK(waymark_set_flag(save, "lantern_1", i % 2));
    expect(save, WAYMARK_NOTICE_OVERFLOW, "");
    for (const waymark_notice* notice; (notice = waymark_poll(save)) != NULL; ++waiting) last = notice->on;
    /* There is room for what the opening told, too. */
    CHECK(waiting == 4096 + 1 && last == 1);
    waymark_save_free(save);
}

static void only_the_topics_that_are_listened_to_are_queued(void) {
    const waymark_open_options options = {.size = sizeof options,
                                          .flags = WAYMARK_OPEN_LISTEN_LATER | WAYMARK_OPEN_EVERY_CHANGE};
    waymark_save* save = NULL;
    OK(waymark_open(scratch("listening"), ferry(), &options, &save));
    OK(waymark_earn(save, "coin", whole(1), NULL));
    CHECK(waymark_waiting(save) == 0);
    CHECK(waymark_listen(save, WAYMARK_NOTICE_CURRENCY, WAYMARK_HEAR_FROM_NOW) == 0);
    OK(waymark_earn(save, "coin", whole(2), NULL));
    OK(waymark_earn(save, "coin", whole(3), NULL));
    OK(waymark_move(save, WAYMARK_VERB_TAKE, "hemp", 1));
    CHECK(waymark_listen(save, WAYMARK_NOTICE_ITEM, WAYMARK_HEAR_EVERYTHING) == 1);
    CHECK(expect(save, WAYMARK_NOTICE_ITEM, "hemp")->carried == 1);
    SAME(exact(expect(save, WAYMARK_NOTICE_CURRENCY, "coin")->currency.balance), "3");
    SAME(exact(expect(save, WAYMARK_NOTICE_CURRENCY, "coin")->currency.balance), "6");
    waymark_stop_listening(save, WAYMARK_NOTICE_CURRENCY);
    OK(waymark_earn(save, "coin", whole(4), NULL));
    CHECK(waymark_poll(save) == NULL);
    waymark_save_free(save);
}

static void a_handle_stands_for_an_id(void) {
    waymark_save* save = open_ferry("handles");
    waymark_handle coin = 0;
    waymark_handle none = 1;
    OK(waymark_handle_of(save, WAYMARK_KIND_CURRENCY, "coin", &coin));
    OK(waymark_act(save, WAYMARK_VERB_EARN, coin, whole(7), "found"));
    SAME(exact(waymark_read(save, WAYMARK_MEASURE_EARNED, coin)), "7");
    CHECK(waymark_handle_of(save, WAYMARK_KIND_CURRENCY, "con", &none) == WAYMARK_UNKNOWN_ID && none == 0);
    CHECK(strstr(waymark_error_message(), "\"coin\"") != NULL);
    CHECK(waymark_act(save, WAYMARK_VERB_EARN, none, whole(7), NULL) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_read(save, WAYMARK_MEASURE_FLAG, coin).exponent == WAYMARK_INVALID_EXPONENT);
    waymark_save_free(save);
}

void test_play(void) {
    only_the_topics_that_are_listened_to_are_queued();
    a_handle_stands_for_an_id();
    a_refusal_says_what_is_missing();
    what_was_done_is_there_after_reopening();
    a_locked_generator_shows_its_progress();
    notices_come_once_and_currencies_merge();
    unread_notices_stay_bounded_and_say_so();
}
