#ifndef WAYMARK_TESTS_CHECK_H
#define WAYMARK_TESTS_CHECK_H

#include <string.h>
#include <waymark/waymark.h>

#define CHECK(condition) check((condition) ? 1 : 0, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == WAYMARK_OK)
#define SAME(left, right) CHECK(strcmp(left, right) == 0)

void check(int holds, const char* condition, const char* file, int line);

/* These texts last for the next few calls. */
const char* scratch(const char* name);
const char* exact(waymark_amount amount);

waymark_amount whole(int64_t value);
const char* text_at(const waymark_data* data, const char* key);
int64_t integer_at(const waymark_data* data, const char* key);

/* Of rules.toml. */
const waymark_rules* ferry(void);
waymark_save* open_ferry(const char* name);

void test_layout(void);
void test_values(void);
void test_play(void);
void test_progression(void);
void test_keeping(void);
void test_migrators(void);
void test_history(void);
void test_journey(void);

#endif
