@tool
extends EditorPlugin
# The extension starts this by itself, so it needs no enabling.

var _plugins: Array[EditorExportPlugin] = [
	preload("export_plugin.gd").new(), preload("export_libraries.gd").new(), preload("export_web.gd").new()
]
var _files := preload("project_files.gd").new()
@warning_ignore("unused_private_class_variable") # It keeps them loaded.
var _rules: Array
var _frames := 0


func _enter_tree() -> void:
	for plugin in _plugins:
		add_export_plugin(plugin)


func _exit_tree() -> void:
	for plugin in _plugins:
		remove_export_plugin(plugin)


# So that the inspector can offer the ids of all the project's entries.
func _handles(object: Object) -> bool:
	if object.has_method(&"_get_ids") or object.has_method(&"_get_quantity"):
		_rules = _files.find_rules(["tres"]).map(func(path: String) -> Resource: return load(path))
	return false


# The inspector waits until the editor has its help, which two things need. A Godot that has just built its cache of
# the help drops the extension's pages. And after finding any new extension, `godot --headless --import` crashes if it
# quits while the help is still loading (godotengine/godot#111048).
# With a window it stops early: waiting races with the threads that read the scripts' help after the first scan.
func _process(_delta: float) -> void:
	_frames += 1
	set_process(_frames < (5 if DisplayServer.get_name() == "headless" else 2))
	_wait_for_help()
	if _frames == 2:
		WaymarkNative.load_help()


func _wait_for_help() -> void:
	if EditorInterface.get_inspector().get_edited_object() == null:
		var anything := Curve.new()
		EditorInterface.get_inspector().edit(anything)
		EditorInterface.get_inspector().edit(null)
