#include "check.h"

static uint64_t rich;
static uint64_t poor;

/* Leaves the save open, as under a game's debug menu. */
static waymark_save* play(void) {
    waymark_save* save = open_ferry("past");
    waymark_set_time(save, 1000);
    OK(waymark_earn(save, "coin", whole(60), "a fare"));
    rich = waymark_state_seq(waymark_save_state(save));
    waymark_set_time(save, 2000);
    OK(waymark_earn(save, "écu", whole(3), "a tip"));
    OK(waymark_spend(save, "coin", whole(55), "a toll"));
    poor = waymark_state_seq(waymark_save_state(save));
    OK(waymark_flush(save));
    return save;
}

static void a_past_state_is_read_and_forked(const waymark_history* history) {
    waymark_state* state = NULL;
    uint64_t seq = 0;
    CHECK(waymark_history_last_seq(history) == poor);
    OK(waymark_history_seq_at(history, 1500, &seq));
    CHECK(seq == rich);
    OK(waymark_history_state_at(history, rich, &state));
    CHECK(waymark_state_time(state) == 1000);
    SAME(exact(waymark_state_currency(state, "coin").balance), "60");
    waymark_state_free(state);
    CHECK(waymark_history_state_at(history, poor + 1, &state) == WAYMARK_NOT_FOUND && state == NULL);

    OK(waymark_history_fork(history, rich, scratch("fork"), WAYMARK_STORE_FILE));
    CHECK(waymark_history_fork(history, rich, scratch("fork"), WAYMARK_STORE_FILE) == WAYMARK_ALREADY_EXISTS);
    waymark_save* fork = open_ferry("fork");
    SAME(exact(waymark_state_currency(waymark_save_state(fork), "coin").balance), "60");
    waymark_save_free(fork);
}

static void the_state_before_the_first_event_has_no_ghost(const waymark_history* history) {
    waymark_state* state = NULL;
    waymark_ghost* ghost = NULL;
    waymark_data* hint = NULL;
    OK(waymark_history_state_at(history, 0, &state));
    OK(waymark_hint(NULL, state, &hint));
    SAME(text_at(hint, "status"), "unknown");
    CHECK(waymark_ghost_from_state(NULL, state, NULL, &ghost) == WAYMARK_INVALID_INPUT);
    waymark_data_free(hint);
    waymark_state_free(state);
}

static int32_t note_reason(const waymark_event* event, void* reasons) {
    strcat(reasons, event->why);
    return 1;
}

static int32_t stop_at_once(const waymark_event* event, void* seq) {
    *(uint64_t*)seq = event->seq;
    return 0;
}

static void events_are_filtered(const waymark_history* history) {
    const char* const types[] = {"earned", "spent", NULL};
    const char* const coin[] = {"currency:coin", NULL};
    const char* const misspelt[] = {"erned", NULL};
    const waymark_event_filter filters[] = {{.size = sizeof *filters, .types = types, .ids = coin},
                                            {.size = sizeof *filters, .from = rich + 1, .to = poor - 1},
                                            {.size = sizeof *filters, .why = "toll"},
                                            {.size = sizeof *filters, .types = misspelt}};
    const char* const expected[] = {"a farea toll", "a tip", "a toll"};
    uint64_t seq = 0;
    for (int i = 0; i < 3; ++i) {
        char reasons[256] = "";
        OK(waymark_history_events(history, &filters[i], note_reason, reasons));
        SAME(reasons, expected[i]);
    }
    OK(waymark_history_events(history, NULL, stop_at_once, &seq));
    CHECK(seq == 1);
    CHECK(waymark_history_events(history, &filters[3], stop_at_once, &seq) == WAYMARK_INVALID_INPUT);
    CHECK(waymark_history_events(history, NULL, NULL, NULL) == WAYMARK_INVALID_INPUT);
}

static void the_debugger_answers(const waymark_history* history) {
    const char* const has_fifty = "{ currency = 'coin', amount = 50 }";
    waymark_data* report = NULL;
    uint64_t seq = 0;
    OK(waymark_history_why(history, "stall", &report));
    SAME(text_at(waymark_data_at(waymark_data_get(report, "things"), 0), "status"), "locked");
    SAME(waymark_data_text(waymark_data_at(waymark_data_get(report, "description"), 0)),
         "The generator \"stall\" is locked.");
    waymark_data_free(report);
    CHECK(waymark_history_why(history, "stal", &report) == WAYMARK_UNKNOWN_ID);
    OK(waymark_history_diff(history, rich, poor, &report));
    SAME(text_at(waymark_data_at(waymark_data_get(report, "changes"), 0), "change"), "-55");
    waymark_data_free(report);

    OK(waymark_history_bisect(history, has_fifty, 0, 0, &seq));
    CHECK(seq == rich);
    OK(waymark_history_bisect(history, has_fifty, 1, 0, &seq));
    CHECK(seq == poor);
    OK(waymark_history_bisect(history, has_fifty, 0, rich, &seq));
    CHECK(seq == 0);
    CHECK(waymark_history_bisect(history, "{ flag = 'permit', colour = 1 }", 0, 0, &seq) == WAYMARK_INVALID_INPUT);
    CHECK(strstr(waymark_error_message(), "\"colour\" does not belong") != NULL);
}

void test_history(void) {
    waymark_save* save = play();
    waymark_history* history = NULL;
    CHECK(waymark_history_open(scratch("nowhere"), &history) == WAYMARK_NOT_FOUND);
    CHECK(waymark_history_why(NULL, "coin", NULL) == WAYMARK_INVALID_INPUT && waymark_history_last_seq(NULL) == 0);
    OK(waymark_history_open(scratch("past"), &history));
    a_past_state_is_read_and_forked(history);
    the_state_before_the_first_event_has_no_ghost(history);
    events_are_filtered(history);
    the_debugger_answers(history);
    waymark_history_free(history);
    waymark_save_free(save);
}
