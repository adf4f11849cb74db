/* Waymark's C interface, in the shared library waymark_c. docs/c-api.md introduces it.
 *
 * Text is UTF-8 and ends in a zero byte. The library keeps no pointer that it is given, but for a migrator's.
 * A pointer that a function returns is borrowed. One stored through a `**` parameter is yours to free; after a failure
 * it is NULL. A place for a report or a number may be NULL if that is not wanted.
 * NULL for anything required gives WAYMARK_INVALID_INPUT, or zero where there is no code to return.
 * One thread at a time may use an object. Nothing here throws. A function of yours is called only during the call that
 * was given it (a migrator also during a rewind), on the same thread, and must return.
 * Pass over constants and keys that you do not know. Any code but WAYMARK_OK is a failure, known to you or not. */

#include <stddef.h>
#include <stdint.h>

/* Define it as nothing to compile the library into a program. */
#ifndef WAYMARK_API
#ifndef _WIN32
#define WAYMARK_API __attribute__((visibility("default")))
#elif defined(WAYMARK_C_EXPORTS)
#define WAYMARK_API __declspec(dllexport)
#else
#define WAYMARK_API __declspec(dllimport)
#endif
#endif

/** The exponent after an overflow, a division by zero or a NaN. It spreads, and every action refuses it. */
#define WAYMARK_INVALID_EXPONENT INT64_MAX
/** Enough for the text of any amount. */
#define WAYMARK_AMOUNT_TEXT_SIZE 64
/** For a number of waymark_set_generator. */
#define WAYMARK_UNCHANGED (-1)

/** An id that one save has looked up. It is never 0. */
typedef uint32_t waymark_handle;

struct waymark_event;
struct waymark_migrator_context;
/** Returns whether to go on. */
typedef int32_t (*waymark_visitor)(const struct waymark_event* event, void* user);
typedef void (*waymark_migrator_run)(struct waymark_migrator_context* context, void* user);
