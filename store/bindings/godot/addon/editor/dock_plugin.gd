@tool
extends EditorPlugin

const Dock := preload("dock.gd")

var _dock: Dock


func _enter_tree() -> void:
	_dock = Dock.new()
	add_control_to_dock(DOCK_SLOT_RIGHT_UR, _dock)
	resource_saved.connect(_dock.refresh.unbind(1))


func _exit_tree() -> void:
	remove_control_from_docks(_dock)
	_dock.free()
