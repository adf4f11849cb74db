#include "check.h"

static void perform(waymark_save* save, const waymark_data* action) {
    char line[256];
    CHECK(waymark_data_json(action, line, sizeof line) < sizeof line);
    OK(waymark_perform(save, line));
}

static int has_won(const waymark_save* save) {
    return waymark_state_fact(waymark_save_state(save), WAYMARK_FACT_COMPLETED, "cross") == 1;
}

static void following_hints_wins(void) {
    waymark_save* save = open_ferry("hints");
    waymark_guide* guide = NULL;
    waymark_data* hint = NULL;
    OK(waymark_guide_new(0, 0, &guide));
    for (int turn = 0; turn < 20 && !has_won(save); ++turn) {
        OK(waymark_hint(guide, waymark_save_state(save), &hint));
        perform(save, waymark_data_get(hint, "next"));
        waymark_data_free(hint);
    }
    OK(waymark_hint(NULL, waymark_save_state(save), &hint));
    SAME(text_at(hint, "status"), "done");
    CHECK(waymark_data_get(hint, "next") == NULL);
    waymark_data_free(hint);
    waymark_guide_free(guide);
    waymark_save_free(save);
}

static void a_stuck_player_learns_where_it_went_wrong(void) {
    waymark_save* save = open_ferry("stuck");
    waymark_data* hint = NULL;
    uint64_t found = 0;
    OK(waymark_move(save, WAYMARK_VERB_TAKE, "hemp", 1));
    const uint64_t before_burning = waymark_state_seq(waymark_save_state(save));
    OK(waymark_move(save, WAYMARK_VERB_USE, "burn", 1));
    OK(waymark_hint(NULL, waymark_save_state(save), &hint));
    SAME(text_at(hint, "status"), "stuck");
    waymark_data_free(hint);
    OK(waymark_flush(save));
    OK(waymark_last_winnable(NULL, scratch("stuck"), &found));
    CHECK(found == before_burning);
    waymark_save_free(save);
}

static void the_ghost_wins_at_its_pace(void) {
    const waymark_ghost_options options = {.size = sizeof options, .step_time = 100};
    waymark_save* save = open_ferry("ghost");
    waymark_ghost* ghost = NULL;
    int64_t end = 0;
    int64_t steps = 0;
    OK(waymark_ghost_from_state(NULL, waymark_save_state(save), &options, &ghost));
    for (int playing = 1; playing;) {
        waymark_data* frame = NULL;
        OK(waymark_ghost_advance(ghost, 30, &frame));
        const waymark_data* step = waymark_data_at(waymark_data_get(frame, "due"), 0);
        if (step != NULL) {
            ++steps;
            end = integer_at(step, "end");
        }
        if (waymark_data_get(step, "action") != NULL) perform(save, waymark_data_get(step, "action"));
        playing = waymark_data_get(frame, "current") != NULL;
        waymark_data_free(frame);
    }
    CHECK(has_won(save) && end == 100 * steps);
    waymark_ghost_free(ghost);
    waymark_save_free(save);
}

static void a_cancelled_guide_stops_until_it_is_resumed(void) {
    waymark_guide* guide = NULL;
    waymark_ghost* ghost = NULL;
    OK(waymark_guide_new(0, 0, &guide));
    waymark_guide_cancel(guide, 1);
    CHECK(waymark_ghost_from_rules(guide, ferry(), NULL, &ghost) == WAYMARK_CANCELLED);
    waymark_guide_cancel(guide, 0);
    OK(waymark_ghost_from_rules(guide, ferry(), NULL, &ghost));
    waymark_ghost_free(ghost);
    waymark_guide_free(guide);
}

static void compiled_rules_keep_their_chapters_as_text(void) {
    static const char source[] =
        "game = { id = 'door', win = 'out' }\nflag = [{ id = 'open' }]\ncurrency = [{ id = 'coin' }]\n"
        "goal = [{ id = 'pay', requires = [{ currency = 'coin', amount = 1.5e400 }], unlocks = { flags = ['open'] } },"
        " { id = 'out', requires = [{ flag = 'open' }] }]\n";
    waymark_rules* plain = NULL;
    waymark_rules* compiled = NULL;
    waymark_rules* shipped = NULL;
    waymark_save* save = NULL;
    waymark_data* data = NULL;
    OK(waymark_rules_parse(source, sizeof source - 1, NULL, &plain));
    OK(waymark_rules_compile(NULL, plain, &compiled));
    OK(waymark_rules_text(compiled, &data));
    OK(waymark_rules_parse(waymark_data_text(data), strlen(waymark_data_text(data)), NULL, &shipped));
    waymark_data_free(data);
    OK(waymark_open(scratch("compiled"), shipped, NULL, &save));
    CHECK(waymark_poll(save) == NULL);
    OK(waymark_state_chapters(waymark_save_state(save), &data));
    CHECK(waymark_data_count(data) == 2);
    SAME(text_at(waymark_data_at(data, 0), "id"), "pay");
    waymark_data_free(data);
    waymark_save_free(save);
    waymark_rules_free(plain);
    waymark_rules_free(compiled);
    waymark_rules_free(shipped);
}

static void rules_with_mistakes_are_not_written(void) {
    static const char source[] = "game = { id = 'door' }\ngoal = [{ id = 'out', requires = [{ flag = 'none' }] }]\n";
    waymark_rules* rules = NULL;
    waymark_rules* compiled = NULL;
    waymark_data* report = NULL;
    OK(waymark_rules_parse(source, sizeof source - 1, NULL, &rules));
    CHECK(waymark_rules_text(rules, NULL) == WAYMARK_NOT_ALLOWED);
    OK(waymark_rules_check(NULL, rules, &report));
    CHECK(integer_at(waymark_data_at(waymark_data_get(report, "warnings"), 0), "line") == 2);
    waymark_data_free(report);
    waymark_rules_free(rules);

    OK(waymark_rules_load("absent.toml", &rules));
    CHECK(waymark_rules_compile(NULL, rules, &compiled) == WAYMARK_NOT_FOUND);
    CHECK(waymark_rules_check(NULL, rules, NULL) == WAYMARK_NOT_FOUND);
    CHECK(waymark_rules_text(rules, NULL) == WAYMARK_NOT_FOUND);
    waymark_rules_free(rules);
}

static void a_check_finds_the_softlock(void) {
    waymark_data* report = NULL;
    OK(waymark_rules_check(NULL, ferry(), &report));
    CHECK(integer_at(report, "winnable") == 1 && integer_at(report, "exhaustive") == 1);
    SAME(text_at(waymark_data_get(waymark_data_at(waymark_data_get(report, "softlocks"), 0), "fatal"), "recipe"),
         "burn");
    waymark_data_free(report);
}

void test_journey(void) {
    compiled_rules_keep_their_chapters_as_text();
    rules_with_mistakes_are_not_written();
    a_check_finds_the_softlock();
    following_hints_wins();
    a_stuck_player_learns_where_it_went_wrong();
    the_ghost_wins_at_its_pace();
    a_cancelled_guide_stops_until_it_is_resumed();
}
