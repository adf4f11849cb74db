@tool
class_name WaymarkStat
extends WaymarkEntry
## A number that the game reports and cannot spend, such as kills or a record.

## How each note joins those before it.
@export_enum("sum", "max", "min", "last") var combine := "sum"
## Whether a rewind takes it back too.
@export var rewinds := true
## Whether it belongs to the player, in every slot. Nothing then takes it back.
@export var shared := false


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	entry.combine = combine
	if shared:
		entry.shared = true
	if not rewinds:
		entry.rewind = false
	return entry


func _get_section() -> String:
	return "stat"
