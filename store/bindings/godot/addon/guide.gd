@tool
class_name WaymarkGuide
extends Node
## Hints, the ghost, and checks of the rules. They search on another thread, so await them.
##
## [codeblock]
## var hint: Dictionary = await $WaymarkGuide.get_hint(save)
## $Label.text = hint.get("text", "")
## [/codeblock]
## Keep one guide: while the player follows its plan, a hint needs no search. Its searches take
## turns. Freeing it stops them, and what awaits them never resumes.

const _Inputs := preload("internal/inputs.gd")
const _Json := preload("internal/json.gd")
const _Paths := preload("internal/paths.gd")
const _Search := preload("internal/search.gd")
const _WebSearch := preload("internal/web_search.gd")

## The budget of a search, past which it answers "unknown". 0 is the default, four million. Set it
## before the first search.
@export var max_states := 0
## The same for a search's memory. 0 is the default, 400 MB.
@export var max_bytes := 0

var _calls := WaymarkObject.new()
# One of these two runs the search that is under way.
var _thread: Thread
var _web_search: _WebSearch
# The first is under way.
var _searches: Array[_Search] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_searching():
		cancel()
		_join()


## Awaited, a [Dictionary] of what to do next: [code]status[/code], [code]text[/code],
## [code]chapter[/code], [code]tiers[/code], the [code]next[/code] action, and the rest of
## [code]waymark hint --json[/code].
## If the status is [code]"stuck"[/code], give [code]last_winnable[/code] to
## [method WaymarkActions.rewind_to]. Empty on failure.
func get_hint(save: WaymarkSave) -> Signal:
	var search := _Search.new("hint", {})
	search.arguments = [_moment_of(save, search)]
	search.conclude = _look_for_way_back.bind(weakref(save))
	return _enqueue(search)


## Awaited, a [WaymarkGhost] that wins from a [WaymarkSave], or from rules for a new game. It is
## [code]null[/code] on failure.
## [br][br][param options] may have [code]all_items[/code], a [code]goal[/code] to complete as well,
## a [code]seed[/code] that picks side goals, and [code]step_seconds[/code].
func plan_ghost(from: Variant, options: Dictionary = {}) -> Signal:
	var search := _Search.new("ghost_from_state" if from is WaymarkSave else "ghost_from_rules", null)
	for key: String in options:
		if key not in ["all_items", "goal", "seed", "step_seconds"]:
			search._fail(&"invalid_input", 'the option "%s" is unknown' % key)
	var chosen := options.duplicate()
	chosen.flags = (1 if options.get("all_items") else 0) | (2 if options.has("seed") else 0)
	chosen.step_time = roundi(options.get("step_seconds", 0.0) * 1000.0)
	search.arguments = [_moment_of(from, search) if from is WaymarkSave else _Inputs.rules(from, search), chosen]
	search.conclude = _make_ghost
	return _enqueue(search)


## Tells a ghost how its step went, and plans again if the game has left its path. Awaited, a
## [Dictionary] with the [code]current[/code] step, and a [code]status[/code] of
## [code]"playing"[/code], [code]"finished"[/code], or [code]"stuck"[/code] with its
## [code]cause[/code]. [code]disagreement[/code] is the first move on which the game and its rules
## differed. Empty on failure. The ghost cannot be used until then.
func follow(ghost: WaymarkGhost, save: WaymarkSave, said := WaymarkGhost.Step.UNDER_WAY, why := "") -> Variant:
	var frame: Dictionary = ghost._ask("ghost_track", [save.state._handle, said, why], {})
	if frame.is_empty():
		_calls._fail(ghost.get_error_code(), ghost.get_error_message())
	if frame.get("status") != "astray":
		return frame
	var search := _Search.new("ghost_replan", {})
	search.arguments = [ghost._handle, _moment_of(save, search)]
	search.conclude = _resume_ghost
	search.concludes_failure = true
	search.finished.connect(ghost.set.bind(&"_handle", ghost._handle).unbind(1))
	ghost._handle = null
	return _enqueue(search)


## Notes in a hint that the player did a step of its [code]details[/code]: the one with this id, or
## else the current one. Its [code]step[/code] is then the one to show. Nothing is searched.
func follow_hint(hint: Dictionary, step := &"", item := &"") -> void:
	hint.merge(_calls._call("hint_follow", [_Json.of_document(hint), step, item], {}), true)


## Awaited, a [Dictionary] of the rules' [code]warnings[/code], whether the game is
## [code]winnable[/code], its [code]softlocks[/code], and the rest of
## [code]waymark check --json[/code]. Empty on failure.
func check(rules: Variant) -> Signal:
	return _search_rules("rules_check", rules)


## Awaited, a [Dictionary] of the distinct [code]ways[/code] to win, each with its
## [code]recipes[/code] and [code]items[/code], and whether they are [code]exhaustive[/code].
func find_ways(rules: Variant, all_items := false) -> Signal:
	return _search_rules("rules_ways", rules, [all_items])


## Awaited, a [Dictionary] with a picture of what depends on what, as [code]dot[/code] and
## [code]mermaid[/code] text. With a [param goal], it shows only what that needs. Unless
## [param full], a large one is [code]abridged[/code].
func draw_map(rules: Variant, goal := &"", full := false) -> Signal:
	return _search_rules("rules_map", rules, [goal, full])


## Writes the rules as JSON with their chapters derived, for the game to ship: opening a save never
## searches. Awaited, whether that worked.
func compile(rules: Variant, path: String) -> Signal:
	var search := _Search.new("rules_compile", false)
	search.arguments = [_Inputs.rules(rules, search)]
	search.conclude = _write_rules.bind(path)
	return _enqueue(search)


## Stops the search under way and those that wait. They fail with [constant ERR_SKIP].
func cancel() -> void:
	for search in _searches:
		search.is_cancelled = true
	if _web_search != null:
		_web_search.cancel()
	if _thread != null:
		WaymarkNative.invoke("guide_cancel", [_calls._handle, true])


## Whether a search is under way.
func is_searching() -> bool:
	return not _searches.is_empty()


## The last failure, or [constant OK] if there has been none.
func get_error() -> Error:
	return _calls.get_error()


## The cause of the last failure, in English.
func get_error_message() -> String:
	return _calls.get_error_message()


func _search_rules(function: String, rules: Variant, more := []) -> Signal:
	var search := _Search.new(function, {})
	search.arguments = [_Inputs.rules(rules, search)] + more
	return _enqueue(search)


func _enqueue(search: _Search) -> Signal:
	_searches.append(search)
	_start_next()
	return search.finished


func _start_next() -> void:
	if _thread != null or _web_search != null or _searches.is_empty():
		return
	if OS.has_feature("web"):
		_web_search = _WebSearch.new(_searches[0], {"states": max_states, "bytes": max_bytes}, _finish.bind(get_instance_id()))
		return
	if _calls._handle == null:
		_calls._handle = _calls._call("guide_new", [max_states, max_bytes])
	_calls._tell("guide_cancel", [false])
	_thread = Thread.new()
	_thread.start(_searches[0].run.bind(_calls._handle, _finish.bind(get_instance_id())))


func _join() -> void:
	if _thread != null:
		_thread.wait_to_finish()
	_thread = null
	_web_search = null


# Static, so that what awaits the search can free the guide.
static func _finish(instance: int) -> void:
	var guide := instance_from_id(instance) as WaymarkGuide
	if guide == null:
		return
	guide._join()
	var search := guide._searches[0]
	var is_over := search.take_result()
	if is_over:
		guide._searches.pop_front()
	if search.get_error() != OK:
		guide._calls._fail(search.get_error_code(), search.get_error_message())
	guide._start_next()
	if is_over:
		search.finished.emit(search.answer)


static func _moment_of(save: WaymarkSave, search: _Search) -> WaymarkNative:
	if save == null or save.state._handle == null:
		search._fail(&"closed", "no save is open")
		return null
	return search._call("state_copy", [save.state._handle])


static func _look_for_way_back(search: _Search, hint: Dictionary, played: WeakRef) -> void:
	search.answer = hint
	var save: WaymarkSave = played.get_ref()
	if hint.status == "stuck" and save != null:
		save.flush()
		search.function = "last_winnable"
		search.arguments = [_Paths.to_system(save.get_save_path())]
		search.conclude = _add_way_back


static func _add_way_back(search: _Search, seq: int) -> void:
	if seq > 0:
		search.answer.last_winnable = seq


static func _make_ghost(search: _Search, handle: WaymarkNative) -> void:
	search.answer = WaymarkGhost.new()
	search.answer._handle = handle


# A ghost that found no plan says so itself.
static func _resume_ghost(search: _Search, _nothing: Variant) -> void:
	search._error_code = &""
	search.answer = search._call("ghost_track", search.arguments + [WaymarkGhost.Step.UNDER_WAY, ""], {})


static func _write_rules(search: _Search, compiled: WaymarkNative, path: String) -> void:
	var text: String = search._call("rules_text", [compiled], "")
	search.answer = not text.is_empty() and search._write_text(path, text) == OK
