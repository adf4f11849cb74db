@tool
extends VSplitContainer

const RulesPanel := preload("rules_panel.gd")
const SavesPanel := preload("saves_panel.gd")

var rules := RulesPanel.new()
var saves := SavesPanel.new(rules.get_chosen)


func _init() -> void:
	name = "Waymark"
	custom_minimum_size.x = 300 * EditorInterface.get_editor_scale()
	add_child(rules)
	add_child(saves)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		EditorInterface.get_resource_filesystem().filesystem_changed.connect(refresh)
	if what in [NOTIFICATION_READY, NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_APPLICATION_FOCUS_IN]:
		refresh()


func refresh() -> void:
	var is_watched := is_visible_in_tree() and DisplayServer.get_name() != "headless"
	if is_watched and not EditorInterface.get_resource_filesystem().is_scanning():
		rules.refresh()
		saves.refresh()
