@tool
class_name WaymarkSlots
extends WaymarkObject
## The saves in one folder, by name.
##
## [codeblock]
## var slots := WaymarkSlots.new()
## for slot in slots.list():
##     print(slot.name)
## save.open(slots.get_slot_path("Second try"), rules)
## [/codeblock]

const _Inputs := preload("internal/inputs.gd")
const _Paths := preload("internal/paths.gd")

## It is made with the first save.
var folder: String


func _init(slots_folder := "user://saves") -> void:
	folder = slots_folder


## The last played comes first. Each has [code]name[/code] and [code]path[/code], and either a
## [code]summary[/code] (see [method WaymarkFile.get_summary]) or a [code]problem[/code] with its
## [code]code[/code] and [code]message[/code].
func list() -> Array[Dictionary]:
	var slots := _dictionaries(_call("slots_list", [_Paths.to_system(folder)], []))
	for slot in slots:
		slot.path = folder.path_join(slot.name)
		if slot.has("problem"):
			slot.problem.code = _name_of(slot.problem.code)
	return slots


## For [method WaymarkSave.open]. Empty if this cannot name a slot.
func get_slot_path(name: String) -> String:
	return folder.path_join(name) if _run("slot_path", [_Paths.to_system(folder), name]) == OK else ""


## Starts a new game. It never replaces a save.
func create(name: String, rules: Variant) -> Error:
	var loaded := _Inputs.rules(rules, self)
	return _change("slot_create", [name, loaded, _STORE_FILE]) if loaded != null else get_error()


## It never replaces a save.
func copy(from: String, to: String) -> Error:
	return _change("slot_copy", [from, to])


## Deletes a save that is not open.
func remove(name: String) -> Error:
	return _change("slot_remove", [name])


func _change(function: String, arguments: Array) -> Error:
	var writable := _Paths.for_writing(folder, self)
	return _run(function, [writable] + arguments) if writable else get_error()
