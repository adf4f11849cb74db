@tool
class_name WaymarkFlag
extends WaymarkEntry
## Something that is set or not. An id that ends in [code]*[/code] declares a family.

## Whether a rewind takes it back too.
@export var rewinds := true
## Whether it belongs to the player, in every slot. Nothing then takes it back.
@export var shared := false


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	if shared:
		entry.shared = true
	if not rewinds:
		entry.rewind = false
	return entry


func _get_section() -> String:
	return "flag"
