@tool
class_name WaymarkReset
extends WaymarkEntry
## A prestige: what [method WaymarkActions.reset] clears.

## It is refused until these hold.
@export var requirements: Array[WaymarkRequirement]
## Their balances go back to the start.
@export var currencies: Array[StringName]
## None of these is owned afterwards.
@export var generators: Array[StringName]
## They reopen.
@export var goals: Array[StringName]
## They are cleared. An id may end in [code]*[/code].
@export var flags: Array[StringName]
## As for [member flags].
@export var stats: Array[StringName]
## As for [member flags].
@export var values: Array[StringName]
## Other resets, whose lists it clears too.
@export var includes: Array[StringName]


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	entry.merge(_filled({"requires": WaymarkRequirement._list(requirements)}))
	for list: String in ["currencies", "generators", "goals", "flags", "stats", "values", "includes"]:
		entry.merge(_filled({list: get(list)}))
	return entry


func _get_section() -> String:
	return "reset"
