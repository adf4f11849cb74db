// The structs of the C interface. Programs have their layouts compiled in, so a member is added only at the end, and
// only to a struct that says that it may grow.
//
//     WAYMARK_OBJECT(name)                 an opaque type
//     WAYMARK_STRUCT(name, help)           followed by its members
//     WAYMARK_MEMBER(C type, name, help)

WAYMARK_OBJECT(data)
WAYMARK_OBJECT(rules)
WAYMARK_OBJECT(save)
WAYMARK_OBJECT(state)
WAYMARK_OBJECT(history)
WAYMARK_OBJECT(guide)
WAYMARK_OBJECT(ghost)

WAYMARK_STRUCT(amount, "Exactly coefficient * 10^exponent: {15, -1} is 1.5. A result has a coefficient of 18 digits, "
                       "or is {0, 0}.")
WAYMARK_MEMBER(int64_t, coefficient, "")
WAYMARK_MEMBER(int64_t, exponent, "")

WAYMARK_STRUCT(price, "")
WAYMARK_MEMBER(const char*, currency, "")
WAYMARK_MEMBER(waymark_amount, amount, "")

WAYMARK_STRUCT(currency, "")
WAYMARK_MEMBER(waymark_amount, balance, "")
WAYMARK_MEMBER(waymark_amount, earned, "")
WAYMARK_MEMBER(waymark_amount, spent, "")

WAYMARK_STRUCT(generator, "")
WAYMARK_MEMBER(int64_t, owned, "")
WAYMARK_MEMBER(int64_t, purchased_count, "")
WAYMARK_MEMBER(int32_t, unlocked, "")
WAYMARK_MEMBER(int32_t, available, "")

WAYMARK_STRUCT(notice, "One change. Members that the topic does not use are zero or \"\". It may grow.")
WAYMARK_MEMBER(waymark_topic, topic, "")
WAYMARK_MEMBER(waymark_origin, origin, "")
WAYMARK_MEMBER(const char*, id, "Of the place: where the player now is.")
WAYMARK_MEMBER(const char*, message, "Of a warning, or of failing health.")
WAYMARK_MEMBER(int32_t, on, "Whether it is set, known, completed or installed; whether there is such a value.")
WAYMARK_MEMBER(waymark_code, code, "Of health: WAYMARK_OK once writing works again.")
WAYMARK_MEMBER(waymark_currency, currency, "")
WAYMARK_MEMBER(waymark_amount, balance_before, "")
WAYMARK_MEMBER(waymark_generator, generator, "")
WAYMARK_MEMBER(waymark_amount, stat, "As waymark_state_stat gives it.")
WAYMARK_MEMBER(waymark_amount, stat_before, "")
WAYMARK_MEMBER(int64_t, carried, "Of an item: the copies in hand.")
WAYMARK_MEMBER(double, fraction, "Of a goal's progress, which is queued only after waymark_listen.")

WAYMARK_STRUCT(event, "It lasts until the visitor returns. Members that the type does not use are zero or \"\". "
                      "It may grow.")
WAYMARK_MEMBER(uint64_t, seq, "")
WAYMARK_MEMBER(int64_t, time, "")
WAYMARK_MEMBER(const char*, type, "As `waymark log` shows it: \"earned\", \"spent\", \"bought\" and so on.")
WAYMARK_MEMBER(const char*, id, "")
WAYMARK_MEMBER(const char*, related, "The generator that was paid for or sold, the goal behind an unlock or a reward, "
                                     "the place of a \"took\" or \"dropped\", or the path of a \"value_patched\".")
WAYMARK_MEMBER(const char*, json, "The value of a \"value_set\" or a \"value_patched\".")
WAYMARK_MEMBER(const char*, why, "")
WAYMARK_MEMBER(waymark_amount, amount, "")

WAYMARK_STRUCT(event_filter, "Set `size`. A member that is zero lets everything through. It may grow.")
WAYMARK_MEMBER(uint32_t, size, "")
WAYMARK_MEMBER(uint32_t, flags, "")
WAYMARK_MEMBER(uint64_t, from, "")
WAYMARK_MEMBER(uint64_t, to, "")
WAYMARK_MEMBER(const char* const*, types, "A list that ends in NULL.")
WAYMARK_MEMBER(const char* const*, ids, "Another. An id is \"gold\" or \"currency:gold\", and is followed through its "
                                        "renames.")
WAYMARK_MEMBER(const char*, why, "Part of the reason.")

WAYMARK_STRUCT(migrator_context, "It lasts until the migrator returns. It may grow.")
WAYMARK_MEMBER(const waymark_state*, state, "Under the new rules, after the migrators before this one.")
WAYMARK_MEMBER(const char*, previous_version, "The game version that the save had before this opening.")
WAYMARK_MEMBER(int32_t, is_new_save, "")
WAYMARK_MEMBER(const waymark_data*, gaps, "A list of each Gap that waymark_migrator_events leaves out. Usually empty.")

WAYMARK_STRUCT(migrator, "A rewind to before it ran makes it run again. In a game that rewinds, `run` and `user` must "
                         "outlive the save.")
WAYMARK_MEMBER(const char*, name, "The save remembers it by this.")
WAYMARK_MEMBER(waymark_migrator_run, run, "")
WAYMARK_MEMBER(void*, user, "")

WAYMARK_STRUCT(open_options, "Set `size`. Zero is each other member's default. It may grow.")
WAYMARK_MEMBER(uint32_t, size, "")
WAYMARK_MEMBER(uint32_t, flags, "")
WAYMARK_MEMBER(const char*, old_save, "Where there is no save yet and this JSON file exists, the new save starts from it.")
WAYMARK_MEMBER(const char*, old_save_map, "The map to read it by.")
WAYMARK_MEMBER(const waymark_migrator*, migrators, "Run in this order, after the rules are adopted.")
WAYMARK_MEMBER(size_t, migrator_count, "")
WAYMARK_MEMBER(const char*, old_save_text, "The JSON itself, from a game that has read or decoded it. `old_save` may "
                                           "then be NULL, and only names it.")
WAYMARK_MEMBER(const char*, old_save_map_text, "The map itself. `old_save_map` then only names it.")
WAYMARK_MEMBER(int64_t, income_sync_ms, "How long the calls of every frame alone may wait for a sync. The default is "
                                        "ten seconds.")
WAYMARK_MEMBER(const char*, profile, "The player's profile, with which the save shares what the rules say. See "
                                     "waymark_profile_path.")
WAYMARK_MEMBER(int64_t, history_limit, "Whenever an export would have more bytes than this, the oldest history is "
                                       "trimmed for good. By default all is kept.")

WAYMARK_STRUCT(ghost_options, "Set `size`. Zero is each other member's default. It may grow.")
WAYMARK_MEMBER(uint32_t, size, "")
WAYMARK_MEMBER(uint32_t, flags, "")
WAYMARK_MEMBER(uint64_t, seed, "")
WAYMARK_MEMBER(int64_t, step_time, "Milliseconds that a step without a duration takes. The default is a second.")
WAYMARK_MEMBER(const char*, goal, "Also complete this goal.")
