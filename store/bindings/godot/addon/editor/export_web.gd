@tool
extends EditorExportPlugin
# Gives a web export what the addon needs there: support for extensions, the page's script and the planner.

const PERSIST := "waymark/ask_for_persistent_storage"
const SCRIPT := "res://addons/waymark/bin/waymark_page.js"
const PLANNER := "res://addons/waymark/bin/waymark_planner.js"

var _page := ""
var _has_addon := false


func _get_name() -> String:
	return "Addon Waymark on the web"


func _supports_platform(platform: EditorExportPlatform) -> bool:
	return platform.get_os_name() == "Web"


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	return [{"option": {"name": PERSIST, "type": TYPE_BOOL}, "default_value": true}]


func _get_export_options_overrides(_platform: EditorExportPlatform) -> Dictionary:
	return {"variant/extensions_support": true}


func _export_begin(features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	_page = path if "web" in features and path.get_extension() not in ["pck", "zip"] else ""
	_has_addon = false


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	_has_addon = _has_addon or path == "res://addons/waymark/waymark.gdextension"


# The engine's own script is the one file that every HTML shell loads. It is not there if the export has failed.
func _export_end() -> void:
	var engine := _page.get_basename() + ".js"
	if _page.is_empty() or not _has_addon or not FileAccess.file_exists(engine):
		return
	var source := FileAccess.get_file_as_string(engine)
	if "WaymarkScript" in source:
		return
	var settings := JSON.stringify({"game": _name_of_user_folder(), "persist": get_option(PERSIST) != false})
	_write(engine, "%s\n%s\nWaymarkScript.start(%s);\n" % [source, FileAccess.get_file_as_string(SCRIPT), settings])
	_write(_page.get_base_dir().path_join(PLANNER.get_file()), FileAccess.get_file_as_string(PLANNER))
	var worker := _page.get_basename() + ".service.worker.js"
	if get_export_preset().get("progressive_web_app/enabled") and FileAccess.file_exists(worker):
		const LIST := "CACHEABLE_FILES = ["
		_write(worker, FileAccess.get_file_as_string(worker).replace(LIST, '%s"%s",' % [LIST, PLANNER.get_file()]))


func _name_of_user_folder() -> String:
	var preset := get_export_preset()
	# Godot 4.4 cannot say what a setting is under a preset's features.
	var setting := Callable(preset, &"get_project_setting") if preset.has_method(&"get_project_setting") else ProjectSettings.get_setting
	var custom: String = setting.call("application/config/custom_user_dir_name")
	return custom if custom and setting.call("application/config/use_custom_user_dir") else setting.call("application/config/name")


func _write(path: String, text: String) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Waymark", path + " cannot be written.")
