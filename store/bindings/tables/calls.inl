// Every function of the C interface, through which each binding reaches the core. `tools/dev declare` makes the header,
// the C functions and the other languages' declarations from these rows.
//
//     WAYMARK_SECTION(name, help)
//     WAYMARK_CALL(result, name, (parameters), help, the C++ that does it)
//     WAYMARK_BY_HAND(result, name, (parameters), help)       defined in store/bindings/c/
//     WAYMARK_VERBS                                           a function for each simple verb outside the world
//
// tools/declare/types.cpp lists the types of parameters and results; any other is a C type, and is passed as it is.
// `Status` returns a code. So do `Gives<report>`, `Makes<object>` and `Finds<number>`, which add a last parameter.

WAYMARK_SECTION(errors, "Errors")
WAYMARK_BY_HAND(const char*, version, (), "The loaded library's version, such as \"1.2.0\".")
WAYMARK_BY_HAND(const char*, code_name, (ErrorCode code), "Such as \"in_use\".")
WAYMARK_BY_HAND(const char*, error_message, (), "Of this thread's last failure. It lasts until the next one.")
WAYMARK_BY_HAND(const waymark_data*, error_missing, (), "How much more of each currency or item that would have taken.")
WAYMARK_BY_HAND(const waymark_data*, error_unmet, (), "After WAYMARK_LOCKED: a list of each Requirement that does not hold.")

WAYMARK_SECTION(amounts, "Amounts. Every result has the same digits on every platform.")
WAYMARK_BY_HAND(Finds<Amount>, amount_parse, (Text text), "")
WAYMARK_CALL(Amount, amount_from_double, (double value), "Takes the shortest decimal spelling, so 0.1 is one tenth.",
             Amount(value))
WAYMARK_CALL(Amount, amount_from_float, (float value), "", Amount(value))
WAYMARK_CALL(double, amount_to_double, (Amount amount), "", amount.to_double())
WAYMARK_BY_HAND(size_t, amount_text, (Amount amount, Style style, char* buffer, size_t size),
                "Like snprintf: writes at most `size` bytes, the zero included, and returns the length of the whole text.")
WAYMARK_CALL(size_t, amount_display, (Amount amount, Notation notation, Flag round_up, char* buffer, size_t size),
             "Three digits for players, written likewise. Round balances down and prices up.",
             write_text(amount.display(round_up ? Round::up : Round::down, notation), buffer, size))
WAYMARK_CALL(Amount, amount_add, (Amount left, Amount right), "", left + right)
WAYMARK_CALL(Amount, amount_subtract, (Amount left, Amount right), "", left - right)
WAYMARK_CALL(Amount, amount_multiply, (Amount left, Amount right), "", left * right)
WAYMARK_CALL(Amount, amount_divide, (Amount left, Amount right), "", left / right)
WAYMARK_CALL(Amount, amount_pow, (Amount amount, Integer power), "", amount.pow(power))
WAYMARK_CALL(Amount, amount_pow_amount, (Amount amount, Amount power), "", amount.pow(power))
WAYMARK_CALL(Amount, amount_sqrt, (Amount amount), "", amount.sqrt())
WAYMARK_CALL(Amount, amount_log10, (Amount amount), "", amount.log10())
WAYMARK_CALL(Amount, amount_floor, (Amount amount), "", amount.floor())
WAYMARK_CALL(Amount, amount_ceil, (Amount amount), "", amount.ceil())
WAYMARK_CALL(int32_t, amount_compare, (Amount left, Amount right), "-1, 0 or 1. An invalid amount is above every other.",
             left < right ? -1 : int32_t{right < left})
WAYMARK_CALL(Amount, geometric_cost, (Amount first, Amount ratio, Integer owned, Integer count),
             "What `count` more cost, if the first ever costs `first`, each `ratio` times the last, and `owned` were bought.",
             geometric_cost(first, ratio, owned, count))
WAYMARK_CALL(Integer, max_affordable, (Amount balance, Amount first, Amount ratio, Integer owned),
             "The largest count whose waymark_geometric_cost is at most `balance`. It may be 0.",
             max_affordable(balance, first, ratio, owned))

WAYMARK_SECTION(data, "Reports: read-only trees in JSON's shape. What is borrowed from a tree lasts until its root is freed.")
WAYMARK_CALL(DataType, data_type, (Data data), "", static_cast<waymark_type>(data.type))
WAYMARK_BY_HAND(const waymark_data*, data_get, (Data data, Id key), "An object's member, or NULL if it is missing or null.")
WAYMARK_CALL(size_t, data_count, (Data data), "An array's elements or an object's members.", data.children.size())
WAYMARK_CALL(const waymark_data*, data_at, (Data data, size_t index), "",
             index < data.children.size() ? &data.children[index] : nullptr)
WAYMARK_CALL(const char*, data_key, (Data data), "The name of a member, or \"\".", data.key.c_str())
WAYMARK_CALL(const char*, data_text, (Data data), "Never NULL.", data.text.c_str())
WAYMARK_CALL(size_t, data_size, (Data data), "The bytes in its text, which may hold zeros.", data.text.size())
WAYMARK_BY_HAND(Integer, data_integer, (Data data), "Reads a number, an amount's text, or true as 1. Anything else is 0.")
WAYMARK_BY_HAND(Amount, data_amount, (Data data), "The same, as an amount.")
WAYMARK_BY_HAND(size_t, data_json, (Data data, char* buffer, size_t size), "As JSON, written like waymark_amount_text.")
WAYMARK_CALL(void, data_free, (waymark_data* root), "", delete reinterpret_cast<Node*>(root))

WAYMARK_SECTION(rules, "Rules. They never change, so threads may share them.")
WAYMARK_CALL(Makes<Rules>, rules_load, (Path file),
             "A missing or broken file still gives rules, so that waymark_open can fall back on the save's own.",
             Rules::load(file))
WAYMARK_CALL(Makes<Rules>, rules_parse, (const void* bytes, size_t size, Reason name),
             "The same from memory. `name` is for messages, and may be NULL.",
             Rules::parse(bytes_of(bytes, size), name.empty() ? "rules" : name))
WAYMARK_CALL(Gives<Rules>, rules_describe, (Rules rules), "Fails if the rules as a whole cannot be used.",
             rules.status() ? Result<Rules>(rules) : rules.status().error())
WAYMARK_CALL(Gives<Text>, rules_text, (Rules rules),
             "A JSON file that loads back as these rules. Fails if an entry was skipped, since saves would take its "
             "absence for a removal.",
             shippable_json(inside(rules)))
WAYMARK_CALL(void, rules_free, (waymark_rules* rules), "", delete rules)

WAYMARK_SECTION(migrators, "Migrators: steps of the game's own, such as a refund. Each runs once per save. If one of "
                           "these fails, so does the opening, and the save stays as it was.")
WAYMARK_BY_HAND(Status, migrator_events, (waymark_migrator_context* context, waymark_visitor visit, void* user),
                "Visits everything that led to the context's state, with today's ids.")
WAYMARK_BY_HAND(Status, migrator_add, (waymark_migrator_context* context, Text action),
                "Adds an action, as for waymark_perform, to those that are performed when the migrator returns.")
WAYMARK_BY_HAND(void, migrator_fail, (waymark_migrator_context* context, Reason message), "")

WAYMARK_SECTION(save, "Opening and closing. Wherever a save is called `folder`, it may be a one-file save.")
WAYMARK_CALL(Makes<Save>, open, (Path folder, MaybeRules rules, const waymark_open_options* options),
             "Opens or creates a save, and migrates it. With NULL `rules` it opens one that exists, on its own copy of "
             "them. `options` may be NULL.",
             open_listening(folder, rules, options))
WAYMARK_CALL(Gives<MigrationReport>, migration, (ConstSave save), "What opening did.", save.migration())
WAYMARK_CALL(Gives<RepairReport>, repair_report, (ConstSave save),
             "What opening mended, took from other files, kept or could not bring back.", save.repair_report())
WAYMARK_CALL(Gives<MigrationReport>, preview_migration, (Path folder, Rules rules, const waymark_open_options* options),
             "What waymark_open would do to a save or an exported file. It runs the migrators, and writes nothing.",
             preview_with(folder, rules, options))
WAYMARK_BY_HAND(Finds<Seq>, health, (ConstSave save),
                "Why writing is failing, if it is. Either way it finds the last event that is on disk.")
WAYMARK_CALL(Gives<Blank>, rescue_file, (ConstSave save),
             "After WAYMARK_DISPLACED, the one-file save that play is now written to. Otherwise, or while none can be, \"\".",
             save.health().rescue)
WAYMARK_CALL(Gives<SaveSummary>, save_export, (Save save, Path file, Flag overwrite),
             "Exports everything so far, also what the save's own disk has refused. See waymark_export.",
             save.export_to(file, overwrite ? Overwrite::always : Overwrite::unless_play_is_lost))
WAYMARK_CALL(Gives<ImportReport>, save_import, (Save save, Path file, Keep keep),
             "As waymark_import with the save's rules, while it stays open and keeps its lock and its handles. Notices "
             "tell of all that differs.",
             save.import_from(file, keep))
WAYMARK_CALL(Gives<ImportReport>, start_over, (Save save),
             "Makes it a new game in the same way. Importing the report's loser with WAYMARK_KEEP_RESTORE undoes either.",
             save.start_over())
WAYMARK_CALL(Status, flush, (Save save), "Waits until everything so far is on disk.", save.flush())
WAYMARK_CALL(Status, close, (Save save),
             "Flushes and releases the folder. If the disk refuses, the save stays open. It must still be freed.",
             save.close())
WAYMARK_CALL(void, save_free, (waymark_save* save),
             "Closes too, without saying whether that worked. Exiting closes what is still open.", delete save)

WAYMARK_SECTION(actions, "Actions. Each is atomic, and one that is refused changes nothing. `why` is free text for the "
                         "debugger, or NULL.")
WAYMARK_CALL(Integer, time, (ConstSave save),
             "The game's clock in milliseconds, which stamps the actions that follow. It never runs backwards.", save.time())
WAYMARK_CALL(Status, set_time, (Save save, Integer now),
             "While a rate is set, this earns what the rates bring and completes each goal at its moment. Refused as "
             "WAYMARK_TOO_LARGE from 2^53 ms on.",
             save.set_time(now))
WAYMARK_CALL(Finds<Integer>, time_away, (Save save, Integer wall_clock, Integer longest),
             "How far to move the clock for the time that the game was closed, from 0 to `longest`, given the wall "
             "clock in ms. Call it on opening.",
             save.time_away(wall_clock, longest))
WAYMARK_VERBS
WAYMARK_CALL(Status, buy, (Save save, Id generator, Integer count, const waymark_price* cost, size_t prices),
             "`cost` holds `prices` entries, for all `count` together.",
             save.buy(generator, prices_of(cost, prices, "cost"), count))
WAYMARK_CALL(Status, sell, (Save save, Id generator, Integer count, const waymark_price* refund, size_t prices), "",
             save.sell(generator, prices_of(refund, prices, "refund"), count))
WAYMARK_CALL(Status, set_generator, (Save save, Id generator, Integer owned, int32_t unlocked, int32_t available),
             "Any of the three numbers may be WAYMARK_UNCHANGED.",
             save.perform(generator_action(generator, owned, unlocked, available)))
WAYMARK_CALL(Status, set_flag, (Save save, Id flag, Flag on), "", save.set_flag(flag, on))
WAYMARK_CALL(Status, set_number, (Save save, Id key, Amount number), "The game's own data.", save.set_number(key, number))
WAYMARK_CALL(Status, set_text, (Save save, Id key, Text text), "", save.set_text(key, text))
WAYMARK_CALL(Status, set_json, (Save save, Id key, Text json), "\"null\" removes the value.", save.set_json(key, json))
WAYMARK_CALL(Status, set_part, (Save save, Id key, Text path, Text json),
             "Replaces the part at a JSON Pointer. \"/-\" appends to a list.", save.set_part(key, path, json))
WAYMARK_CALL(Status, store_bytes, (Save save, Id key, const void* bytes, size_t size, ValueEncoding encoding),
             "A value that the game has turned into bytes itself. Only what has changed in it is recorded.",
             save.store(key, std::string(bytes_of(bytes, size)), encoding))
WAYMARK_CALL(Status, move, (Save save, Verb verb, Id id, Integer count),
             "An action in the world, on a place, item or recipe. A verb that has no count ignores it.",
             save.perform(verb, id, count))
WAYMARK_CALL(Status, perform, (Save save, Text action),
             "Any action with any of its fields, as a line of JSON: {\"do\":\"go\",\"place\":\"dock\",\"force\":true}.",
             save.perform(action_of(save, action)))
WAYMARK_CALL(Status, group, (Save save, const char* const* actions, size_t count, Reason why),
             "All of `count` such lines, or none. Goals are checked once, at the end.",
             save.group(actions_of(save, actions, count), why))
WAYMARK_CALL(Status, redeem, (Save save, Id receipt, const char* const* actions, size_t count, Reason why),
             "The same, once in a save for each receipt. A second time it is refused as WAYMARK_ALREADY_EXISTS.",
             save.redeem(receipt, actions_of(save, actions, count), why))
WAYMARK_CALL(Status, take_shared, (Save save, Path folder),
             "Takes the shared things of another save or export of this game, as from a profile.", save.take_shared(folder))
WAYMARK_CALL(Status, rewind, (Save save, Id checkpoint),
             "Makes the state that of a checkpoint, and erases nothing. It reads the save.", save.rewind(checkpoint))
WAYMARK_CALL(Status, rewind_to, (Save save, Seq seq), "The same for an event.", save.rewind_to(seq))

WAYMARK_SECTION(handles, "Handles, for calls that are made every frame")
WAYMARK_CALL(Finds<Handle>, handle_of, (Save save, Kind kind, Id id),
             "Lasts as long as the save. An id that the rules lack is WAYMARK_UNKNOWN_ID.", save.handle(kind, id))
WAYMARK_CALL(Status, act, (Save save, Verb verb, Handle subject, Amount number, Reason why),
             "An action that needs only a thing and a number, which is its amount or its count.",
             save.perform(verb, subject, number, why))
WAYMARK_CALL(Status, frame,
             (PolledSave save, const waymark_verb* verbs, const waymark_handle* subjects, const waymark_amount* numbers,
              size_t count, Integer elapsed, Reason why),
             "Moves the clock on by `elapsed`, and makes `count` calls of accrue, drain, track or balance. They merge, "
             "and goals are checked once, at the end. A drain stops at 0.",
             perform_frame(save, verbs, subjects, numbers, count, elapsed, why))
WAYMARK_CALL(Status, frame_of_doubles,
             (PolledSave save, const waymark_verb* verbs, const waymark_handle* subjects, const double* numbers,
              size_t count, Integer elapsed, Reason why),
             "The same for numbers that are doubles.", perform_frame(save, verbs, subjects, numbers, count, elapsed, why))
WAYMARK_CALL(Amount, read, (ConstSave save, Measure measure, Handle subject),
             "One number of a thing, as a condition sees it, where true is 1. It is invalid if there is none.",
             save.read(measure, subject))

WAYMARK_SECTION(notices, "Notices")
WAYMARK_CALL(const waymark_notice*, poll, (PolledSave save),
             "The next notice, or NULL if there is none. It lasts until the next poll. Changes to one currency or stat "
             "merge until they are polled, and come first. The last 4096 others wait in order.",
             next_notice(save))
WAYMARK_CALL(size_t, waiting, (Save save), "How many notices there are.", Handles::session_of(save).changes().waiting())
WAYMARK_CALL(size_t, listen, (Save save, Topic topic, Hear hear),
             "Starts to queue a topic, and returns how many notices `hear` adds. With WAYMARK_OPEN_EVERY_CHANGE those "
             "come before all others.",
             listen_to(save, topic, hear))
WAYMARK_CALL(void, stop_listening, (Save save, Topic topic), "Actions then spend no time on it.",
             Handles::session_of(save).changes().stop_listening(topic))

WAYMARK_SECTION(state, "State. An id that the save has never had gives zero.")
WAYMARK_CALL(const waymark_state*, save_state, (ConstSave save),
             "Always current. It lasts until the save is freed, and belongs to the save's thread.", &save.state())
WAYMARK_CALL(Makes<State>, state_copy, (State state), "Keeps a moment, which may go to another thread.", state)
WAYMARK_CALL(void, state_free, (waymark_state* copy), "", delete reinterpret_cast<GameState*>(copy))
WAYMARK_CALL(Seq, state_seq, (State state), "", state.seq())
WAYMARK_CALL(Integer, state_time, (State state), "Of its last event.", state.time())
WAYMARK_CALL(Currency, state_currency, (State state, Id id), "", state.currency(id))
WAYMARK_CALL(Generator, state_generator, (State state, Id id), "", state.generator(id))
WAYMARK_CALL(Integer, state_fact, (State state, Fact fact, Id id), "", fact_of(state, fact, id))
WAYMARK_CALL(Amount, state_stat, (State state, Id id),
             "Invalid if it has no value. A family's id gives the sum of its members.", state.stat(id))
WAYMARK_CALL(Amount, state_rate, (State state, Kind kind, Id id), "What a currency or a stat changes by in a second.",
             state.rate(id, kind))
WAYMARK_CALL(Amount, state_cap, (State state, Id currency), "What its `max` comes to. Invalid if it has none.",
             state.cap(currency))
WAYMARK_CALL(Integer, state_time_until, (State state, Id currency, Amount amount),
             "In how many ms the balance is at least `amount` at the present rates; -1 if it never will be.",
             state.time_until(currency, amount).value_or(-1))
WAYMARK_CALL(Integer, state_time_until_next_goal, (State state),
             "The same for the first goal that moving the clock will complete.", state.time_until_next_goal().value_or(-1))
WAYMARK_CALL(Amount, state_number, (State state, Id key), "The game's own value. It is invalid unless that is a number.",
             state.number(key))
WAYMARK_CALL(Gives<Json>, state_value, (State state, Id key),
             "The game's own value of any type. Fails with WAYMARK_NOT_FOUND if there is none.",
             found(state.json(key), "there is no value ", key))
WAYMARK_CALL(Gives<Text>, state_value_json, (State state, Id key),
             "The same as one text of JSON, for a game that has a parser. No tree is built, so it is far quicker.",
             found(state.json(key), "there is no value ", key))
WAYMARK_CALL(ValueEncoding, state_encoding, (State state, Id key), "Of a value that waymark_store_bytes stored.",
             state.packed(key) != nullptr ? static_cast<waymark_encoding>(state.packed(key)->encoding) : 0)
WAYMARK_CALL(size_t, state_bytes, (State state, Id key, char* buffer, size_t size),
             "Those bytes, written like waymark_amount_text. They may hold zeros.",
             write_text(state.packed(key) != nullptr ? std::string_view(state.packed(key)->bytes) : "", buffer, size))
WAYMARK_CALL(Gives<Json>, state_data, (State state, Id section, Id id),
             "The `data` of an entry in a section of the rules, such as \"goal\". Fails with WAYMARK_NOT_FOUND if it has none.",
             found(state.data(section, id), "the rules give no data for ", id))
WAYMARK_CALL(Integer, state_redeemed, (State state, Id receipt), "1 if an action with this receipt has been done.",
             state.redeemed(receipt) ? 1 : 0)
WAYMARK_CALL(Gives<Map<Integer>>, state_checkpoints, (State state), "The event that each checkpoint names.",
             state.checkpoints())
WAYMARK_CALL(Gives<GoalProgress>, state_progress, (State state, Id goal), "", state.progress(goal))
WAYMARK_CALL(Finds<Seq>, state_progress_stamp, (State state, Id goal),
             "A number below 2^53 that changes when the goal's progress does, and costs far less.", stamp_of(state, goal))
WAYMARK_CALL(Gives<GoalProgress>, state_progress_of, (State state, Kind kind, Id id),
             "What a reset or a recipe requires, a place to be entered, or an item to be installed.", state.progress(kind, id))
WAYMARK_CALL(Gives<List<GoalProgress>>, state_unlocked_by, (State state, Kind kind, Id id),
             "The goals that unlock a generator, flag or knowledge.", state.unlocked_by(kind, id))
WAYMARK_CALL(Gives<List<Chapter>>, state_chapters, (State state), "", state.chapters())
WAYMARK_CALL(Gives<Map<Text>>, state_names, (State state, Kind kind), "The name to show for each id of a kind, in file order.",
             each_of(state.ids(kind), [&](const std::string& id) { return std::pair(id, state.name(kind, id)); }))
WAYMARK_CALL(Gives<Blank>, state_place, (State state), "\"\" in a game without a world.", state.place())
WAYMARK_CALL(Gives<Map<Integer>>, state_lying, (State state, Id place), "How many of each item.", state.lying(place))
WAYMARK_CALL(Gives<Json>, state_describe, (State state), "All that `waymark state --json` prints, the digest included.",
             state.to_json())
WAYMARK_CALL(Gives<Text>, state_describe_json, (State state), "The same as one text of JSON.", state.to_json())
WAYMARK_CALL(Gives<Text>, state_digest, (State state), "Equal for equal states, on every machine and in every release.",
             state.digest())

WAYMARK_SECTION(files, "Whole saves, as they are on disk, and slots, which are the saves in one folder. Repair and "
                       "import fail with WAYMARK_IN_USE while the save is open.")
WAYMARK_CALL(Gives<SaveSummary>, summarize, (Path folder), "", summarize(folder))
WAYMARK_CALL(Gives<VerifyReport>, verify, (Path folder),
             "Damage is in the report. A failure means that the check could not be made.", verify(folder))
WAYMARK_CALL(Gives<RepairReport>, repair, (Path folder, Flag shorten),
             "Where old events are gone, `shorten` ends the history before them instead of keeping the present.",
             repair(folder, shorten ? AtGap::shorten : AtGap::keep_present))
WAYMARK_CALL(Gives<SaveSummary>, export, (Path folder, Path file, Flag overwrite),
             "Without `overwrite`, it fails with WAYMARK_DIVERGED rather than replace a file that has play which the save lacks.",
             export_save(folder, file, overwrite ? Overwrite::always : Overwrite::unless_play_is_lost))
WAYMARK_CALL(Gives<Comparison>, compare, (Path file, Path folder), "What an import would find.", compare_saves(file, folder))
WAYMARK_CALL(Gives<ImportReport>, import, (Path file, Path folder, MaybeRules rules, Keep keep, Store store),
             "A fork fails with WAYMARK_DIVERGED until it is decided. Unless `rules` is NULL, a file that they could not "
             "open is refused.",
             rules != nullptr ? import_save(file, folder, *rules, keep, store) : import_save(file, folder, keep, store))
WAYMARK_CALL(Gives<Text>, slots_folder, (Text game_id), "The platform's usual folder for this game's slots.",
             or_throw(Slots::of_game(game_id)).folder())
WAYMARK_CALL(Gives<List<SlotInfo>>, slots_list, (Path folder), "The last played first.", Slots(folder).list())
WAYMARK_CALL(Gives<Text>, slot_path, (Path folder, Text name),
             "Where a slot is or would be, for the functions that take a save's folder.", Slots(folder).path(name))
WAYMARK_CALL(Gives<Text>, profile_path, (Path folder), "Where the profile of these slots is or would be.",
             Slots(folder).profile_path())
WAYMARK_CALL(Status, slot_create, (Path folder, Text name, Rules rules, Store store),
             "Fails with WAYMARK_ALREADY_EXISTS rather than replace a save.", Slots(folder).create(name, rules, store))
WAYMARK_CALL(Status, slot_copy, (Path folder, Text from, Text to), "So does this.", Slots(folder).copy(from, to))
WAYMARK_CALL(Status, slot_rename, (Path folder, Text from, Text to), "And this.", Slots(folder).rename(from, to))
WAYMARK_CALL(Status, slot_remove, (Path folder, Text name), "Moves it to the bin.", Slots(folder).remove(name))
WAYMARK_CALL(Status, slot_remove_forever, (Path folder, Text name),
             "Leaves nothing that could bring it back. `name` may also be the id of a slot in the bin.",
             Slots(folder).remove(name, Deletion::forever))
WAYMARK_CALL(Gives<List<DeletedSlot>>, slots_deleted, (Path folder), "What is in the bin, the last deleted first.",
             Slots(folder).deleted())
WAYMARK_CALL(Status, slot_restore, (Path folder, Text id, Reason new_name),
             "Takes a slot out of the bin: by its id, or the last deleted of a name. `new_name` may be NULL.",
             Slots(folder).restore(id, new_name))
WAYMARK_CALL(Status, slots_empty_bin, (Path folder), "", Slots(folder).empty_bin())
WAYMARK_CALL(Status, slot_set_picture, (Path folder, Text name, const void* bytes, size_t size),
             "Keeps an image of up to 1 MiB beside a slot, which may be open. A size of 0 removes it.",
             Slots(folder).set_picture(name, bytes_of(bytes, size)))

WAYMARK_SECTION(small, "Small saves. With a `limit`, an export holds the present and as much of the newest history as "
                       "fits in so many bytes: 0 is the present alone, and -1 is no limit. A save code is the present "
                       "as one line of text. Whatever imports or compares a file takes one that holds a code.")
WAYMARK_CALL(Gives<SaveSummary>, export_small, (Path folder, Path file, Integer limit, Flag text, Flag overwrite),
             "As waymark_export. With `text`, it writes a code.",
             export_save(folder, file, export_options_of(limit, text, overwrite)))
WAYMARK_CALL(Gives<Bytes>, export_bytes, (Path folder, Integer limit),
             "Read them with waymark_data_text and waymark_data_size.", export_bytes(folder, limit_of(limit)))
WAYMARK_CALL(Gives<Text>, export_code, (Path folder), "", export_code(folder))
WAYMARK_CALL(Gives<Comparison>, compare_bytes, (const void* bytes, size_t size, Path folder),
             "As waymark_compare, for the bytes of an export or a code.", compare_bytes(bytes_of(bytes, size), folder))
WAYMARK_CALL(Gives<ImportReport>, import_bytes,
             (const void* bytes, size_t size, Path folder, MaybeRules rules, Keep keep, Store store),
             "As waymark_import, for the same. A code needs `rules`.",
             rules != nullptr ? import_bytes(bytes_of(bytes, size), folder, *rules, keep, store)
                              : import_bytes(bytes_of(bytes, size), folder, keep, store))
WAYMARK_CALL(Gives<TrimReport>, trim, (Path folder, Integer limit),
             "Removes the oldest history of a closed save for good, until an export fits.",
             trim(folder, required_limit(limit)))
WAYMARK_CALL(Gives<SaveSummary>, save_export_small, (Save save, Path file, Integer limit, Flag text, Flag overwrite),
             "This and the rest do the same for a save that is open.",
             save.export_to(file, export_options_of(limit, text, overwrite)))
WAYMARK_CALL(Gives<Bytes>, save_export_bytes, (Save save, Integer limit), "", save.export_bytes(limit_of(limit)))
WAYMARK_CALL(Gives<Text>, save_export_code, (Save save), "", save.export_code())
WAYMARK_CALL(Gives<ImportReport>, save_import_bytes, (Save save, const void* bytes, size_t size, Keep keep), "",
             save.import_bytes(bytes_of(bytes, size), keep))
WAYMARK_CALL(Gives<TrimReport>, save_trim, (Save save, Integer limit), "", save.trim(required_limit(limit)))

WAYMARK_SECTION(history, "History: a save or an exported file as it was on disk when opened. It takes no lock, so flush "
                         "an open save first. An event inside an action means the end of that action, and one past the "
                         "end is WAYMARK_NOT_FOUND.")
WAYMARK_CALL(Makes<History>, history_open, (Path folder), "", History::open(folder))
WAYMARK_CALL(void, history_free, (waymark_history* history), "", delete history)
WAYMARK_CALL(Seq, history_last_seq, (History history), "", history.last_seq())
WAYMARK_CALL(Finds<Seq>, history_seq_at, (History history, Integer time),
             "The last event at or before a game time; 0 if there is none.", history.seq_at(time))
WAYMARK_CALL(Makes<State>, history_state_at, (History history, Seq seq), "", history.state_at(seq))
WAYMARK_CALL(Status, history_events,
             (History history, const waymark_event_filter* filter, waymark_visitor visit, void* user),
             "Visits events with the ids that things had at the time. `filter` may be NULL.",
             history.for_each_event(filter_of(filter), visitor_of(visit, user)))
WAYMARK_CALL(Gives<Explanation>, history_why, (History history, Text id),
             "How \"vault\" or \"generator:vault\" came to be as it is.", history.why(id))
WAYMARK_CALL(Gives<Explanation>, history_diff, (History history, Seq from, Seq to), "", history.diff(from, to))
WAYMARK_CALL(Finds<Seq>, history_bisect, (History history, Text condition, Flag stopped, Seq after),
             "The end of the first action after event `after` that made a condition hold, or with `stopped` stop "
             "holding; 0 if none did. The condition is written as in a rules file.",
             or_throw(history.bisect(condition, {stopped, after})).value_or(0))
WAYMARK_CALL(Status, history_fork, (History history, Seq seq, Path folder, Store store),
             "Makes a new save that ends at `seq`. `folder` must be missing or empty.", history.fork(seq, folder, store))
WAYMARK_CALL(Gives<ReplayPage>, history_replay, (History history, Seq from, Seq to),
             "The page that `waymark replay` writes. 0 stands for the first event, or the last.",
             replay_page(history, {from, to != 0 ? std::optional(to) : std::nullopt}))

WAYMARK_SECTION(ghost, "A ghost that has been planned, and a hint that has been given. Nothing here searches.")
WAYMARK_CALL(Gives<Ghost>, ghost_plan, (ConstGhost ghost), "", ghost)
WAYMARK_CALL(Gives<GhostFrame>, ghost_advance, (Ghost ghost, Integer passed),
             "Lets milliseconds of game time go by, and reports the steps that ended and the one under way.",
             ghost.advance(passed))
WAYMARK_CALL(Gives<GhostFrame>, ghost_track, (Ghost ghost, State state, StepReport said, Reason why),
             "Takes the game's report on the current step, and gives the next. If it is astray, call waymark_ghost_replan.",
             ghost.track(state, said, why))
WAYMARK_CALL(Gives<Text>, ghost_text, (ConstGhost ghost), "To pass it to a worker. It is no format to store.",
             ghost.to_json())
WAYMARK_CALL(Makes<Ghost>, ghost_parse, (Text text), "Reads that text.", Ghost::parse(text))
WAYMARK_CALL(Gives<journey::Lesson>, hint_follow, (Text hint, Reason step, Reason item),
             "Notes that the player did a step of a hint or a lesson, given as JSON. NULL is its current step, and any item.",
             journey::follow_lesson(hint, step, item))
WAYMARK_CALL(void, ghost_free, (waymark_ghost* ghost), "", delete ghost)

WAYMARK_SECTION(searches, "Searches. Any `guide` may be NULL, for the default budget and no memory of earlier plans.")
WAYMARK_CALL(Makes<Guide>, guide_new, (uint64_t states, uint64_t bytes),
             "A guide holds a search budget, and keeps its plan between hints. 0 is the default for either limit.",
             new waymark_guide(states, bytes))
WAYMARK_CALL(void, guide_cancel, (Guide guide, Flag cancelled),
             "From any thread. The guide's searches stop at once, until this is called again with 0.",
             guide != nullptr ? guide->cancelled.store(cancelled) : void())
WAYMARK_CALL(void, guide_free, (waymark_guide* guide), "", delete guide)
WAYMARK_CALL(Makes<Rules>, rules_compile, (Guide guide, Rules rules),
             "The same rules with their chapters derived. A goal that the budget could not settle adds a warning.",
             compile(rules, budget_of(guide)))
WAYMARK_CALL(Gives<journey::Findings>, rules_check, (Guide guide, Rules rules),
             "Whether the game can be won, and where a player can get stuck.", journey::check_loaded(inside(rules), budget_of(guide)))
WAYMARK_CALL(Gives<Ways>, rules_ways, (Guide guide, Rules rules, Flag all_items),
             "The distinct ways to win; with `all_items`, while having every obtainable item at some time.",
             find_ways(rules, all_items, budget_of(guide)))
WAYMARK_CALL(Gives<WorldMap>, rules_map, (Guide guide, Rules rules, Reason goal, Flag full),
             "What depends on what. With a `goal`, only what that needs. Unless `full`, a large map is abridged.",
             draw_map(rules, {std::string(goal), full, budget_of(guide)}))
WAYMARK_CALL(Gives<Hint>, hint, (Guide guide, State state), "",
             guide != nullptr ? guide->guide.hint(state) : Guide().hint(state))
WAYMARK_CALL(Finds<Seq>, last_winnable, (Guide guide, Path folder),
             "The last event on disk from which the game could be won. 0 if there is none, or the budget ran out.",
             or_throw(last_winnable(folder, budget_of(guide))).value_or(0))
WAYMARK_CALL(Finds<Seq>, rewind_to_winnable, (Guide guide, Save save),
             "Rewinds to the last moment from which the game can be won, unless that is now. Fails with "
             "WAYMARK_NOT_FOUND if none was found. It belongs to the save's thread.",
             rewind_to_winnable(save, budget_of(guide)))
WAYMARK_CALL(Makes<Ghost>, ghost_from_state, (Guide guide, State state, const waymark_ghost_options* options),
             "Plans a winning walkthrough from a state. `options` may be NULL.",
             Ghost::plan(state, ghost_options_of(guide, options)))
WAYMARK_CALL(Makes<Ghost>, ghost_from_rules, (Guide guide, Rules rules, const waymark_ghost_options* options),
             "The same from a new game.", Ghost::plan(rules, ghost_options_of(guide, options)))
WAYMARK_CALL(Status, ghost_replan, (Guide guide, Ghost ghost, State state),
             "Plans again for a ghost that is astray. Unless it is cancelled, a failure leaves the ghost stuck.",
             ghost.replan(state, budget_of(guide)))
