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

void test_journey(void) {
    following_hints_wins();
    a_stuck_player_learns_where_it_went_wrong();
    the_ghost_wins_at_its_pace();
    a_cancelled_guide_stops_until_it_is_resumed();
}
