@tool
extends RefCounted
# Runs one of a guide's searches in the page's worker, which has the planner. The web's library has no searches.

const Page := preload("page.gd")
const Search := preload("search.gd")

var _search: Search
var _when_done: Callable
var _listener := JavaScriptBridge.create_callback(_hear)
var _stopping: JavaScriptObject


func _init(search: Search, budget: Dictionary, when_done: Callable) -> void:
	_search = search
	_when_done = when_done
	if Page.current == null:
		search._fail(&"io", "the page lacks Waymark's script")
	var job := _job(budget) if search.get_error() == OK and not search.is_cancelled else []
	if search.get_error() == OK and job:
		_stopping = Page.current.browser.search(JSON.stringify({"job": job[0], "values": job.slice(1)}), _listener)
	else:
		when_done.call_deferred()


func cancel() -> void:
	if _stopping != null:
		_stopping.abort()


# The name of a job of store/bindings/js/src/worker.ts, and its values.
func _job(budget: Dictionary) -> Array:
	var given := _search.arguments
	match _search.function:
		"hint":
			return ["hint", _state(given[0]), budget]
		"last_winnable":
			return ["lastWinnable", _bytes(_search._call("export_bytes", [given[0], -1], PackedByteArray())), budget]
		"ghost_from_state":
			return ["ghost", _state(given[0]), _ghost_options(given[1]).merged(budget)]
		"ghost_from_rules":
			return ["ghost", _rules(given[0]), _ghost_options(given[1]).merged(budget)]
		"ghost_replan":
			return ["replan", _search._call("ghost_text", [given[0]]), _state(given[1]), budget]
		"rules_ways":
			return ["ways", _rules(given[0]), budget.merged({"allItems": given[1]})]
		"rules_map":
			return ["map", _rules(given[0]), budget.merged({"goal": given[1], "full": given[2]})]
	return [_search.function.trim_prefix("rules_"), _rules(given[0]), budget]


func _hear(reply: Array) -> void:
	if reply[0] == "ok":
		_search._found = _read(reply[1])
	else:
		_search._fail(reply[0], reply[1])
	_when_done.call_deferred()


func _read(text: String) -> Variant:
	match _search.function:
		"ghost_from_state", "ghost_from_rules":
			return _search._call("ghost_parse", [text])
		"ghost_replan":
			return Page.current.native.move_ghost(_search._call("ghost_parse", [text]), _search.arguments[0])
		"rules_compile":
			var bytes := text.to_utf8_buffer()
			return _search._call("rules_parse", [bytes, bytes.size(), null])
	return Page.current.native.read_report(_search.function, text)


# Rules without a source are those that could not be read, and describing them says why.
func _rules(rules: WaymarkNative) -> Variant:
	if not rules.has_meta(&"bytes"):
		return _search._call("rules_describe", [rules])
	return {"bytes": _bytes(rules.get_meta(&"bytes")), "name": rules.get_meta(&"name")}


static func _state(state: WaymarkNative) -> Array:
	return Page.current.native.pack_state(state).map(_bytes)


static func _bytes(bytes: PackedByteArray) -> Dictionary:
	return {"base64": Marshalls.raw_to_base64(bytes) if bytes else ""}


# A seed has 64 bits, and so crosses as text.
static func _ghost_options(chosen: Dictionary) -> Dictionary:
	var options := {"allItems": chosen.flags & 1 != 0, "stepTime": chosen.step_time}
	if chosen.has("seed"):
		options.seed = String.num_uint64(int(chosen.seed))
	if chosen.get("goal"):
		options.goal = chosen.goal
	return options
