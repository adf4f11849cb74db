/* Written by `tools/dev declare` from the tables. Do not edit. */
/* clang-format off */
#ifndef WAYMARK_WAYMARK_H
#define WAYMARK_WAYMARK_H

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

#ifdef __cplusplus
extern "C" {
#endif

typedef struct waymark_data waymark_data;
typedef struct waymark_rules waymark_rules;
typedef struct waymark_save waymark_save;
typedef struct waymark_state waymark_state;
typedef struct waymark_history waymark_history;
typedef struct waymark_guide waymark_guide;
typedef struct waymark_ghost waymark_ghost;

/* ---- Constants ---- */

/** Why something was refused or failed. */
typedef int32_t waymark_code;
enum {
    WAYMARK_INVALID_INPUT = 1,
    WAYMARK_UNKNOWN_ID = 2,
    WAYMARK_INSUFFICIENT = 3,
    WAYMARK_LOCKED = 4,
    WAYMARK_NOT_ALLOWED = 5,
    WAYMARK_NOT_FOUND = 6,
    WAYMARK_ALREADY_EXISTS = 7,
    WAYMARK_IN_USE = 8,
    WAYMARK_DAMAGED = 9,
    WAYMARK_IO = 10,
    WAYMARK_QUEUE_FULL = 11,
    WAYMARK_NEWER_FORMAT = 12,
    WAYMARK_OTHER_GAME = 13,
    WAYMARK_NEWER_GAME = 14,
    WAYMARK_RENAME_CONFLICT = 15,
    WAYMARK_MIGRATOR_FAILED = 16,
    WAYMARK_DIVERGED = 17,
    WAYMARK_TOO_LARGE = 18,
    WAYMARK_CANCELLED = 19,
    WAYMARK_CLOSED = 20,
    WAYMARK_DISPLACED = 21,
    WAYMARK_OK = 0,
    WAYMARK_OUT_OF_MEMORY = -1,
    WAYMARK_INTERNAL = -2
};

/** What an id names. */
typedef int32_t waymark_kind;
enum {
    WAYMARK_KIND_CURRENCY = 0,
    WAYMARK_KIND_GENERATOR = 1,
    WAYMARK_KIND_FLAG = 2,
    WAYMARK_KIND_KNOWLEDGE = 3,
    WAYMARK_KIND_GOAL = 4,
    WAYMARK_KIND_RESET = 5,
    WAYMARK_KIND_ITEM = 6,
    WAYMARK_KIND_PLACE = 7,
    WAYMARK_KIND_RECIPE = 8,
    WAYMARK_KIND_VALUE = 9,
    WAYMARK_KIND_STAT = 10
};

/** What an action does. */
typedef int32_t waymark_verb;
enum {
    WAYMARK_VERB_GO = 0,
    WAYMARK_VERB_TAKE = 1,
    WAYMARK_VERB_DROP = 2,
    WAYMARK_VERB_INSTALL = 3,
    WAYMARK_VERB_UNINSTALL = 4,
    WAYMARK_VERB_BEGIN = 5,
    WAYMARK_VERB_CANCEL = 6,
    WAYMARK_VERB_USE = 7,
    WAYMARK_VERB_EARN = 8,
    WAYMARK_VERB_ACCRUE = 9,
    WAYMARK_VERB_SPEND = 10,
    WAYMARK_VERB_DRAIN = 11,
    WAYMARK_VERB_REFUND = 12,
    WAYMARK_VERB_BUY = 13,
    WAYMARK_VERB_SELL = 14,
    WAYMARK_VERB_GENERATOR = 15,
    WAYMARK_VERB_FLAG = 16,
    WAYMARK_VERB_LEARN = 17,
    WAYMARK_VERB_SET = 18,
    WAYMARK_VERB_NOTE = 19,
    WAYMARK_VERB_TRACK = 20,
    WAYMARK_VERB_TICK = 21,
    WAYMARK_VERB_RESET = 22,
    WAYMARK_VERB_GROUP = 23,
    WAYMARK_VERB_CHECKPOINT = 24,
    WAYMARK_VERB_REWIND = 25,
    WAYMARK_VERB_GIVE = 26,
    WAYMARK_VERB_LOSE = 27,
    WAYMARK_VERB_STORE = 28,
    WAYMARK_VERB_RATE = 29,
    WAYMARK_VERB_STAT_RATE = 30,
    WAYMARK_VERB_BALANCE = 31
};

/** What a condition looks at. */
typedef int32_t waymark_measure;
enum {
    WAYMARK_MEASURE_BALANCE = 0,
    WAYMARK_MEASURE_EARNED = 1,
    WAYMARK_MEASURE_SPENT = 2,
    WAYMARK_MEASURE_OWNED = 3,
    WAYMARK_MEASURE_VALUE = 4,
    WAYMARK_MEASURE_FLAG = 5,
    WAYMARK_MEASURE_KNOWS = 6,
    WAYMARK_MEASURE_GOAL = 7,
    WAYMARK_MEASURE_HAS = 8,
    WAYMARK_MEASURE_INSTALLED = 9,
    WAYMARK_MEASURE_AT = 10,
    WAYMARK_MEASURE_VISITED = 11,
    WAYMARK_MEASURE_ANY = 12,
    WAYMARK_MEASURE_ALL = 13,
    WAYMARK_MEASURE_PURCHASED = 14,
    WAYMARK_MEASURE_STAT = 15,
    WAYMARK_MEASURE_RESETS = 16,
    WAYMARK_MEASURE_TIME = 17,
    WAYMARK_MEASURE_FLAGS = 18,
    WAYMARK_MEASURE_LYING = 19,
    WAYMARK_MEASURE_OF = 20,
    WAYMARK_MEASURE_SUM = 21,
    WAYMARK_MEASURE_NOT = 22,
    WAYMARK_MEASURE_ACTION = 23
};

/** What a notice is about. After an overflow, read the state again. */
typedef int32_t waymark_topic;
enum {
    WAYMARK_NOTICE_CURRENCY = 0,
    WAYMARK_NOTICE_GENERATOR = 1,
    WAYMARK_NOTICE_FLAG = 2,
    WAYMARK_NOTICE_KNOWLEDGE = 3,
    WAYMARK_NOTICE_GOAL = 4,
    WAYMARK_NOTICE_CHAPTER = 5,
    WAYMARK_NOTICE_WARNING = 6,
    WAYMARK_NOTICE_HEALTH = 7,
    WAYMARK_NOTICE_OVERFLOW = 8,
    WAYMARK_NOTICE_STAT = 9,
    WAYMARK_NOTICE_VALUE = 10,
    WAYMARK_NOTICE_PLACE = 11,
    WAYMARK_NOTICE_ITEM = 12,
    WAYMARK_NOTICE_PROGRESS = 13
};

/** What a game says of the step that a ghost gave it. */
typedef int32_t waymark_step_report;
enum {
    WAYMARK_STEP_NONE = 0,
    WAYMARK_STEP_DONE = 1,
    WAYMARK_STEP_REFUSED = 2
};

/** Where news comes from. */
typedef int32_t waymark_origin;
enum {
    /** An action that has just been done. */
    WAYMARK_ORIGIN_PLAY = 0,
    /** A migration, or a new game's first goals. */
    WAYMARK_ORIGIN_OPENING = 1,
    /** It was so before the save was opened, or before listening began. */
    WAYMARK_ORIGIN_EARLIER = 2
};

/** What a new listener is told at once. */
typedef int32_t waymark_hear;
enum {
    WAYMARK_HEAR_FROM_NOW = 0,
    /** What the opening changed, if it is still so. */
    WAYMARK_HEAR_SINCE_OPENING = 1,
    /** That, and each currency, and all else that the player has. */
    WAYMARK_HEAR_EVERYTHING = 2
};

/** How a new save is kept. */
typedef int32_t waymark_store;
enum {
    /** A folder, or one file in a library without RocksDB. */
    WAYMARK_STORE_STANDARD = 0,
    WAYMARK_STORE_FOLDER = 1,
    WAYMARK_STORE_FILE = 2
};

/** Which side wins when a file and the save have each gone their own way. */
typedef int32_t waymark_keep;
enum {
    /** Neither: importing fails. */
    WAYMARK_KEEP_UNDECIDED = 0,
    WAYMARK_KEEP_SAVE = 1,
    WAYMARK_KEEP_FILE = 2,
    /** The file, even if it is behind. */
    WAYMARK_KEEP_RESTORE = 3
};

/** How an amount is written. */
typedef int32_t waymark_style;
enum {
    /** "1234.5", which can be read back. */
    WAYMARK_STYLE_EXACT = 0,
    /** "1.23K", for balances. */
    WAYMARK_STYLE_SHORT_DOWN = 1,
    /** "1.24K", for prices. */
    WAYMARK_STYLE_SHORT_UP = 2
};

/** How large amounts are shown to players. */
typedef int32_t waymark_notation;
enum {
    /** 45.6K, and from 1e15 on scientific. */
    WAYMARK_NOTATION_STANDARD = 0,
    /** 45.6K, 12Dc. */
    WAYMARK_NOTATION_SUFFIXES = 1,
    /** 45.6K, 12ag. */
    WAYMARK_NOTATION_LETTERS = 2,
    /** 4.56e4. */
    WAYMARK_NOTATION_SCIENTIFIC = 3,
    /** 45.6e3. */
    WAYMARK_NOTATION_ENGINEERING = 4
};

/** How a value that is bytes is shown as JSON, to conditions and in the debugger. */
typedef int32_t waymark_encoding;
enum {
    /** The value is missing, or is not bytes. */
    WAYMARK_ENCODING_NONE = 0,
    /** In hexadecimal. */
    WAYMARK_ENCODING_BYTES = 1,
    /** It is JSON text, in the game's own order and spelling. */
    WAYMARK_ENCODING_JSON = 2,
    /** It is what Godot 4's var_to_bytes wrote. */
    WAYMARK_ENCODING_GODOT = 3
};

/** What a part of a report is. */
typedef int32_t waymark_type;
enum {
    WAYMARK_TYPE_NULL = 0,
    WAYMARK_TYPE_BOOLEAN = 1,
    /** waymark_data_text gives its spelling. */
    WAYMARK_TYPE_NUMBER = 2,
    /** Amounts too. */
    WAYMARK_TYPE_STRING = 3,
    WAYMARK_TYPE_ARRAY = 4,
    WAYMARK_TYPE_OBJECT = 5
};

/** Something about one id that is 0 or 1, or a number of copies. */
typedef int32_t waymark_fact;
enum {
    WAYMARK_FACT_FLAG_SET = 0,
    WAYMARK_FACT_KNOWN = 1,
    WAYMARK_FACT_COMPLETED = 2,
    WAYMARK_FACT_VISITED = 3,
    WAYMARK_FACT_CARRIED = 4,
    WAYMARK_FACT_INSTALLED = 5,
    WAYMARK_FACT_USED = 6,
    WAYMARK_FACT_WORKING = 7
};

/** The flags of waymark_open_options. */
enum {
    /** Start no new game. */
    WAYMARK_OPEN_EXISTING = 1,
    /** Accept rules of a lower version than the save has. */
    WAYMARK_OPEN_ALLOW_DOWNGRADE = 2,
    /** After a migration, search for a way to win. */
    WAYMARK_OPEN_CHECK_WINNABLE = 4,
    /** Also queue a notice for each currency and all that the player has. */
    WAYMARK_OPEN_HEAR_EVERYTHING = 8,
    /** Open a damaged save even if play is lost by mending it. */
    WAYMARK_OPEN_REPAIR = 16,
    /** A new save is one file. */
    WAYMARK_OPEN_ONE_FILE = 32,
    /** Queue no notices until waymark_listen asks for them. */
    WAYMARK_OPEN_LISTEN_LATER = 64,
    /** Neither merge nor drop notices, as you poll after each action. */
    WAYMARK_OPEN_EVERY_CHANGE = 128,
    /** An old save's values keep their order and spelling, as JSON bytes. */
    WAYMARK_OPEN_OLD_VALUES_AS_WRITTEN = 256,
    /** The save is the profile. It and the slots that use it belong to one thread. */
    WAYMARK_OPEN_AS_PROFILE = 512
};

/** The flags of waymark_ghost_options. */
enum {
    /** Also get every item that one winning run can. */
    WAYMARK_GHOST_ALL_ITEMS = 1,
    /** Also complete some side goals, which the seed picks. */
    WAYMARK_GHOST_SIDE_GOALS = 2
};

/* ---- Structs ---- */

/** Exactly coefficient * 10^exponent: {15, -1} is 1.5. A result has a coefficient of 18 digits, or is {0, 0}. */
typedef struct waymark_amount {
    int64_t coefficient;
    int64_t exponent;
} waymark_amount;

typedef struct waymark_price {
    const char* currency;
    waymark_amount amount;
} waymark_price;

typedef struct waymark_currency {
    waymark_amount balance;
    waymark_amount earned;
    waymark_amount spent;
} waymark_currency;

typedef struct waymark_generator {
    int64_t owned;
    int64_t purchased_count;
    int32_t unlocked;
    int32_t available;
} waymark_generator;

/** One change. Members that the topic does not use are zero or "". It may grow. */
typedef struct waymark_notice {
    waymark_topic topic;
    waymark_origin origin;
    /** Of the place: where the player now is. */
    const char* id;
    /** Of a warning, or of failing health. */
    const char* message;
    /** Whether it is set, known, completed or installed; whether there is such a value. */
    int32_t on;
    /** Of health: WAYMARK_OK once writing works again. */
    waymark_code code;
    waymark_currency currency;
    waymark_amount balance_before;
    waymark_generator generator;
    /** As waymark_state_stat gives it. */
    waymark_amount stat;
    waymark_amount stat_before;
    /** Of an item: the copies in hand. */
    int64_t carried;
    /** Of a goal's progress, which is queued only after waymark_listen. */
    double fraction;
} waymark_notice;

/** It lasts until the visitor returns. Members that the type does not use are zero or "". It may grow. */
typedef struct waymark_event {
    uint64_t seq;
    int64_t time;
    /** As `waymark log` shows it: "earned", "spent", "bought" and so on. */
    const char* type;
    const char* id;
    /** The generator that was paid for or sold, the goal behind an unlock or a reward, the place of a "took" or
     * "dropped", or the path of a "value_patched". */
    const char* related;
    /** The value of a "value_set" or a "value_patched". */
    const char* json;
    const char* why;
    waymark_amount amount;
} waymark_event;

/** Set `size`. A member that is zero lets everything through. It may grow. */
typedef struct waymark_event_filter {
    uint32_t size;
    uint32_t flags;
    uint64_t from;
    uint64_t to;
    /** A list that ends in NULL. */
    const char* const* types;
    /** Another. An id is "gold" or "currency:gold", and is followed through its renames. */
    const char* const* ids;
    /** Part of the reason. */
    const char* why;
} waymark_event_filter;

/** It lasts until the migrator returns. It may grow. */
typedef struct waymark_migrator_context {
    /** Under the new rules, after the migrators before this one. */
    const waymark_state* state;
    /** The game version that the save had before this opening. */
    const char* previous_version;
    int32_t is_new_save;
    /** A list of each Gap that waymark_migrator_events leaves out. Usually empty. */
    const waymark_data* gaps;
} waymark_migrator_context;

/** A rewind to before it ran makes it run again. In a game that rewinds, `run` and `user` must outlive the save. */
typedef struct waymark_migrator {
    /** The save remembers it by this. */
    const char* name;
    waymark_migrator_run run;
    void* user;
} waymark_migrator;

/** Set `size`. Zero is each other member's default. It may grow. */
typedef struct waymark_open_options {
    uint32_t size;
    uint32_t flags;
    /** Where there is no save yet and this JSON file exists, the new save starts from it. */
    const char* old_save;
    /** The map to read it by. */
    const char* old_save_map;
    /** Run in this order, after the rules are adopted. */
    const waymark_migrator* migrators;
    size_t migrator_count;
    /** The JSON itself, from a game that has read or decoded it. `old_save` may then be NULL, and only names it. */
    const char* old_save_text;
    /** The map itself. `old_save_map` then only names it. */
    const char* old_save_map_text;
    /** How long the calls of every frame alone may wait for a sync. The default is ten seconds. */
    int64_t income_sync_ms;
    /** The player's profile, with which the save shares what the rules say. See waymark_profile_path. */
    const char* profile;
    /** Whenever an export would have more bytes than this, the oldest history is trimmed for good. By default all is
     * kept. */
    int64_t history_limit;
} waymark_open_options;

/** Set `size`. Zero is each other member's default. It may grow. */
typedef struct waymark_ghost_options {
    uint32_t size;
    uint32_t flags;
    uint64_t seed;
    /** Milliseconds that a step without a duration takes. The default is a second. */
    int64_t step_time;
    /** Also complete this goal. */
    const char* goal;
} waymark_ghost_options;

/* ---- Errors ---- */

/** The loaded library's version, such as "1.2.0". */
WAYMARK_API const char* waymark_version(void);
/** Such as "in_use". */
WAYMARK_API const char* waymark_code_name(waymark_code code);
/** Of this thread's last failure. It lasts until the next one. */
WAYMARK_API const char* waymark_error_message(void);
/** How much more of each currency or item that would have taken. */
WAYMARK_API const waymark_data* waymark_error_missing(void);
/** After WAYMARK_LOCKED: a list of each Requirement that does not hold. */
WAYMARK_API const waymark_data* waymark_error_unmet(void);

/* ---- Amounts. Every result has the same digits on every platform. ---- */

WAYMARK_API waymark_code waymark_amount_parse(const char* text, waymark_amount* result);
/** Takes the shortest decimal spelling, so 0.1 is one tenth. */
WAYMARK_API waymark_amount waymark_amount_from_double(double value);
WAYMARK_API waymark_amount waymark_amount_from_float(float value);
WAYMARK_API double waymark_amount_to_double(waymark_amount amount);
/** Like snprintf: writes at most `size` bytes, the zero included, and returns the length of the whole text. */
WAYMARK_API size_t waymark_amount_text(waymark_amount amount, waymark_style style, char* buffer, size_t size);
/** Three digits for players, written likewise. Round balances down and prices up. */
WAYMARK_API size_t waymark_amount_display(waymark_amount amount, waymark_notation notation, int32_t round_up,
    char* buffer, size_t size);
WAYMARK_API waymark_amount waymark_amount_add(waymark_amount left, waymark_amount right);
WAYMARK_API waymark_amount waymark_amount_subtract(waymark_amount left, waymark_amount right);
WAYMARK_API waymark_amount waymark_amount_multiply(waymark_amount left, waymark_amount right);
WAYMARK_API waymark_amount waymark_amount_divide(waymark_amount left, waymark_amount right);
WAYMARK_API waymark_amount waymark_amount_pow(waymark_amount amount, int64_t power);
WAYMARK_API waymark_amount waymark_amount_pow_amount(waymark_amount amount, waymark_amount power);
WAYMARK_API waymark_amount waymark_amount_sqrt(waymark_amount amount);
WAYMARK_API waymark_amount waymark_amount_log10(waymark_amount amount);
WAYMARK_API waymark_amount waymark_amount_floor(waymark_amount amount);
WAYMARK_API waymark_amount waymark_amount_ceil(waymark_amount amount);
/** -1, 0 or 1. An invalid amount is above every other. */
WAYMARK_API int32_t waymark_amount_compare(waymark_amount left, waymark_amount right);
/** What `count` more cost, if the first ever costs `first`, each `ratio` times the last, and `owned` were bought. */
WAYMARK_API waymark_amount waymark_geometric_cost(waymark_amount first, waymark_amount ratio, int64_t owned,
    int64_t count);
/** The largest count whose waymark_geometric_cost is at most `balance`. It may be 0. */
WAYMARK_API int64_t waymark_max_affordable(waymark_amount balance, waymark_amount first, waymark_amount ratio,
    int64_t owned);

/* ---- Reports: read-only trees in JSON's shape. What is borrowed from a tree lasts until its root is freed. ---- */

WAYMARK_API waymark_type waymark_data_type(const waymark_data* data);
/** An object's member, or NULL if it is missing or null. */
WAYMARK_API const waymark_data* waymark_data_get(const waymark_data* data, const char* key);
/** An array's elements or an object's members. */
WAYMARK_API size_t waymark_data_count(const waymark_data* data);
WAYMARK_API const waymark_data* waymark_data_at(const waymark_data* data, size_t index);
/** The name of a member, or "". */
WAYMARK_API const char* waymark_data_key(const waymark_data* data);
/** Never NULL. */
WAYMARK_API const char* waymark_data_text(const waymark_data* data);
/** The bytes in its text, which may hold zeros. */
WAYMARK_API size_t waymark_data_size(const waymark_data* data);
/** Reads a number, an amount's text, or true as 1. Anything else is 0. */
WAYMARK_API int64_t waymark_data_integer(const waymark_data* data);
/** The same, as an amount. */
WAYMARK_API waymark_amount waymark_data_amount(const waymark_data* data);
/** As JSON, written like waymark_amount_text. */
WAYMARK_API size_t waymark_data_json(const waymark_data* data, char* buffer, size_t size);
WAYMARK_API void waymark_data_free(waymark_data* root);

/* ---- Rules. They never change, so threads may share them. ---- */

/** A missing or broken file still gives rules, so that waymark_open can fall back on the save's own. */
WAYMARK_API waymark_code waymark_rules_load(const char* file, waymark_rules** result);
/** The same from memory. `name` is for messages, and may be NULL. */
WAYMARK_API waymark_code waymark_rules_parse(const void* bytes, size_t size, const char* name, waymark_rules** result);
/** Fails if the rules as a whole cannot be used. Gives RulesReport. */
WAYMARK_API waymark_code waymark_rules_describe(const waymark_rules* rules, waymark_data** result);
/** A JSON file that loads back as these rules. Fails if an entry was skipped, since saves would take its absence for a
 * removal. Gives text. */
WAYMARK_API waymark_code waymark_rules_text(const waymark_rules* rules, waymark_data** result);
WAYMARK_API void waymark_rules_free(waymark_rules* rules);

/* ---- Migrators: steps of the game's own, such as a refund. Each runs once per save. If one of these fails, so does
 * the opening, and the save stays as it was. ---- */

/** Visits everything that led to the context's state, with today's ids. */
WAYMARK_API waymark_code waymark_migrator_events(waymark_migrator_context* context, waymark_visitor visit, void* user);
/** Adds an action, as for waymark_perform, to those that are performed when the migrator returns. */
WAYMARK_API waymark_code waymark_migrator_add(waymark_migrator_context* context, const char* action);
WAYMARK_API void waymark_migrator_fail(waymark_migrator_context* context, const char* message);

/* ---- Opening and closing. Wherever a save is called `folder`, it may be a one-file save. ---- */

/** Opens or creates a save, and migrates it. With NULL `rules` it opens one that exists, on its own copy of them.
 * `options` may be NULL. */
WAYMARK_API waymark_code waymark_open(const char* folder, const waymark_rules* rules,
    const waymark_open_options* options, waymark_save** result);
/** What opening did. Gives MigrationReport. */
WAYMARK_API waymark_code waymark_migration(const waymark_save* save, waymark_data** result);
/** What opening mended, took from other files, kept or could not bring back. Gives RepairReport. */
WAYMARK_API waymark_code waymark_repair_report(const waymark_save* save, waymark_data** result);
/** What waymark_open would do to a save or an exported file. It runs the migrators, and writes nothing. Gives
 * MigrationReport. */
WAYMARK_API waymark_code waymark_preview_migration(const char* folder, const waymark_rules* rules,
    const waymark_open_options* options, waymark_data** result);
/** Why writing is failing, if it is. Either way it finds the last event that is on disk. */
WAYMARK_API waymark_code waymark_health(const waymark_save* save, uint64_t* result);
/** After WAYMARK_DISPLACED, the one-file save that play is now written to. Otherwise, or while none can be, "". Gives
 * text. */
WAYMARK_API waymark_code waymark_rescue_file(const waymark_save* save, waymark_data** result);
/** Exports everything so far, also what the save's own disk has refused. See waymark_export. Gives SaveSummary. */
WAYMARK_API waymark_code waymark_save_export(waymark_save* save, const char* file, int32_t overwrite,
    waymark_data** result);
/** As waymark_import with the save's rules, while it stays open and keeps its lock and its handles. Notices tell of all
 * that differs. Gives ImportReport. */
WAYMARK_API waymark_code waymark_save_import(waymark_save* save, const char* file, waymark_keep keep,
    waymark_data** result);
/** Makes it a new game in the same way. Importing the report's loser with WAYMARK_KEEP_RESTORE undoes either. Gives
 * ImportReport. */
WAYMARK_API waymark_code waymark_start_over(waymark_save* save, waymark_data** result);
/** Waits until everything so far is on disk. */
WAYMARK_API waymark_code waymark_flush(waymark_save* save);
/** Flushes and releases the folder. If the disk refuses, the save stays open. It must still be freed. */
WAYMARK_API waymark_code waymark_close(waymark_save* save);
/** Closes too, without saying whether that worked. Exiting closes what is still open. */
WAYMARK_API void waymark_save_free(waymark_save* save);

/* ---- Actions. Each is atomic, and one that is refused changes nothing. `why` is free text for the debugger, or NULL.
 * ---- */

/** The game's clock in milliseconds, which stamps the actions that follow. It never runs backwards. */
WAYMARK_API int64_t waymark_time(const waymark_save* save);
/** While a rate is set, this earns what the rates bring and completes each goal at its moment. Refused as
 * WAYMARK_TOO_LARGE from 2^53 ms on. */
WAYMARK_API waymark_code waymark_set_time(waymark_save* save, int64_t now);
/** How far to move the clock for the time that the game was closed, from 0 to `longest`, given the wall clock in ms.
 * Call it on opening. */
WAYMARK_API waymark_code waymark_time_away(waymark_save* save, int64_t wall_clock, int64_t longest, int64_t* result);
/** Raises the balance, and what has been earned. */
WAYMARK_API waymark_code waymark_earn(waymark_save* save, const char* currency, waymark_amount amount,
    const char* why);
/** Earns every frame. The calls merge, so the save stays small. */
WAYMARK_API waymark_code waymark_accrue(waymark_save* save, const char* currency, waymark_amount amount,
    const char* why);
/** Lowers the balance. It is refused if that is short. */
WAYMARK_API waymark_code waymark_spend(waymark_save* save, const char* currency, waymark_amount amount,
    const char* why);
/** Spends every frame. The calls merge, so the save stays small. */
WAYMARK_API waymark_code waymark_drain(waymark_save* save, const char* currency, waymark_amount amount,
    const char* why);
/** Gives back what was spent. It does not count as earned. */
WAYMARK_API waymark_code waymark_refund(waymark_save* save, const char* currency, waymark_amount amount,
    const char* why);
/** Gives the player a piece of knowledge. */
WAYMARK_API waymark_code waymark_learn(waymark_save* save, const char* knowledge);
/** Combines an amount into a stat. */
WAYMARK_API waymark_code waymark_note(waymark_save* save, const char* stat, waymark_amount amount, const char* why);
/** Notes a stat every frame. The calls merge, so the save stays small. */
WAYMARK_API waymark_code waymark_track(waymark_save* save, const char* stat, waymark_amount amount, const char* why);
/** Records the clock, so that goals on time are checked. The calls merge. */
WAYMARK_API waymark_code waymark_tick(waymark_save* save);
/** Does one of the rules' resets, such as a prestige. */
WAYMARK_API waymark_code waymark_reset(waymark_save* save, const char* reset);
/** Names this moment, in place of an earlier one of that name. */
WAYMARK_API waymark_code waymark_checkpoint(waymark_save* save, const char* name);
/** Makes a balance change by so much a second as the clock moves. 0 stops it. */
WAYMARK_API waymark_code waymark_set_rate(waymark_save* save, const char* currency, waymark_amount per_second,
    const char* why);
/** Makes a stat that is a sum change by so much a second. 0 stops it. */
WAYMARK_API waymark_code waymark_set_stat_rate(waymark_save* save, const char* stat, waymark_amount per_second,
    const char* why);
/** Makes the balance exactly this: a rise is earned, and a fall spent. The calls merge. */
WAYMARK_API waymark_code waymark_set_balance(waymark_save* save, const char* currency, waymark_amount amount,
    const char* why);
/** `cost` holds `prices` entries, for all `count` together. */
WAYMARK_API waymark_code waymark_buy(waymark_save* save, const char* generator, int64_t count,
    const waymark_price* cost, size_t prices);
WAYMARK_API waymark_code waymark_sell(waymark_save* save, const char* generator, int64_t count,
    const waymark_price* refund, size_t prices);
/** Any of the three numbers may be WAYMARK_UNCHANGED. */
WAYMARK_API waymark_code waymark_set_generator(waymark_save* save, const char* generator, int64_t owned,
    int32_t unlocked, int32_t available);
WAYMARK_API waymark_code waymark_set_flag(waymark_save* save, const char* flag, int32_t on);
/** The game's own data. */
WAYMARK_API waymark_code waymark_set_number(waymark_save* save, const char* key, waymark_amount number);
WAYMARK_API waymark_code waymark_set_text(waymark_save* save, const char* key, const char* text);
/** "null" removes the value. */
WAYMARK_API waymark_code waymark_set_json(waymark_save* save, const char* key, const char* json);
/** Replaces the part at a JSON Pointer. "/-" appends to a list. */
WAYMARK_API waymark_code waymark_set_part(waymark_save* save, const char* key, const char* path, const char* json);
/** A value that the game has turned into bytes itself. Only what has changed in it is recorded. */
WAYMARK_API waymark_code waymark_store_bytes(waymark_save* save, const char* key, const void* bytes, size_t size,
    waymark_encoding encoding);
/** An action in the world, on a place, item or recipe. A verb that has no count ignores it. */
WAYMARK_API waymark_code waymark_move(waymark_save* save, waymark_verb verb, const char* id, int64_t count);
/** Any action with any of its fields, as a line of JSON: {"do":"go","place":"dock","force":true}. */
WAYMARK_API waymark_code waymark_perform(waymark_save* save, const char* action);
/** All of `count` such lines, or none. Goals are checked once, at the end. */
WAYMARK_API waymark_code waymark_group(waymark_save* save, const char* const* actions, size_t count, const char* why);
/** The same, once in a save for each receipt. A second time it is refused as WAYMARK_ALREADY_EXISTS. */
WAYMARK_API waymark_code waymark_redeem(waymark_save* save, const char* receipt, const char* const* actions,
    size_t count, const char* why);
/** Takes the shared things of another save or export of this game, as from a profile. */
WAYMARK_API waymark_code waymark_take_shared(waymark_save* save, const char* folder);
/** Makes the state that of a checkpoint, and erases nothing. It reads the save. */
WAYMARK_API waymark_code waymark_rewind(waymark_save* save, const char* checkpoint);
/** The same for an event. */
WAYMARK_API waymark_code waymark_rewind_to(waymark_save* save, uint64_t seq);

/* ---- Handles, for calls that are made every frame ---- */

/** Lasts as long as the save. An id that the rules lack is WAYMARK_UNKNOWN_ID. */
WAYMARK_API waymark_code waymark_handle_of(waymark_save* save, waymark_kind kind, const char* id,
    waymark_handle* result);
/** An action that needs only a thing and a number, which is its amount or its count. */
WAYMARK_API waymark_code waymark_act(waymark_save* save, waymark_verb verb, waymark_handle subject,
    waymark_amount number, const char* why);
/** Moves the clock on by `elapsed`, and makes `count` calls of accrue, drain, track or balance. They merge, and goals
 * are checked once, at the end. A drain stops at 0. */
WAYMARK_API waymark_code waymark_frame(waymark_save* save, const waymark_verb* verbs, const waymark_handle* subjects,
    const waymark_amount* numbers, size_t count, int64_t elapsed, const char* why);
/** The same for numbers that are doubles. */
WAYMARK_API waymark_code waymark_frame_of_doubles(waymark_save* save, const waymark_verb* verbs,
    const waymark_handle* subjects, const double* numbers, size_t count, int64_t elapsed, const char* why);
/** One number of a thing, as a condition sees it, where true is 1. It is invalid if there is none. */
WAYMARK_API waymark_amount waymark_read(const waymark_save* save, waymark_measure measure, waymark_handle subject);

/* ---- Notices ---- */

/** The next notice, or NULL if there is none. It lasts until the next poll. Changes to one currency or stat merge until
 * they are polled, and come first. The last 4096 others wait in order. */
WAYMARK_API const waymark_notice* waymark_poll(waymark_save* save);
/** How many notices there are. */
WAYMARK_API size_t waymark_waiting(waymark_save* save);
/** Starts to queue a topic, and returns how many notices `hear` adds. With WAYMARK_OPEN_EVERY_CHANGE those come before
 * all others. */
WAYMARK_API size_t waymark_listen(waymark_save* save, waymark_topic topic, waymark_hear hear);
/** Actions then spend no time on it. */
WAYMARK_API void waymark_stop_listening(waymark_save* save, waymark_topic topic);

/* ---- State. An id that the save has never had gives zero. ---- */

/** Always current. It lasts until the save is freed, and belongs to the save's thread. */
WAYMARK_API const waymark_state* waymark_save_state(const waymark_save* save);
/** Keeps a moment, which may go to another thread. */
WAYMARK_API waymark_code waymark_state_copy(const waymark_state* state, waymark_state** result);
WAYMARK_API void waymark_state_free(waymark_state* copy);
WAYMARK_API uint64_t waymark_state_seq(const waymark_state* state);
/** Of its last event. */
WAYMARK_API int64_t waymark_state_time(const waymark_state* state);
WAYMARK_API waymark_currency waymark_state_currency(const waymark_state* state, const char* id);
WAYMARK_API waymark_generator waymark_state_generator(const waymark_state* state, const char* id);
WAYMARK_API int64_t waymark_state_fact(const waymark_state* state, waymark_fact fact, const char* id);
/** Invalid if it has no value. A family's id gives the sum of its members. */
WAYMARK_API waymark_amount waymark_state_stat(const waymark_state* state, const char* id);
/** What a currency or a stat changes by in a second. */
WAYMARK_API waymark_amount waymark_state_rate(const waymark_state* state, waymark_kind kind, const char* id);
/** What its `max` comes to. Invalid if it has none. */
WAYMARK_API waymark_amount waymark_state_cap(const waymark_state* state, const char* currency);
/** In how many ms the balance is at least `amount` at the present rates; -1 if it never will be. */
WAYMARK_API int64_t waymark_state_time_until(const waymark_state* state, const char* currency, waymark_amount amount);
/** The same for the first goal that moving the clock will complete. */
WAYMARK_API int64_t waymark_state_time_until_next_goal(const waymark_state* state);
/** The game's own value. It is invalid unless that is a number. */
WAYMARK_API waymark_amount waymark_state_number(const waymark_state* state, const char* key);
/** The game's own value of any type. Fails with WAYMARK_NOT_FOUND if there is none. Gives json. */
WAYMARK_API waymark_code waymark_state_value(const waymark_state* state, const char* key, waymark_data** result);
/** The same as one text of JSON, for a game that has a parser. No tree is built, so it is far quicker. Gives text. */
WAYMARK_API waymark_code waymark_state_value_json(const waymark_state* state, const char* key, waymark_data** result);
/** Of a value that waymark_store_bytes stored. */
WAYMARK_API waymark_encoding waymark_state_encoding(const waymark_state* state, const char* key);
/** Those bytes, written like waymark_amount_text. They may hold zeros. */
WAYMARK_API size_t waymark_state_bytes(const waymark_state* state, const char* key, char* buffer, size_t size);
/** The `data` of an entry in a section of the rules, such as "goal". Fails with WAYMARK_NOT_FOUND if it has none. Gives
 * json. */
WAYMARK_API waymark_code waymark_state_data(const waymark_state* state, const char* section, const char* id,
    waymark_data** result);
/** 1 if an action with this receipt has been done. */
WAYMARK_API int64_t waymark_state_redeemed(const waymark_state* state, const char* receipt);
/** The event that each checkpoint names. Gives integer by id. */
WAYMARK_API waymark_code waymark_state_checkpoints(const waymark_state* state, waymark_data** result);
/** Gives GoalProgress. */
WAYMARK_API waymark_code waymark_state_progress(const waymark_state* state, const char* goal, waymark_data** result);
/** A number below 2^53 that changes when the goal's progress does, and costs far less. */
WAYMARK_API waymark_code waymark_state_progress_stamp(const waymark_state* state, const char* goal, uint64_t* result);
/** What a reset or a recipe requires, a place to be entered, or an item to be installed. Gives GoalProgress. */
WAYMARK_API waymark_code waymark_state_progress_of(const waymark_state* state, waymark_kind kind, const char* id,
    waymark_data** result);
/** The goals that unlock a generator, flag or knowledge. Gives a list of GoalProgress. */
WAYMARK_API waymark_code waymark_state_unlocked_by(const waymark_state* state, waymark_kind kind, const char* id,
    waymark_data** result);
/** Gives a list of Chapter. */
WAYMARK_API waymark_code waymark_state_chapters(const waymark_state* state, waymark_data** result);
/** The name to show for each id of a kind, in file order. Gives text by id. */
WAYMARK_API waymark_code waymark_state_names(const waymark_state* state, waymark_kind kind, waymark_data** result);
/** "" in a game without a world. Gives text. */
WAYMARK_API waymark_code waymark_state_place(const waymark_state* state, waymark_data** result);
/** How many of each item. Gives integer by id. */
WAYMARK_API waymark_code waymark_state_lying(const waymark_state* state, const char* place, waymark_data** result);
/** All that `waymark state --json` prints, the digest included. Gives json. */
WAYMARK_API waymark_code waymark_state_describe(const waymark_state* state, waymark_data** result);
/** The same as one text of JSON. Gives text. */
WAYMARK_API waymark_code waymark_state_describe_json(const waymark_state* state, waymark_data** result);
/** Equal for equal states, on every machine and in every release. Gives text. */
WAYMARK_API waymark_code waymark_state_digest(const waymark_state* state, waymark_data** result);

/* ---- Whole saves, as they are on disk, and slots, which are the saves in one folder. Repair and import fail with
 * WAYMARK_IN_USE while the save is open. ---- */

/** Gives SaveSummary. */
WAYMARK_API waymark_code waymark_summarize(const char* folder, waymark_data** result);
/** Damage is in the report. A failure means that the check could not be made. Gives VerifyReport. */
WAYMARK_API waymark_code waymark_verify(const char* folder, waymark_data** result);
/** Where old events are gone, `shorten` ends the history before them instead of keeping the present. Gives
 * RepairReport. */
WAYMARK_API waymark_code waymark_repair(const char* folder, int32_t shorten, waymark_data** result);
/** Without `overwrite`, it fails with WAYMARK_DIVERGED rather than replace a file that has play which the save lacks.
 * Gives SaveSummary. */
WAYMARK_API waymark_code waymark_export(const char* folder, const char* file, int32_t overwrite,
    waymark_data** result);
/** What an import would find. Gives SaveComparison. */
WAYMARK_API waymark_code waymark_compare(const char* file, const char* folder, waymark_data** result);
/** A fork fails with WAYMARK_DIVERGED until it is decided. Unless `rules` is NULL, a file that they could not open is
 * refused. Gives ImportReport. */
WAYMARK_API waymark_code waymark_import(const char* file, const char* folder, const waymark_rules* rules,
    waymark_keep keep, waymark_store store, waymark_data** result);
/** The platform's usual folder for this game's slots. Gives text. */
WAYMARK_API waymark_code waymark_slots_folder(const char* game_id, waymark_data** result);
/** The last played first. Gives a list of SlotInfo. */
WAYMARK_API waymark_code waymark_slots_list(const char* folder, waymark_data** result);
/** Where a slot is or would be, for the functions that take a save's folder. Gives text. */
WAYMARK_API waymark_code waymark_slot_path(const char* folder, const char* name, waymark_data** result);
/** Where the profile of these slots is or would be. Gives text. */
WAYMARK_API waymark_code waymark_profile_path(const char* folder, waymark_data** result);
/** Fails with WAYMARK_ALREADY_EXISTS rather than replace a save. */
WAYMARK_API waymark_code waymark_slot_create(const char* folder, const char* name, const waymark_rules* rules,
    waymark_store store);
/** So does this. */
WAYMARK_API waymark_code waymark_slot_copy(const char* folder, const char* from, const char* to);
/** And this. */
WAYMARK_API waymark_code waymark_slot_rename(const char* folder, const char* from, const char* to);
/** Moves it to the bin. */
WAYMARK_API waymark_code waymark_slot_remove(const char* folder, const char* name);
/** Leaves nothing that could bring it back. `name` may also be the id of a slot in the bin. */
WAYMARK_API waymark_code waymark_slot_remove_forever(const char* folder, const char* name);
/** What is in the bin, the last deleted first. Gives a list of DeletedSlot. */
WAYMARK_API waymark_code waymark_slots_deleted(const char* folder, waymark_data** result);
/** Takes a slot out of the bin: by its id, or the last deleted of a name. `new_name` may be NULL. */
WAYMARK_API waymark_code waymark_slot_restore(const char* folder, const char* id, const char* new_name);
WAYMARK_API waymark_code waymark_slots_empty_bin(const char* folder);
/** Keeps an image of up to 1 MiB beside a slot, which may be open. A size of 0 removes it. */
WAYMARK_API waymark_code waymark_slot_set_picture(const char* folder, const char* name, const void* bytes,
    size_t size);

/* ---- Small saves. With a `limit`, an export holds the present and as much of the newest history as fits in so many
 * bytes: 0 is the present alone, and -1 is no limit. A save code is the present as one line of text. Whatever imports
 * or compares a file takes one that holds a code. ---- */

/** As waymark_export. With `text`, it writes a code. Gives SaveSummary. */
WAYMARK_API waymark_code waymark_export_small(const char* folder, const char* file, int64_t limit, int32_t text,
    int32_t overwrite, waymark_data** result);
/** Read them with waymark_data_text and waymark_data_size. Gives bytes. */
WAYMARK_API waymark_code waymark_export_bytes(const char* folder, int64_t limit, waymark_data** result);
/** Gives text. */
WAYMARK_API waymark_code waymark_export_code(const char* folder, waymark_data** result);
/** As waymark_compare, for the bytes of an export or a code. Gives SaveComparison. */
WAYMARK_API waymark_code waymark_compare_bytes(const void* bytes, size_t size, const char* folder,
    waymark_data** result);
/** As waymark_import, for the same. A code needs `rules`. Gives ImportReport. */
WAYMARK_API waymark_code waymark_import_bytes(const void* bytes, size_t size, const char* folder,
    const waymark_rules* rules, waymark_keep keep, waymark_store store, waymark_data** result);
/** Removes the oldest history of a closed save for good, until an export fits. Gives TrimReport. */
WAYMARK_API waymark_code waymark_trim(const char* folder, int64_t limit, waymark_data** result);
/** This and the rest do the same for a save that is open. Gives SaveSummary. */
WAYMARK_API waymark_code waymark_save_export_small(waymark_save* save, const char* file, int64_t limit, int32_t text,
    int32_t overwrite, waymark_data** result);
/** Gives bytes. */
WAYMARK_API waymark_code waymark_save_export_bytes(waymark_save* save, int64_t limit, waymark_data** result);
/** Gives text. */
WAYMARK_API waymark_code waymark_save_export_code(waymark_save* save, waymark_data** result);
/** Gives ImportReport. */
WAYMARK_API waymark_code waymark_save_import_bytes(waymark_save* save, const void* bytes, size_t size,
    waymark_keep keep, waymark_data** result);
/** Gives TrimReport. */
WAYMARK_API waymark_code waymark_save_trim(waymark_save* save, int64_t limit, waymark_data** result);

/* ---- History: a save or an exported file as it was on disk when opened. It takes no lock, so flush an open save
 * first. An event inside an action means the end of that action, and one past the end is WAYMARK_NOT_FOUND. ---- */

WAYMARK_API waymark_code waymark_history_open(const char* folder, waymark_history** result);
WAYMARK_API void waymark_history_free(waymark_history* history);
WAYMARK_API uint64_t waymark_history_last_seq(const waymark_history* history);
/** The last event at or before a game time; 0 if there is none. */
WAYMARK_API waymark_code waymark_history_seq_at(const waymark_history* history, int64_t time, uint64_t* result);
WAYMARK_API waymark_code waymark_history_state_at(const waymark_history* history, uint64_t seq,
    waymark_state** result);
/** Visits events with the ids that things had at the time. `filter` may be NULL. */
WAYMARK_API waymark_code waymark_history_events(const waymark_history* history, const waymark_event_filter* filter,
    waymark_visitor visit, void* user);
/** How "vault" or "generator:vault" came to be as it is. Gives Explanation. */
WAYMARK_API waymark_code waymark_history_why(const waymark_history* history, const char* id, waymark_data** result);
/** Gives Explanation. */
WAYMARK_API waymark_code waymark_history_diff(const waymark_history* history, uint64_t from, uint64_t to,
    waymark_data** result);
/** The end of the first action after event `after` that made a condition hold, or with `stopped` stop holding; 0 if
 * none did. The condition is written as in a rules file. */
WAYMARK_API waymark_code waymark_history_bisect(const waymark_history* history, const char* condition, int32_t stopped,
    uint64_t after, uint64_t* result);
/** Makes a new save that ends at `seq`. `folder` must be missing or empty. */
WAYMARK_API waymark_code waymark_history_fork(const waymark_history* history, uint64_t seq, const char* folder,
    waymark_store store);
/** The page that `waymark replay` writes. 0 stands for the first event, or the last. Gives ReplayPage. */
WAYMARK_API waymark_code waymark_history_replay(const waymark_history* history, uint64_t from, uint64_t to,
    waymark_data** result);

/* ---- A ghost that has been planned, and a hint that has been given. Nothing here searches. ---- */

/** Gives GhostPlan. */
WAYMARK_API waymark_code waymark_ghost_plan(const waymark_ghost* ghost, waymark_data** result);
/** Lets milliseconds of game time go by, and reports the steps that ended and the one under way. Gives GhostFrame. */
WAYMARK_API waymark_code waymark_ghost_advance(waymark_ghost* ghost, int64_t passed, waymark_data** result);
/** Takes the game's report on the current step, and gives the next. If it is astray, call waymark_ghost_replan. Gives
 * GhostFrame. */
WAYMARK_API waymark_code waymark_ghost_track(waymark_ghost* ghost, const waymark_state* state, waymark_step_report said,
    const char* why, waymark_data** result);
/** To pass it to a worker. It is no format to store. Gives text. */
WAYMARK_API waymark_code waymark_ghost_text(const waymark_ghost* ghost, waymark_data** result);
/** Reads that text. */
WAYMARK_API waymark_code waymark_ghost_parse(const char* text, waymark_ghost** result);
/** Notes that the player did a step of a hint or a lesson, given as JSON. NULL is its current step, and any item. Gives
 * Lesson. */
WAYMARK_API waymark_code waymark_hint_follow(const char* hint, const char* step, const char* item,
    waymark_data** result);
WAYMARK_API void waymark_ghost_free(waymark_ghost* ghost);

/* ---- Searches. Any `guide` may be NULL, for the default budget and no memory of earlier plans. ---- */

/** A guide holds a search budget, and keeps its plan between hints. 0 is the default for either limit. */
WAYMARK_API waymark_code waymark_guide_new(uint64_t states, uint64_t bytes, waymark_guide** result);
/** From any thread. The guide's searches stop at once, until this is called again with 0. */
WAYMARK_API void waymark_guide_cancel(waymark_guide* guide, int32_t cancelled);
WAYMARK_API void waymark_guide_free(waymark_guide* guide);
/** The same rules with their chapters derived. A goal that the budget could not settle adds a warning. */
WAYMARK_API waymark_code waymark_rules_compile(waymark_guide* guide, const waymark_rules* rules,
    waymark_rules** result);
/** Whether the game can be won, and where a player can get stuck. Gives CheckReport. */
WAYMARK_API waymark_code waymark_rules_check(waymark_guide* guide, const waymark_rules* rules, waymark_data** result);
/** The distinct ways to win; with `all_items`, while having every obtainable item at some time. Gives WaysReport. */
WAYMARK_API waymark_code waymark_rules_ways(waymark_guide* guide, const waymark_rules* rules, int32_t all_items,
    waymark_data** result);
/** What depends on what. With a `goal`, only what that needs. Unless `full`, a large map is abridged. Gives WorldMap.
 * */
WAYMARK_API waymark_code waymark_rules_map(waymark_guide* guide, const waymark_rules* rules, const char* goal,
    int32_t full, waymark_data** result);
/** Gives Hint. */
WAYMARK_API waymark_code waymark_hint(waymark_guide* guide, const waymark_state* state, waymark_data** result);
/** The last event on disk from which the game could be won. 0 if there is none, or the budget ran out. */
WAYMARK_API waymark_code waymark_last_winnable(waymark_guide* guide, const char* folder, uint64_t* result);
/** Rewinds to the last moment from which the game can be won, unless that is now. Fails with WAYMARK_NOT_FOUND if none
 * was found. It belongs to the save's thread. */
WAYMARK_API waymark_code waymark_rewind_to_winnable(waymark_guide* guide, waymark_save* save, uint64_t* result);
/** Plans a winning walkthrough from a state. `options` may be NULL. */
WAYMARK_API waymark_code waymark_ghost_from_state(waymark_guide* guide, const waymark_state* state,
    const waymark_ghost_options* options, waymark_ghost** result);
/** The same from a new game. */
WAYMARK_API waymark_code waymark_ghost_from_rules(waymark_guide* guide, const waymark_rules* rules,
    const waymark_ghost_options* options, waymark_ghost** result);
/** Plans again for a ghost that is astray. Unless it is cancelled, a failure leaves the ghost stuck. */
WAYMARK_API waymark_code waymark_ghost_replan(waymark_guide* guide, waymark_ghost* ghost, const waymark_state* state);

/* ---- The keys of each report. Times are in milliseconds. ----
 *
 * RulesReport. A game's rules, which can be used.
 *   game_id: text
 *   version: text
 *   shares: bool. Whether they share anything between slots.
 *   warnings: a list of text. Skipped entries and unknown keys.
 *
 * Chapter. A goal that every winning run completes.
 *   id: text
 *   name: text
 *   completed: bool
 *
 * Limit. One bound of a requirement.
 *   comparison: one of "at_least", "above", "at_most", "below", "exactly"
 *   amount: amount or nothing. Null if it is a quantity that has no value.
 *   met: bool
 *   quantity: text. If it is a quantity, that in English.
 *
 * Requirement. How far the player is toward one condition.
 *   measure: the name of a waymark_measure
 *   id: text
 *   name: text. What the rules call the thing, or else its id.
 *   needed: amount. The first bound that is not met, or else the first.
 *   current: amount
 *   met: bool
 *   fraction: number. From 0 to 1, for a progress bar.
 *   log_fraction: number. The same on a log scale: 1e300 of 1e308 is 0.97.
 *   comparison: one of "at_least", "above", "at_most", "below", "exactly". How the current amount must compare to the
 *     one needed.
 *   has_value: bool. False for a stat or a value that has none.
 *   text: text. In English, with every bound.
 *   since: text or nothing. The reset that it counts from.
 *   detail: text or nothing. Of "lying", the place. Of "action", its verb.
 *   limits: a list of Limit. Every bound.
 *   parts: a list of Requirement or nothing. Of "any", "all", "of", "sum" and "not".
 *
 * GoalProgress. How far the player is toward a goal, or toward what something requires.
 *   id: text
 *   name: text
 *   completed: bool
 *   fraction: number. The mean over the requirements, or 1 once completed.
 *   log_fraction: number
 *   data: json or nothing. The goal's data in the rules.
 *   description: text. What the rules tell players about a goal.
 *   icon: text. The game's own name for its picture.
 *   hidden: bool. Whether the game should keep it from players until it is completed.
 *   requirements: a list of Requirement
 *   time_until: integer or nothing. In how many ms it is met at the present rates, unless time alone will not do.
 *
 * SkillStep. One of a skill's steps, as it applies to one move.
 *   id: text or nothing. Null for plain text. A move without steps has one, named after its verb.
 *   text: text
 *   place: text or nothing. Where the move is made, or where travel leads.
 *   from: text or nothing. Where travel starts.
 *   item: text or nothing
 *   count: integer. Of the item.
 *   recipe: text or nothing
 *   duration: integer or nothing. In milliseconds.
 *   done: bool. The player has been followed past it.
 *
 * Lesson. How far a player has come through the steps of a hint.
 *   details: a list of SkillStep
 *   step: SkillStep or nothing. The first that is not done.
 *
 * Hint. What a player could do next. Ids and actions are null where they do not apply.
 *   status: one of "starting", "working", "stuck", "done", "unknown"
 *   topic: one of "none", "skill", "place", "chapter", "recipe", "need". What the hint points at, and so which sentence
 *     a translation needs.
 *   chapter: text or nothing
 *   text: text. In English.
 *   place: text or nothing
 *   teach: text or nothing. A skill that the player does not know.
 *   steps: a list of text. Of that skill.
 *   details: a list of SkillStep. The same steps as data.
 *   step: SkillStep or nothing. The first of them that is not done.
 *   subject: action or nothing. The step that the hint speaks of, which may be some way ahead.
 *   next: action or nothing. What to do right now.
 *   tiers: a list of text. Three ever plainer hints in English: the objective, the obstacle and the action.
 *   needs: a list of text. What stands in the way, as "kind:id".
 *   first: action or nothing. The next step that is more than a walk, or else the subject.
 *   fatal: bool. Finishing the begun recipe would leave the game unwinnable.
 *   last_winnable: integer or nothing. When stuck: the last event from which the game could be won, if looked for.
 *
 * GhostMove. One move of a walkthrough.
 *   action: action
 *   goal: text. The goal that it works toward.
 *   purpose: text. In English.
 *   skill: text
 *   steps: a list of text. Of that skill.
 *   details: a list of SkillStep. The same steps as data. There is at least one.
 *
 * GhostPlan. A winning walkthrough.
 *   moves: a list of GhostMove
 *   warnings: a list of text. Items that had to be left out.
 *
 * GhostStep. One of a move's steps, or the whole of a move that has none.
 *   move: integer. An index into the ghost's moves.
 *   step: integer
 *   text: text
 *   start: integer
 *   end: integer
 *   action: action or nothing. With the last step of a move: what to perform when it is due.
 *   detail: SkillStep. The step as data.
 *
 * StateDifference. Something that is not as the rules say.
 *   what: text. Such as "place" or "carried:lamp".
 *   expected: text
 *   found: text
 *
 * Disagreement. A move on which a game and its rules disagree.
 *   kind: one of "refused", "not_made", "differs"
 *   move: integer. How many moves the ghost had made before it.
 *   action: action
 *   step: SkillStep
 *   differences: a list of StateDifference
 *   text: text. In English.
 *
 * GhostFrame. Where a ghost stands, after some game time or a report from the game.
 *   due: a list of GhostStep. The steps that have ended since the last frame.
 *   current: GhostStep or nothing. The step under way. Null unless the ghost is playing.
 *   fraction: number. How far along that step is, from 0 to 1.
 *   status: one of "playing", "astray", "stuck", "finished"
 *   cause: text. When stuck: why, in English.
 *   disagreement: Disagreement or nothing. The first so far.
 *
 * RulesWarning. A problem in the rules that stopped nothing.
 *   id: text
 *   line: integer
 *   message: text
 *
 * SoftlockCause. A way in which a player can get stuck.
 *   actions: a list of action. They play from a new game, and end with the fatal one.
 *   fatal: action
 *   lost: a list of text. The needed things that are then out of reach, as "kind:id".
 *   intended: bool. The rules mark its route or recipe as fatal.
 *
 * DerivedChapter. A chapter that was derived from the world.
 *   id: text
 *   name: text. In English.
 *
 * CheckReport. What is proved about a game's rules.
 *   warnings: a list of RulesWarning
 *   winnable: bool or nothing. Null if the budget ran out, or the rules have no win.
 *   chapters: a list of text
 *   derived: a list of DerivedChapter. Those of them that nobody wrote.
 *   unobtainable: a list of text. Items that no play ever has.
 *   unreachable: a list of text. Places and goals that no play ever reaches, as "kind:id".
 *   missing: a list of a list of text. If the game cannot be won: the smallest gifts that would each let it be.
 *   cycles: a list of a list of text. Things as "kind:id", of which each needs the next, and the last the first.
 *   softlocks: a list of SoftlockCause
 *   assumptions: a list of text. What only the game can bring about, as "kind:id".
 *   unknown: a list of text. The questions that the budget left open.
 *   exhaustive: bool
 *
 * Way. One way to win: the recipes used and the items taken, in file order.
 *   recipes: a list of text
 *   items: a list of text
 *   minimal: bool. False if the budget ran out before each part was proved necessary.
 *
 * WaysReport. The distinct ways to win.
 *   ways: a list of Way
 *   exhaustive: bool. Whether there is no other.
 *
 * WorldMap. A picture of what depends on what.
 *   dot: text. For Graphviz.
 *   mermaid: text
 *   nodes: integer
 *   arrows: integer
 *   abridged: bool. It leaves out what no goal needs, and later alternatives.
 *   warnings: a list of text. Goals that the budget could not settle.
 *
 * Gap. Old events that are gone from the middle of a history.
 *   first: integer
 *   last: integer
 *
 * GainedGoal. A goal that the history earns under the new rules.
 *   id: text
 *   name: text
 *   chapter: bool
 *   seq: integer. The end of the action that earned it.
 *   time: integer
 *
 * MissedRequirement. A requirement that does not hold, as it stands now. It has the keys of Requirement too.
 *   missing: amount. What is needed, less what the player has.
 *   best: amount. The most that the player ever had.
 *
 * LostGoal. A goal that the history does not earn under the new rules.
 *   id: text
 *   name: text
 *   chapter: bool
 *   misses: a list of MissedRequirement
 *
 * MigrationReport. What opening did to a save, for a screen that says what changed.
 *   goals_gained: a list of text
 *   goals_lost: a list of text
 *   unlocked: a list of text. Each as "kind:id".
 *   chapters_before: integer. How many were completed.
 *   chapters_after: integer
 *   chapter_ids_before: a list of text. The completed chapters, in order.
 *   chapter_ids_after: a list of text
 *   gained: a list of GainedGoal
 *   lost: a list of LostGoal
 *   version_before: text
 *   version_after: text
 *   changed: bool. Whether anything was added to the save.
 *   created: bool. Whether the save is new.
 *   imported: bool. Whether the new save started from the game's old one.
 *   replayed: bool. Whether the goals had to be judged against the history.
 *   stranded: bool. The save cannot be won under the new rules. Found only if asked for.
 *   fields_left_out: a list of text. The fields of an imported save that its map does not read.
 *   migrators_run: a list of text
 *   warnings: a list of text
 *   description: a list of text. In English, a line for each change.
 *
 * GameVersion. The game that last wrote a save.
 *   id: text
 *   version: text
 *
 * NamedChapter. A chapter's id, and the name to show.
 *   id: text
 *   name: text
 *
 * SaveSummary. How far a save has come.
 *   game: GameVersion
 *   seq: integer. The last event.
 *   time: integer. The play time, in milliseconds.
 *   chapter: NamedChapter or nothing. The first that is not completed.
 *   chapters_completed: integer
 *   chapters_total: integer
 *   last_played: milliseconds since 1970. By the clock of the device that recorded the last event.
 *   history_hash: text. Equal for equal histories.
 *   fields: json by id. What `game.summary` lists in the rules, by its keys. Amounts are text.
 *   trimmed: integer or nothing. The event up to which the history has been trimmed, if it has.
 *
 * TrimReport. What trimming a save did.
 *   bytes_before: integer. The size of an export of the save.
 *   bytes: integer
 *   summary: SaveSummary
 *
 * SlotInfo. One save in a folder of them.
 *   name: text
 *   summary: SaveSummary or nothing. Unless there is a problem.
 *   problem: code and message or nothing. Why there is no summary. A repair may bring the save back.
 *   picture: text. The file that holds its picture, if it has one.
 *
 * DeletedSlot. A slot in the bin. It has the keys of SlotInfo too.
 *   id: text. Tells it from others of the same name, for restoring or removing it.
 *   deleted_at: milliseconds since 1970. 0 if it was its file that was deleted, by another program.
 *
 * VerifyReport. What reading all of a save found.
 *   problems: a list of text. Empty if the save is sound.
 *   summary: SaveSummary
 *   digest: text
 *
 * Fork. Another device's history, found among a save's files.
 *   seq: integer. Its last event.
 *   file: text. An export of it, unless too little of it is left.
 *
 * RepairReport. What a repair or an opening did. A file that it names can be restored by importing.
 *   repaired: bool
 *   complete: bool. Whether it is certain that the save has all that was ever played in it.
 *   problems: a list of text. What was damaged or out of place. If nothing was, nothing has been changed.
 *   lost_events: integer. What is known to be gone from the end.
 *   lost_time: integer
 *   gaps: a list of Gap
 *   forks: a list of Fork
 *   set_aside: text. The folder that holds the files as they were, if they were rewritten.
 *   gathered: a list of text. Where the rescue files and conflicted copies now are.
 *   taken: text. The one among those whose play the save took.
 *   passed_over: text. An older file that had been put in the save's place.
 *   binned: text. The game whose file had been deleted or renamed, if opening started a new one.
 *   digest: text
 *   summary: SaveSummary. The save as it is now.
 *   text: text. All of this in English.
 *
 * SaveComparison. How the history in a file stands to that of a save.
 *   relation: one of "same", "file_ahead", "file_behind", "forked"
 *   common_seq: integer. The last event that both have, or 0.
 *   common_time: integer
 *   file: SaveSummary
 *   save: SaveSummary
 *
 * ImportReport. What importing a file did.
 *   outcome: one of "created", "caught_up", "unchanged", "kept_save", "kept_file", "restored", "mended", "joined"
 *   comparison: SaveComparison. As it was before.
 *   loser: text. Where a history is kept whose events the save now lacks, as after a fork.
 *   repair: RepairReport. The save is first put in order as by opening, with the file as a third copy.
 *
 * Explanation. An answer of the debugger: what the command of the same name prints with --json.
 *   description: a list of text. In English, a line at a time.
 *
 * ReplayPage. A web page that replays a save.
 *   html: text. One file, which works offline.
 *   events: integer
 *   thinning: a list of text. What the page leaves out or could not, a sentence each.
 */

#ifdef __cplusplus
}
#endif

#endif
