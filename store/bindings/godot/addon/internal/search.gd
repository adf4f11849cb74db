@tool
extends WaymarkObject
# One call of the C API for a guide's thread, with its answer or its failure. It is awaited by a signal,
# because Godot leaks the variables of a coroutine that never resumes.

@warning_ignore("unused_signal")
signal finished(answer: Variant)

var function: String
var arguments: Array
# Until the call succeeds, what a failure gives.
var answer: Variant
# Takes this search and what the call gave, on the main thread. It may set `function` to search on.
var conclude := Callable()
var concludes_failure := false
var is_cancelled := false

var _found: Variant


func _init(called: String, on_failure: Variant) -> void:
	function = called
	answer = on_failure


func run(guide: WaymarkNative, when_done: Callable) -> void:
	if get_error() == OK and not is_cancelled:
		_found = _call(function, [guide] + arguments)
	when_done.call_deferred()


# Returns whether it is over.
func take_result() -> bool:
	function = ""
	if is_cancelled:
		_fail(&"cancelled", "the search was cancelled")
	elif (get_error() == OK or concludes_failure) and conclude.is_valid():
		conclude.call(self, _found)
	elif get_error() == OK:
		answer = _found
	return function.is_empty()
