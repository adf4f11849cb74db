@tool
class_name WaymarkEntry
extends Resource
## What every entry of [WaymarkRules] has.

const _Ids := preload("../internal/ids.gd")

## What the game and its saves call this. To change it after release, add the old one to [member was].
@export var id: StringName:
	set(value):
		id = value
		resource_name = value
## What players see. Empty means the id.
@export var display_name: String
## Every id that it has had before.
@export var was: Array[StringName]
## The game's own. See [method WaymarkState.get_data].
@export var data: Dictionary


func _init() -> void:
	_Ids.enrol(self)


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	return _filled({"name": display_name, "was": was, "data": data}).merged({"id": id})


# Its section in a rules file.
func _get_section() -> String:
	return "entry"


func _get_ids(section: String) -> Array:
	return [id] if section == _get_section() else []


# Without what is empty, zero or false.
static func _filled(table: Dictionary) -> Dictionary:
	var filled := {}
	for key: String in table:
		if table[key]:
			filled[key] = table[key]
	return filled
