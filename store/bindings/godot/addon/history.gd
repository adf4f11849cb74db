@tool
class_name WaymarkHistory
extends WaymarkObject
## Everything that happened in a save, as it was on disk when opened.
##
## It takes no lock and changes nothing. For a save that is open, use
## [method WaymarkSave.get_history]. An event inside an action means the end of that action.

const _Json := preload("internal/json.gd")
const _Paths := preload("internal/paths.gd")

const _FILTER_TYPES := {"from": TYPE_INT, "to": TYPE_INT, "types": TYPE_ARRAY, "ids": TYPE_ARRAY, "why": TYPE_STRING}


## Opens a save or an exported file.
func open(path: String) -> Error:
	_handle = _call("history_open", [_Paths.for_reading(path)])
	return OK if _handle != null else get_error()


## The number of the last event.
func get_last_seq() -> int:
	return _ask("history_last_seq", [], 0)


## The last event at or before a game time, or 0.
func get_seq_at(time_msec: int) -> int:
	return _ask("history_seq_at", [time_msec], 0)


## The state after an event, or [code]null[/code] on failure.
func get_state_at(seq: int) -> WaymarkState:
	return WaymarkState._of(_ask("history_state_at", [seq]))


## Calls [param visit] with each event, until it returns [code]false[/code]. An event has
## [code]seq[/code], [code]time[/code], [code]type[/code], [code]id[/code], [code]related[/code],
## [code]amount[/code], [code]json[/code] and [code]why[/code].
## [br][br][param filter] may have the events [code]from[/code] and [code]to[/code], the arrays
## [code]types[/code] and [code]ids[/code], and part of the reason as [code]why[/code].
func for_each_event(visit: Callable, filter: Dictionary = {}) -> Error:
	for key: String in filter:
		if typeof(filter[key]) != _FILTER_TYPES.get(key):
			return _fail(&"invalid_input", 'the filter "%s" is unknown, or has the wrong type' % key)
	return _tell("history_events", [filter, visit])


## How [code]"vault"[/code] or [code]"generator:vault"[/code] came to be as it is, or what it still
## needs: what [code]waymark why --json[/code] prints, and English lines in [code]description[/code].
func why(id: StringName) -> Dictionary:
	return _ask("history_why", [id], {})


## What changed between two events, also with a [code]description[/code].
func diff(from: int, to: int) -> Dictionary:
	return _ask("history_diff", [from, to], {})


## The end of the first action after event [param after] that made a condition hold, or with
## [param stopped] stop holding. It is 0 if none did, and -1 on failure. The condition is a
## [Dictionary], or TOML as in a rules file.
func bisect(condition: Variant, stopped := false, after := 0) -> int:
	return _ask("history_bisect", [condition if condition is String else _Json.of_document(condition), stopped, after], -1)


## Makes a new save that ends at an event.
func fork(seq: int, path: String) -> Error:
	var file := _Paths.for_writing(path, self)
	return _tell("history_fork", [seq, file, _STORE_FILE]) if file else get_error()


## Writes a web page that replays the events from [param from] to [param to], or else all of them.
## The report has the number of [code]events[/code], and in [code]thinning[/code] a sentence for
## each thing that the page leaves out.
func write_replay(path: String, from := 0, to := 0) -> Dictionary:
	var page: Dictionary = _ask("history_replay", [from, to], {})
	return page if page and _write_text(path, page.html) == OK else {}
