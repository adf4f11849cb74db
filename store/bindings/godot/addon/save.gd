class_name WaymarkSave
extends WaymarkActions
## A player's save: what they did, and all that follows from it.
##
## Actions, which [WaymarkActions] lists, only touch memory, and reach the disk within a quarter of
## a second. In the tree a save keeps the game's clock, and flushes on pause and on quit. Freeing it
## closes it.
## [codeblock]
## var save := WaymarkSave.new()
## add_child(save)
## if save.open("user://slot1.waymark", "res://rules.toml") != OK:
##     push_error(save.get_error_message())
## save.goal_completed.connect(func(id: StringName) -> void: print(id))
## save.earn("gold", 60, "harvest")
## [/codeblock]
## Signals fire when an action is whole, before it returns. A handler may act on the save, close it
## or free it. Use a save from one thread.

@warning_ignore_start("unused_signal", "unused_private_class_variable") # internal/signals.gd uses them.

## A currency's balance or totals changed.
signal currency_changed(id: StringName, balance: WaymarkAmount)
## See [method get_generator].
signal generator_changed(id: StringName)
## A flag was set or cleared.
signal flag_changed(id: StringName, on: bool)
## Something was learned, or forgotten by a reset or a rewind.
signal knowledge_changed(id: StringName, on: bool)
## [param value] is [code]null[/code] if the stat was cleared.
signal stat_changed(id: StringName, value: WaymarkAmount)
## Also for a goal that an update grants.
signal goal_completed(id: StringName)
## A reset, a rewind or an update took a goal back.
signal goal_reopened(id: StringName)
## A goal that is a chapter was completed or reopened.
signal chapter_changed(id: StringName, completed: bool)
## One of the game's own values was set or removed.
signal value_changed(key: StringName)
## The player is somewhere else.
signal place_changed(place: StringName)
## [param carried] does not count an installed copy.
signal item_changed(id: StringName, carried: int, installed: bool)
## A number that an open goal looks at has changed, or the goal was completed or reopened. While
## this is connected, each action looks at every open goal.
signal progress_changed(goal: StringName, fraction: float)
## The save has been rewound, imported into or started over, and each [WaymarkSaver] has followed it.
signal rewound
## A checkpoint, a flush or closing is about to happen. Store here what the game keeps elsewhere.
signal storing
## Play up to this event would now outlast a crash. It follows each [method flush] and
## [method close] and, in the tree, each time that play has been stored by itself. In a browser,
## await it before leaving the page.
signal stored(seq: int)
## A mistake in the rules, or an unknown id in an action or a read, each once. With no handler it
## goes to Godot's error log.
signal warned(message: String)
## Writing has begun to fail, or with [constant OK] works again. Play goes on meanwhile. With no
## handler a failure goes to [method @GlobalScope.push_error].
signal health_changed(error: Error, message: String)

const _Allowed := preload("internal/allowed.gd")
const _Durability := preload("internal/durability.gd")
const _Inputs := preload("internal/inputs.gd")
const _Paths := preload("internal/paths.gd")
const _Savers := preload("internal/savers.gd")
const _Signals := preload("internal/signals.gd")
const _Transfer := preload("internal/transfer.gd")

## Whether each frame moves the game's clock on, and checks goals on time. The clock follows
## [member Node.process_mode] and [member Engine.time_scale].
@export var keeps_clock := true

## Everything that can be read of the save, always current, and still there after [method close].
## The commonest questions are also methods of the save.
var state := WaymarkState.new()

var _path: String
var _is_open := false
var _is_profile := false
var _delivering := false
var _is_storing := false
var _savers := _Savers.new(self)
var _durability := _Durability.new(self)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
		NOTIFICATION_INTERNAL_PROCESS when _is_open:
			if keeps_clock and not _is_profile:
				_listen(get_process_delta_time())
			_end_frame.call_deferred(get_instance_id())
		NOTIFICATION_PAUSED, NOTIFICATION_APPLICATION_PAUSED, NOTIFICATION_WM_CLOSE_REQUEST, NOTIFICATION_EXIT_TREE:
			if _is_open:
				flush()
		# A phone may end a game that has only lost the focus, as in the switcher of apps.
		NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_WM_GO_BACK_REQUEST when _is_open and OS.has_feature("mobile"):
			flush()
		NOTIFICATION_PREDELETE:
			if close() != OK:
				push_error("Waymark: ", get_error_message())
			_Signals.log_waiting_warnings(self)


## Names what values may hold, beyond plain data: classes, resources, and paths of files or folders
## under [code]res://[/code]. A save may come from anyone, so no other class is ever made from it,
## and no other file loaded.
## [br][br]A class brings along the global classes that extend it, and those that its variables are
## declared with. One of Godot's own is given by its name, as in [code]"Gradient"[/code].
## [codeblock]
## WaymarkSave.allow([Inventory, "res://items"])
## [/codeblock]
static func allow(things: Array) -> void:
	_Allowed.add(things)


## Opens the save at [param path] or starts a new one, and brings it under [param rules]. A save
## that is open is closed first. A path that starts with [code]:memory:/[/code] is kept in memory until
## the game ends, for tests.
## [br][br][param rules] is the path of a TOML, JSON or [WaymarkRules] file, a [Dictionary] of the
## same shape, a [WaymarkRules], or an [Array] of [WaymarkEntry]. With [code]null[/code], a save
## opens on its own copy.
## [br][br][param options] may have:
## [br]- [code]create[/code]: [code]false[/code] to start no new game.
## [br]- [code]repair[/code]: open a damaged save even if play is lost by mending it.
## [br]- [code]allow_downgrade[/code]: accept rules of a lower version.
## [br]- [code]check_winnable[/code]: after a migration, search for a way to win.
## [br]- [code]hear_everything[/code]: also signal each currency and all that is already unlocked.
## [br]- [code]income_sync_msec[/code]: how long the calls of every frame alone may wait for a sync.
## The default is 10,000.
## [br]- [code]history_limit[/code]: whenever an export would have more bytes than this, the oldest
## history is trimmed for good, as by [method trim]. By default all is kept.
## [br]- [code]profile[/code]: the path of the player's profile, or [code]""[/code] for none. The
## default is the one that [method open_profile] finds in the save's folder.
## [br]- [code]is_profile[/code]: this save is a profile, at a path of the game's choosing.
## [br]- [code]migrators[/code]: a [Callable] under each name. See [WaymarkMigration].
## [br]- [code]old_save[/code] and [code]old_save_map[/code]: each a [Dictionary] or a path. The
## first may also be a [ConfigFile] or an object. A new save starts from the old one, unless that is empty or missing.
## [br][br]What the opening changed is signalled at the next action or the end of the frame, so
## handlers may be connected after this call.
func open(path: String, rules: Variant = null, options: Dictionary = {}) -> Error:
	var file := _Paths.for_writing(path, state)
	var data := {}
	var loaded: WaymarkNative = _Inputs.rules(rules, state, data) if rules != null else null
	var chosen := _Inputs.open_options(options, state)
	if file.is_empty() or (rules != null and loaded == null) or chosen.is_empty() or close() != OK:
		return get_error()
	_close_departing_holder(file)
	chosen.get_or_add("profile", state._call("profile_path", [file.get_base_dir()]))
	_is_profile = chosen.get("is_profile", false)
	_Signals.log_waiting_warnings(self)
	state._handle = state._call("open", [file, loaded, chosen])
	state._data = data
	state._warned.clear()
	state._on_warning = _Signals.warn.bind(get_instance_id())
	_attach(state._handle, state._encode, chosen.get("hear_everything", false))
	_is_open = state._handle != null
	_path = path if _is_open else ""
	if not _is_open:
		return get_error()
	state._handle.report_mistakes(state._warn.bind(true))
	_listen_for_gifts()
	_deliver_later.call_deferred(get_instance_id())
	_durability.start()
	_savers.start()
	return OK


## Opens the player's profile for the saves in [param folder]. It has all that the rules share
## between them, and its values are the place for settings. It may stay open while they are played,
## and keeps no clock.
## [codeblock]
## profile.open_profile("user://saves", "res://rules.toml")
## profile.set_value("volume", 0.5)
## [/codeblock]
func open_profile(folder: String, rules: Variant) -> Error:
	var system := _Paths.for_writing(folder, state)
	return open(state._call("profile_path", [system]), rules, {"is_profile": true}) if system else get_error()


## Flushes, and lets others open the file. If the disk refuses, the save stays open.
func close() -> Error:
	_gather(self)
	if _is_open and (_durability.check_closing() != OK or state._tell("close") != OK):
		return get_error()
	if _is_open:
		_durability.expect_all()
	_savers.stop(self)
	_is_open = false
	return OK


## Waits until everything so far is on disk. A browser cannot wait: there it starts to store it, and
## [signal stored] says when that is done.
func flush() -> Error:
	_gather(self)
	var error := state._tell("flush")
	if error == OK:
		_durability.expect_all()
	return _durability.add_page_health(error)


## Whether [method open] has succeeded, and [method close] has not.
func is_open() -> bool:
	return _is_open


## As it was given to [method open].
func get_save_path() -> String:
	return _path


## The last failure, or [constant OK] if there has been none.
func get_error() -> Error:
	return state.get_error()


## Waymark's name for the last failure, such as [code]&"insufficient"[/code].
func get_error_code() -> StringName:
	return state.get_error_code()


## The cause of the last failure, in English.
func get_error_message() -> String:
	return state.get_error_message()


## How much more of each currency or item the last refused action would have taken.
func get_missing() -> Dictionary[StringName, WaymarkAmount]:
	var missing: Dictionary[StringName, WaymarkAmount] = {}
	for id: String in state._missing:
		missing[id] = WaymarkAmount.of(state._missing[id])
	return missing


## After [constant ERR_LOCKED], the requirements that do not hold, as in [method get_progress].
func get_unmet() -> Array[Dictionary]:
	var unmet := WaymarkObject._dictionaries(state._unmet.duplicate(true) if state._unmet else [])
	unmet.map(WaymarkState._Progress.localize_requirement)
	return unmet


## The game's clock, which stamps each action. It goes on from where the save was left.
func get_time_msec() -> int:
	return state._call("time", [state._handle])


## The seconds that the game was closed, up to [param longest]. Call it on opening, and give the
## result to [method WaymarkActions.advance_time]. The first call in a save gives 0, and a player who
## sets their clock back and forth is not given the same time twice.
func get_time_away(longest: float, now := Time.get_unix_time_from_system()) -> float:
	_listen(0.0)
	return state._ask("time_away", [int(now * 1000.0), int(minf(longest * 1000.0, 1e18))], 0) / 1000.0


## See [method WaymarkState.get_generator].
func get_generator(id: StringName) -> Dictionary:
	return state.get_generator(id)


## See [method WaymarkState.get_stat].
func get_stat(id: StringName) -> WaymarkAmount:
	return state.get_stat(id)


## See [method WaymarkState.get_value].
func get_value(key: StringName, default: Variant = null) -> Variant:
	return state.get_value(key, default)


## See [method WaymarkState.get_progress].
func get_progress(id: StringName, kind := WaymarkState.Kind.GOAL) -> Dictionary:
	return state.get_progress(id, kind)


## See [method WaymarkState.to_dictionary].
func get_state() -> Dictionary:
	return state.to_dictionary()


## What opening did, for a "what changed" screen: [code]created[/code], [code]imported[/code],
## [code]changed[/code], [code]version_before[/code], [code]version_after[/code], the goals
## [code]gained[/code] and [code]lost[/code] with their names, [code]unlocked[/code],
## [code]migrators_run[/code], [code]warnings[/code], and English lines in [code]description[/code].
func get_migration_report() -> Dictionary:
	return state._ask("migration", [], {})


## What opening mended, took from other files or kept. See [method WaymarkFile.repair].
func get_repair_report() -> Dictionary:
	return state._ask("repair_report", [], {})


## Why writing is failing, if it is.
func get_health() -> Error:
	return _durability.add_page_health(state._tell("health"))


## Where play is being written since something else moved or replaced the file, or else empty.
func get_rescue_path() -> String:
	return state._ask("rescue_file", [], "")


## Writes the whole save as one file, for a cloud or a bug report. Unless told to
## [param overwrite], it does not replace a file that has play which this save lacks. With it, that
## file is first copied into a folder beside it. For [param limit], see [method export_bytes]. With
## [param text], it writes what [method export_code] gives.
func export_to(path: String, overwrite := false, limit := -1, text := false) -> Error:
	var file := _Paths.for_writing(path, state)
	_gather(self)
	return state._tell("save_export_small", [file, limit, text, overwrite]) if file else get_error()


## The bytes of an export, or none on failure. With a [param limit], they hold the present and as
## much of the newest history as fits in so many bytes. 0 is the present alone.
func export_bytes(limit := -1) -> PackedByteArray:
	_gather(self)
	return state._ask("save_export_bytes", [limit], PackedByteArray())


## The present as one line of text, for a player to copy. It is empty on failure.
## [codeblock]
## DisplayServer.clipboard_set(save.export_code())
## [/codeblock]
func export_code() -> String:
	_gather(self)
	return state._ask("save_export_code", [], "")


## Removes the oldest history for good, until an export fits in [param limit] bytes. The report has
## [code]bytes_before[/code], [code]bytes[/code] and [code]summary[/code].
func trim(limit: int) -> Dictionary:
	_gather(self)
	return state._ask("save_trim", [limit], {})


## In a browser, gives the player the whole save as a file, also while it cannot be stored. The name
## is the save's unless one is given. To take a file back, see [method WaymarkFile.request_upload].
func offer_download(file_name := "") -> Error:
	return _Transfer.offer_download(export_bytes, file_name if file_name else _path.get_file(), state)


## Takes the history of another file, as [method WaymarkFile.import_from] does, while the save stays
## open. The signals tell of all that differs.
func import_from(path: String, keep := WaymarkFile.Keep.UNDECIDED) -> Dictionary:
	return _replace("save_import", [_Paths.for_reading(path), keep])


## The same for what [method export_bytes] gave.
func import_bytes(bytes: PackedByteArray, keep := WaymarkFile.Keep.UNDECIDED) -> Dictionary:
	return _replace("save_import_bytes", [bytes, bytes.size(), keep])


## The same for a code, as a player has pasted it. If the result is empty, nothing has changed, and
## [method get_error_message] says why.
func import_code(code: String, keep := WaymarkFile.Keep.UNDECIDED) -> Dictionary:
	return import_bytes(code.to_utf8_buffer(), keep)


## Takes the shared things of another save or export of this game, as from a profile.
func take_shared(path: String) -> Error:
	_listen(0.0)
	_deliver_later.call_deferred(get_instance_id())
	return state._tell("take_shared", [_Paths.for_reading(path)])


## Makes it a new game in the same way. To undo either, import the report's [code]loser[/code] with
## [constant WaymarkFile.RESTORE].
func start_over() -> Dictionary:
	return _replace("start_over", [])


## Flushes, and opens the history so far. [code]null[/code] on failure.
func get_history() -> WaymarkHistory:
	if state._require_open() != OK or (_is_open and flush() != OK and state._tell("health") != OK):
		return null
	var history := WaymarkHistory.new()
	history._handle = state._call("history_open", [_Paths.to_system(_path)])
	return history if history._handle != null else null


## See [method WaymarkHistory.why].
func why(id: StringName) -> Dictionary:
	var history := get_history()
	return state._call("history_why", [history._handle, id], {}) if history != null else {}


func _replace(function: String, arguments: Array) -> Dictionary:
	_gather(self)
	_listen(0.0)
	var report: Dictionary = state._ask(function, arguments, {})
	if report:
		_savers.tell(&"restore")
		_deliver_later.call_deferred(get_instance_id())
		rewound.emit()
	return report


# A save looks for handlers before each of its actions, but slots change a profile between those.
func _listen_for_gifts() -> void:
	for one: Signal in [goal_completed, chapter_changed, flag_changed, knowledge_changed, stat_changed, generator_changed]:
		if one.is_connected(_ignore):
			one.disconnect(_ignore)
		if _is_profile:
			one.connect(_ignore)
	if _is_profile:
		_listen(0.0)


func _ignore(_id: StringName, _news: Variant = null) -> void:
	pass


func _close_departing_holder(file: String) -> void:
	for other: WaymarkSave in _Savers.get_open_saves():
		if _Savers.is_leaving(other) and _Paths.to_system(other._path) == file:
			other.close()


# What follows is static, so that a signal handler can free the save. WaymarkActions calls the first two.


static func _gather(save: WaymarkSave, _code: Variant = null, _has_rewound := false) -> void:
	if save._is_open and not save._is_storing:
		save._is_storing = true
		save.storing.emit()
		save._savers.tell(&"store")
		if is_instance_valid(save):
			save._is_storing = false


static func _conclude(save: WaymarkSave, code: int, has_rewound: bool) -> Error:
	if code != 0:
		var told := save.state
		if told._require_open() == OK and told._check(code) == ERR_DOES_NOT_EXIST:
			told._warn(told.get_error_message(), true)
			return ERR_DOES_NOT_EXIST
		return told.get_error()
	if has_rewound:
		save._savers.tell(&"restore")
	if is_instance_valid(save):
		_Signals.deliver(save)
	if has_rewound and is_instance_valid(save):
		_Signals.emit(save.rewound, [])
	return OK


static func _deliver_later(instance: int) -> void:
	if is_instance_id_valid(instance):
		_Signals.deliver(instance_from_id(instance) as WaymarkSave)


static func _end_frame(instance: int) -> void:
	var save := instance_from_id(instance) as WaymarkSave
	if save != null and save._is_open and save.keeps_clock and not save._is_profile:
		save.tick()
	_deliver_later(instance)
	if is_instance_valid(save) and save._is_open:
		save._durability.look()
