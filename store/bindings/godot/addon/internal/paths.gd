@tool
extends RefCounted
# Godot's paths as the operating system's.

const UNPACKED := "user://.waymark-unpacked"


# As in FileAccess, a relative path starts at res://.
static func resolve(path: String) -> String:
	if path.begins_with(":memory:"):
		return path
	if path.begins_with("uid://") and ResourceUID.has_id(ResourceUID.text_to_id(path)):
		return ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	return "res://" + path if path.is_relative_path() and not path.is_empty() else path


static func is_packed(path: String) -> bool:
	return OS.has_feature("template") and resolve(path).begins_with("res://")


static func to_system(path: String) -> String:
	return ProjectSettings.globalize_path(resolve(path))


# A file in an exported game's pack is copied out.
static func for_reading(path: String) -> String:
	if not is_packed(path) or not FileAccess.file_exists(resolve(path)):
		return to_system(path)
	var copy := UNPACKED.path_join(path.md5_text()).path_join(path.get_file())
	DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
	var file := FileAccess.open(copy, FileAccess.WRITE)
	if file != null:
		file.store_buffer(FileAccess.get_file_as_bytes(resolve(path)))
	return to_system(copy)


# An empty result is a failure, told to `caller`.
static func for_writing(path: String, caller: WaymarkObject) -> String:
	if path.is_empty():
		caller._fail(&"invalid_input", "the path is empty")
		return ""
	if is_packed(path):
		caller._fail(&"io", "%s: an exported game cannot write to res://; use user://" % path)
		return ""
	return to_system(path)
