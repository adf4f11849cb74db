@tool
class_name WaymarkReset
extends WaymarkEntry
## A prestige: what [method WaymarkActions.reset] clears.
##
## In each list, an id that ends in [code]*[/code] stands for all that start so.

# The section of each list's ids.
const _LISTS := {
	"currencies": "currency", "generators": "generator", "goals": "goal", "flags": "flag", "knowledge": "knowledge",
	"stats": "stat", "values": "", "recipes": "recipe", "includes": "reset",
}

## It is refused until these hold.
@export var requirements: Array[WaymarkRequirement]
## Their balances go back to the start.
@export var currencies: Array[StringName]
## None of these is owned afterwards.
@export var generators: Array[StringName]
## They reopen.
@export var goals: Array[StringName]
## They are cleared.
@export var flags: Array[StringName]
## It is forgotten.
@export var knowledge: Array[StringName]
## They are cleared.
@export var stats: Array[StringName]
## They are removed. [code]scene:*[/code] is all that [WaymarkSaver]s keep.
@export var values: Array[StringName]
## Those that work once can be used again.
@export var recipes: Array[StringName]
## Whether the place, the visits and every item go back to how a new game has them.
@export var world := false
## Other resets, whose lists it clears too.
@export var includes: Array[StringName]


func _validate_property(property: Dictionary) -> void:
	_Ids.suggest(property, _LISTS.get(property.name, ""))


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	entry.merge(_filled({"requires": WaymarkRequirement._list(requirements), "world": world}))
	for list: String in _LISTS:
		entry.merge(_filled({list: get(list)}))
	return entry


func _get_section() -> String:
	return "reset"
