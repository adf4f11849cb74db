#include <stdio.h>

#include "check.h"

enum { buffers = 8, buffer_size = 4096 };

static int checks;
static int failures;
static const char* scratch_folder;
static waymark_rules* rules;

void check(int holds, const char* condition, const char* file, int line) {
    ++checks;
    if (holds) return;
    ++failures;
    printf("%s:%d: failed: %s\n  last error: %s\n", file, line, condition, waymark_error_message());
}

static char* next_buffer(void) {
    static char ring[buffers][buffer_size];
    static unsigned used;
    return ring[used++ % buffers];
}

const char* scratch(const char* name) {
    char* path = next_buffer();
    snprintf(path, buffer_size, "%s/%s", scratch_folder, name);
    return path;
}

const char* exact(waymark_amount amount) {
    char* text = next_buffer();
    waymark_amount_text(amount, WAYMARK_STYLE_EXACT, text, WAYMARK_AMOUNT_TEXT_SIZE);
    return text;
}

waymark_amount whole(int64_t value) { return (waymark_amount){value, 0}; }
const char* text_at(const waymark_data* data, const char* key) {
    return waymark_data_text(waymark_data_get(data, key));
}
int64_t integer_at(const waymark_data* data, const char* key) {
    return waymark_data_integer(waymark_data_get(data, key));
}

const waymark_rules* ferry(void) { return rules; }

waymark_save* open_ferry(const char* name) {
    waymark_save* save = NULL;
    OK(waymark_open(scratch(name), rules, NULL, &save));
    return save;
}

int main(int count, char** arguments) {
    if (count != 2) return 2;
    scratch_folder = arguments[1];
    OK(waymark_rules_load("rules.toml", &rules));
    test_layout();
    test_values();
    test_play();
    test_progression();
    test_keeping();
    test_migrators();
    test_history();
    test_journey();
    waymark_rules_free(rules);
    printf("%d of %d checks failed\n", failures, checks);
    return failures == 0 ? 0 : 1;
}
