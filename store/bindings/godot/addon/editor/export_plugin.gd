@tool
extends EditorExportPlugin
# Adds rules files and old saves' maps to every export, except those that the preset excludes.

const ProjectFiles := preload("project_files.gd")

var _added := PackedStringArray()


func _get_name() -> String:
	return "Waymark"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	for path: String in ProjectFiles.new().find_rules(["toml", "json"]) + ProjectFiles.find_maps():
		if path not in _added and not _is_excluded(path):
			_added.append(path)
			add_file(path, FileAccess.get_file_as_bytes(path), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _added or path.begins_with("res://addons/waymark/editor/"):
		skip()


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	return false
