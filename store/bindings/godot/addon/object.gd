@tool
class_name WaymarkObject
extends RefCounted
## The base of Waymark's classes, which remembers their last failure.
##
## A method that fails returns an [enum Error] other than [constant OK]. One that returns something
## else gives an empty value. The methods here then say why.

const _ERRORS: Dictionary[StringName, Error] = {
	&"invalid_input": ERR_INVALID_PARAMETER,
	&"unknown_id": ERR_DOES_NOT_EXIST,
	&"insufficient": ERR_UNAVAILABLE,
	&"locked": ERR_LOCKED,
	&"not_allowed": ERR_UNAUTHORIZED,
	&"not_found": ERR_FILE_NOT_FOUND,
	&"already_exists": ERR_ALREADY_EXISTS,
	&"in_use": ERR_ALREADY_IN_USE,
	&"damaged": ERR_FILE_CORRUPT,
	&"io": ERR_FILE_CANT_WRITE,
	&"queue_full": ERR_BUSY,
	&"newer_format": ERR_FILE_UNRECOGNIZED,
	&"other_game": ERR_FILE_UNRECOGNIZED,
	&"newer_game": ERR_FILE_UNRECOGNIZED,
	&"rename_conflict": ERR_DUPLICATE_SYMBOL,
	&"migrator_failed": ERR_SCRIPT_FAILED,
	&"diverged": ERR_CANT_RESOLVE,
	&"too_large": ERR_PARAMETER_RANGE_ERROR,
	&"cancelled": ERR_SKIP,
	&"closed": ERR_UNCONFIGURED,
	&"displaced": ERR_FILE_BAD_PATH,
	&"out_of_memory": ERR_OUT_OF_MEMORY,
}

# Loading it starts the storing of saves in a browser.
const _Page := preload("internal/page.gd")

const _STORE_FILE := 2
const _MOST_WARNINGS := 1000

var _handle: WaymarkNative
var _error_code: StringName
var _error_message: String
var _missing: Dictionary
var _unmet: Variant
# Takes a message, and whether it is an error.
var _on_warning: Callable = WaymarkObject._log
var _warned: Dictionary[String, bool]


## The last failure, or [constant OK] if there has been none.
func get_error() -> Error:
	return _error_of(_error_code)


## Waymark's name for the last failure, such as [code]&"in_use"[/code].
func get_error_code() -> StringName:
	return _error_code


## The cause of the last failure, in English.
func get_error_message() -> String:
	return _error_message


static func _error_of(code: StringName) -> Error:
	return OK if code.is_empty() or code == &"ok" else _ERRORS.get(code, FAILED)


static func _name_of(code: int) -> StringName:
	return WaymarkNative.invoke("code_name", [code])[1]


static func _code_of(name: StringName) -> int:
	return range(1, _ERRORS.size()).map(_name_of).find(name) + 1


static func _log(message: String, is_error: bool) -> void:
	if is_error:
		push_error("Waymark: ", message)
	else:
		push_warning("Waymark: ", message)


# Each message is told once, since a mistake in _process comes again with every frame.
func _warn(message: String, is_error := false) -> void:
	if not _warned.has(message) and _warned.size() < _MOST_WARNINGS:
		_warned[message] = true
		_on_warning.call(message, is_error)


func _fail(code: StringName, message: String) -> Error:
	_error_code = code
	_error_message = message
	_missing = {}
	_unmet = null
	return get_error()


# Takes a code that the C API has just given to this thread.
func _check(code: int) -> Error:
	if code == 0:
		return OK
	_fail(_name_of(code), WaymarkNative.invoke("error_message", [])[1])
	_missing = WaymarkNative.invoke("error_missing", [])[1]
	_unmet = WaymarkNative.unmet()
	return get_error()


func _run(function: String, arguments: Array) -> Error:
	return _check(WaymarkNative.invoke(function, arguments)[0])


func _call(function: String, arguments: Array, on_failure: Variant = null) -> Variant:
	var outcome := WaymarkNative.invoke(function, arguments)
	return outcome[1] if _check(outcome[0]) == OK else on_failure


func _require_open() -> Error:
	return OK if _handle != null else _fail(&"closed", "no save is open")


# These two pass the handle first.
func _tell(function: String, arguments: Array = []) -> Error:
	return _run(function, [_handle] + arguments) if _require_open() == OK else get_error()


func _ask(function: String, arguments: Array = [], on_failure: Variant = null) -> Variant:
	if _require_open() != OK:
		return on_failure
	return _call(function, [_handle] + arguments, on_failure)


func _write_text(path: String, text: String) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	return OK if file != null and file.store_string(text) else _fail(&"io", path + " cannot be written")


static func _dictionaries(list: Array) -> Array[Dictionary]:
	return Array(list, TYPE_DICTIONARY, &"", null)
