// The enumerations of the interface.
//
//     WAYMARK_ENUM(C++ type, C type, prefix, help)        followed by its constants; one with no C type is only in reports
//     WAYMARK_NAMED(C++ type, C type, prefix, help)       its constants are what `name_of` gives
//     WAYMARK_FLAGS(name, prefix, help)
//     WAYMARK_CONSTANT(name, value, help)

WAYMARK_NAMED(ErrorCode, waymark_code, WAYMARK_, "Why something was refused or failed.")
WAYMARK_CONSTANT(ok, 0, "")
WAYMARK_CONSTANT(out_of_memory, -1, "")
WAYMARK_CONSTANT(internal, -2, "")

WAYMARK_NAMED(Kind, waymark_kind, WAYMARK_KIND_, "What an id names.")
WAYMARK_NAMED(Verb, waymark_verb, WAYMARK_VERB_, "What an action does.")
WAYMARK_NAMED(Measure, waymark_measure, WAYMARK_MEASURE_, "What a condition looks at.")
WAYMARK_NAMED(Topic, waymark_topic, WAYMARK_NOTICE_, "What a notice is about. After an overflow, read the state again.")
WAYMARK_NAMED(Compare, , , "How an amount must compare to a bound.")
WAYMARK_NAMED(Relation, , , "How the history in a file stands to that of a save.")
WAYMARK_NAMED(ImportOutcome, , , "What importing a file came to.")
WAYMARK_NAMED(HintStatus, , , "Where a player stands.")
WAYMARK_NAMED(HintTopic, , , "What a hint points at, and so which sentence a translation needs.")

WAYMARK_ENUM(Origin, waymark_origin, WAYMARK_ORIGIN_, "Where news comes from.")
WAYMARK_CONSTANT(play, Origin::play, "An action that has just been done.")
WAYMARK_CONSTANT(opening, Origin::opening, "A migration, or a new game's first goals.")
WAYMARK_CONSTANT(earlier, Origin::earlier, "It was so before the save was opened, or before listening began.")

WAYMARK_ENUM(Hear, waymark_hear, WAYMARK_HEAR_, "What a new listener is told at once.")
WAYMARK_CONSTANT(from_now, Hear::from_now, "")
WAYMARK_CONSTANT(since_opening, Hear::since_opening, "What the opening changed, if it is still so.")
WAYMARK_CONSTANT(everything, Hear::everything, "That, and each currency, and all else that the player has.")

WAYMARK_ENUM(Store, waymark_store, WAYMARK_STORE_, "How a new save is kept.")
WAYMARK_CONSTANT(standard, Store::standard, "A folder, or one file in a library without RocksDB.")
WAYMARK_CONSTANT(folder, Store::folder, "")
WAYMARK_CONSTANT(file, Store::file, "")

WAYMARK_ENUM(Keep, waymark_keep, WAYMARK_KEEP_, "Which side wins when a file and the save have each gone their own way.")
WAYMARK_CONSTANT(undecided, Keep::undecided, "Neither: importing fails.")
WAYMARK_CONSTANT(save, Keep::save, "")
WAYMARK_CONSTANT(file, Keep::file, "")
WAYMARK_CONSTANT(restore, Keep::restore, "The file, even if it is behind.")

WAYMARK_ENUM(Style, waymark_style, WAYMARK_STYLE_, "How an amount is written.")
WAYMARK_CONSTANT(exact, 0, "\"1234.5\", which can be read back.")
WAYMARK_CONSTANT(short_down, 1, "\"1.23K\", for balances.")
WAYMARK_CONSTANT(short_up, 2, "\"1.24K\", for prices.")

WAYMARK_ENUM(Notation, waymark_notation, WAYMARK_NOTATION_, "How large amounts are shown to players.")
WAYMARK_CONSTANT(standard, Notation::standard, "45.6K, and from 1e15 on scientific.")
WAYMARK_CONSTANT(suffixes, Notation::suffixes, "45.6K, 12Dc.")
WAYMARK_CONSTANT(letters, Notation::letters, "45.6K, 12ag.")
WAYMARK_CONSTANT(scientific, Notation::scientific, "4.56e4.")
WAYMARK_CONSTANT(engineering, Notation::engineering, "45.6e3.")

WAYMARK_ENUM(ValueEncoding, waymark_encoding, WAYMARK_ENCODING_,
             "How a value that is bytes is shown as JSON, to conditions and in the debugger.")
WAYMARK_CONSTANT(none, 0, "The value is missing, or is not bytes.")
WAYMARK_CONSTANT(bytes, Encoding::bytes, "In hexadecimal.")
WAYMARK_CONSTANT(json, Encoding::json, "It is JSON text, in the game's own order and spelling.")
WAYMARK_CONSTANT(godot, Encoding::godot, "It is what Godot 4's var_to_bytes wrote.")

WAYMARK_ENUM(DataType, waymark_type, WAYMARK_TYPE_, "What a part of a report is.")
WAYMARK_CONSTANT(null, Node::Type::null, "")
WAYMARK_CONSTANT(boolean, Node::Type::boolean, "")
WAYMARK_CONSTANT(number, Node::Type::number, "waymark_data_text gives its spelling.")
WAYMARK_CONSTANT(string, Node::Type::string, "Amounts too.")
WAYMARK_CONSTANT(array, Node::Type::array, "")
WAYMARK_CONSTANT(object, Node::Type::object, "")

WAYMARK_ENUM(Fact, waymark_fact, WAYMARK_FACT_, "Something about one id that is 0 or 1, or a number of copies.")
WAYMARK_CONSTANT(flag_set, 0, "")
WAYMARK_CONSTANT(known, 1, "")
WAYMARK_CONSTANT(completed, 2, "")
WAYMARK_CONSTANT(visited, 3, "")
WAYMARK_CONSTANT(carried, 4, "")
WAYMARK_CONSTANT(installed, 5, "")
WAYMARK_CONSTANT(used, 6, "")
WAYMARK_CONSTANT(working, 7, "")

WAYMARK_FLAGS(OpenFlags, WAYMARK_OPEN_, "The flags of waymark_open_options.")
WAYMARK_CONSTANT(existing, 1, "Start no new game.")
WAYMARK_CONSTANT(allow_downgrade, 2, "Accept rules of a lower version than the save has.")
WAYMARK_CONSTANT(check_winnable, 4, "After a migration, search for a way to win.")
WAYMARK_CONSTANT(hear_everything, 8, "Also queue a notice for each currency and all that the player has.")
WAYMARK_CONSTANT(repair, 16, "Open a damaged save even if play is lost by mending it.")
WAYMARK_CONSTANT(one_file, 32, "A new save is one file.")
WAYMARK_CONSTANT(listen_later, 64, "Queue no notices until waymark_listen asks for them.")
WAYMARK_CONSTANT(every_change, 128, "Neither merge nor drop notices, as you poll after each action.")
WAYMARK_CONSTANT(old_values_as_written, 256, "An old save's values keep their order and spelling, as JSON bytes.")

WAYMARK_FLAGS(GhostFlags, WAYMARK_GHOST_, "The flags of waymark_ghost_options.")
WAYMARK_CONSTANT(all_items, 1, "Also get every item that one winning run can.")
WAYMARK_CONSTANT(side_goals, 2, "Also complete some side goals, which the seed picks.")
