@tool
class_name WaymarkMigration
extends WaymarkObject
## What a migrator sees: a step of the game's own, which runs once for each save.
##
## A migrator returns [code]true[/code] when it is done. Anything else, a script error included,
## fails the opening and leaves the save as it was. It acts only through this object. A rewind to
## before it ran makes it run again.
## [codeblock]
## func apologize(migration: WaymarkMigration) -> bool:
##     if not migration.is_new_save:
##         migration.add({"do": "earn", "currency": "gold", "amount": 100})
##     return true
##
## save.open(path, rules, {"migrators": {"apology": apologize}})
## [/codeblock]

## Under the new rules, after the migrators before this one.
var state: WaymarkState
## The game's version that the save had before this opening.
var previous_version: String
## Whether the save is being made, or imported from an old save.
var is_new_save: bool
## What [method for_each_event] leaves out, since the save has lost it: the [code]first[/code] and
## [code]last[/code] event of each stretch. Usually empty.
var gaps: Array[Dictionary]

# The bytes of the values that it has set so far.
var _pending := {}


## Adds an action, as for [method WaymarkActions.perform], to those that are performed afterwards.
func add(action: Dictionary) -> Error:
	var read := WaymarkNative.to_line(action, _encode)
	if _check(read[0]) != OK:
		fail(get_error_message())
		return get_error()
	return _tell("migrator_add", [read[1]])


## Visits all that led to [member state], with today's ids. See [method WaymarkHistory.for_each_event].
func for_each_event(visit: Callable) -> Error:
	return _tell("migrator_events", [visit])


## Fails the opening with a message.
func fail(message: String) -> void:
	_tell("migrator_fail", [message])
	_handle = null


func _encode(key: String, value: Variant, path: String, _of_group: Variant) -> Variant:
	return state._encode(key, value, path, _pending)


static func _run_migrator(context: WaymarkNative, facts: Dictionary, migrator: Callable) -> void:
	var migration := WaymarkMigration.new()
	migration._handle = context
	migration.state = WaymarkState._of(facts.state)
	migration.previous_version = facts.previous_version
	migration.is_new_save = facts.is_new_save
	migration.gaps = _dictionaries(facts.gaps)
	# Unlike `call`, `callv` comes back here if the migrator cannot be called.
	if not is_same(migrator.callv([migration]), true):
		migration.fail("it did not return true")
	migration._handle = null
