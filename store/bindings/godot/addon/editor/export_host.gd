@tool
extends EditorPlugin
# The extension starts this by itself, so it needs no enabling.

var _plugin: EditorExportPlugin = preload("export_plugin.gd").new()


func _enter_tree() -> void:
	add_export_plugin(_plugin)


func _exit_tree() -> void:
	remove_export_plugin(_plugin)


# After finding any new extension, `godot --headless --import` crashes if it quits while its help is
# still loading (godotengine/godot#111048). The inspector waits for the help.
func _process(_delta: float) -> void:
	if DisplayServer.get_name() != "headless" or Engine.get_process_frames() > 4:
		set_process(false)
	elif EditorInterface.get_inspector().get_edited_object() == null:
		var anything := Curve.new()
		EditorInterface.get_inspector().edit(anything)
		EditorInterface.get_inspector().edit(null)
