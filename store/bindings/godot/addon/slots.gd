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

## The longer side of a stored picture, in pixels.
const PICTURE_SIZE := 480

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
	var slots := _list("slots_list")
	for slot in slots:
		slot.path = folder.path_join(slot.name)
	return slots


## What is in the bin, the last deleted first. Each is like an entry of [method list], with an
## [code]id[/code] and [code]deleted_at[/code] in place of a path.
func list_deleted() -> Array[Dictionary]:
	return _list("slots_deleted")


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


## The slot must not be open. It never replaces a save.
func rename(from: String, to: String) -> Error:
	return _change("slot_rename", [from, to])


## Moves a slot that is not open to the bin.
func remove(name: String) -> Error:
	return _change("slot_remove", [name])


## Leaves nothing that could bring the slot back. It also takes the id of a slot in the bin.
func remove_forever(name: String) -> Error:
	return _change("slot_remove_forever", [name])


## Takes a slot out of the bin: by its id, or the last deleted of a name.
func restore(id_or_name: String, new_name := "") -> Error:
	return _change("slot_restore", [id_or_name, new_name])


func empty_bin() -> Error:
	return _change("slots_empty_bin", [])


## Keeps a picture beside a slot, which may be open. One that is larger than
## [constant PICTURE_SIZE] is scaled down. [code]null[/code] removes it.
## [codeblock]
## slots.set_picture("main", get_viewport().get_texture().get_image())
## [/codeblock]
func set_picture(name: String, image: Image) -> Error:
	var bytes := PackedByteArray()
	if image != null and not image.is_empty():
		var small: Image = image.duplicate()
		small.decompress()
		var scale := minf(1.0, float(PICTURE_SIZE) / maxi(small.get_width(), small.get_height()))
		var size := Vector2i(small.get_size() * scale).maxi(1)
		small.resize(size.x, size.y, Image.INTERPOLATE_TRILINEAR)
		small.clear_mipmaps()
		small.convert(Image.FORMAT_RGBA8)
		bytes = small.save_png_to_buffer()
	return _change("slot_set_picture", [name, bytes, bytes.size()])


## The picture of an entry of [method list] or [method list_deleted], or [code]null[/code].
func get_picture(slot: Dictionary) -> Texture2D:
	var image := Image.new()
	if not slot.picture or image.load_png_from_buffer(FileAccess.get_file_as_bytes(slot.picture)) != OK:
		return null
	return ImageTexture.create_from_image(image)


func _list(function: String) -> Array[Dictionary]:
	var slots := _dictionaries(_call(function, [_Paths.to_system(folder)], []))
	for slot in slots:
		if slot.has("problem"):
			slot.problem.code = _name_of(slot.problem.code)
	return slots


func _change(function: String, arguments: Array) -> Error:
	var writable := _Paths.for_writing(folder, self)
	return _run(function, [writable] + arguments) if writable else get_error()
