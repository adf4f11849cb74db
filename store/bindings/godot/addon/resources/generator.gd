@tool
class_name WaymarkGenerator
extends WaymarkEntry
## Something that the player buys. Its price and income are the game's business.

## It can be bought while it is both unlocked and available. A goal that unlocks it makes it both.
@export var starts_unlocked := true
## See [member starts_unlocked].
@export var starts_available := true


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	entry.merge({"starts_unlocked": starts_unlocked, "starts_available": starts_available})
	return entry


func _get_section() -> String:
	return "generator"
