#include "check.h"

static void amounts_have_roots_and_curves(void) {
    SAME(exact(waymark_amount_sqrt(whole(144))), "12");
    SAME(exact(waymark_amount_log10(whole(1000))), "3");
    SAME(exact(waymark_amount_pow_amount(whole(16), (waymark_amount){25, -2})), "2");
    SAME(exact(waymark_geometric_cost(whole(10), whole(2), 1, 2)), "60");
    CHECK(waymark_max_affordable(whole(139), whole(10), whole(2), 1) == 2);
}

static void money_moves_without_being_earned(waymark_save* save) {
    const waymark_price price = {"gold", {2, 0}};
    OK(waymark_move(save, WAYMARK_VERB_USE, "pan", 5));
    OK(waymark_drain(save, "gold", whole(3), NULL));
    OK(waymark_tick(save));
    OK(waymark_refund(save, "gold", whole(1), NULL));
    OK(waymark_buy(save, "press", 1, &price, 1));
    OK(waymark_sell(save, "press", 1, &price, 1));
    const waymark_currency gold = waymark_state_currency(waymark_save_state(save), "gold");
    SAME(exact(gold.balance), "3");
    SAME(exact(gold.earned), "5");
}

static void a_group_is_whole_and_a_rewind_undoes_it(waymark_save* save) {
    const char* const prestige[] = {"{\"do\":\"note\",\"stat\":\"best\",\"amount\":20}",
                                    "{\"do\":\"reset\",\"reset\":\"ascend\"}"};
    waymark_data* data = NULL;
    OK(waymark_track(save, "best", whole(4), NULL));
    OK(waymark_checkpoint(save, "quick"));
    CHECK(waymark_group(save, prestige, 2, NULL) == WAYMARK_LOCKED);
    OK(waymark_state_progress_of(waymark_save_state(save), WAYMARK_KIND_RESET, "ascend", &data));
    SAME(exact(waymark_data_amount(waymark_data_get(data, "fraction"))), "0.03");
    waymark_data_free(data);
    OK(waymark_earn(save, "gold", whole(100), NULL));
    OK(waymark_group(save, prestige, 2, "prestige"));
    const uint64_t ascended = waymark_state_seq(waymark_save_state(save));
    while (waymark_poll(save) != NULL) continue;

    OK(waymark_rewind(save, "quick"));
    int stats = 0;
    for (const waymark_notice* notice; (notice = waymark_poll(save)) != NULL;) {
        if (notice->topic != WAYMARK_NOTICE_STAT) continue;
        ++stats;
        SAME(exact(notice->stat), "4");
        SAME(exact(notice->stat_before), "20");
    }
    CHECK(stats == 1);
    OK(waymark_rewind_to(save, ascended));
    OK(waymark_note(save, "best", whole(7), NULL));
    SAME(exact(waymark_state_stat(waymark_save_state(save), "best")), "20");
    OK(waymark_state_checkpoints(waymark_save_state(save), &data));
    CHECK(integer_at(data, "quick") > 0);
    waymark_data_free(data);
}

static void rates_and_frames_earn(waymark_save* save) {
    const waymark_state* state = waymark_save_state(save);
    OK(waymark_set_balance(save, "gold", whole(1), NULL));
    OK(waymark_set_rate(save, "gold", whole(2), NULL));
    CHECK(waymark_state_time_until(state, "gold", whole(5)) == 2000);
    CHECK(waymark_state_time_until_next_goal(state) == -1);

    const waymark_verb verbs[] = {WAYMARK_VERB_DRAIN, WAYMARK_VERB_ACCRUE};
    waymark_handle subjects[2];
    OK(waymark_handle_of(save, WAYMARK_KIND_CURRENCY, "gold", &subjects[0]));
    subjects[1] = subjects[0];
    OK(waymark_frame_of_doubles(save, verbs, subjects, (const double[]){100, 0.5}, 2, 1000, NULL));
    OK(waymark_set_time(save, waymark_time(save) + 1000));
    SAME(exact(waymark_state_currency(state, "gold").balance), "2.5");
    CHECK(waymark_frame(save, verbs, subjects, NULL, 2, 0, NULL) == WAYMARK_INVALID_INPUT);
}

void test_progression(void) {
    waymark_rules* rules = NULL;
    waymark_save* save = NULL;
    waymark_data* data = NULL;
    amounts_have_roots_and_curves();
    OK(waymark_rules_load("progression.toml", &rules));
    OK(waymark_open(scratch("forge"), rules, NULL, &save));
    money_moves_without_being_earned(save);
    a_group_is_whole_and_a_rewind_undoes_it(save);
    rates_and_frames_earn(save);
    CHECK(waymark_set_part(save, "bag", "/-", "1") == WAYMARK_NOT_FOUND);
    OK(waymark_state_data(waymark_save_state(save), "goal", "record", &data));
    SAME(text_at(data, "steam"), "ACH");
    waymark_data_free(data);
    waymark_save_free(save);
    waymark_rules_free(rules);

    save = open_ferry("unstuck");
    OK(waymark_perform(save, "{\"do\":\"take\",\"item\":\"hemp\"}"));
    const uint64_t winnable = waymark_state_seq(waymark_save_state(save));
    uint64_t seq = 0;
    OK(waymark_move(save, WAYMARK_VERB_USE, "burn", 1));
    OK(waymark_rewind_to_winnable(NULL, save, &seq));
    CHECK(seq == winnable);
    OK(waymark_hint(NULL, waymark_save_state(save), &data));
    SAME(text_at(data, "status"), "starting");
    waymark_data_free(data);
    waymark_save_free(save);
}
