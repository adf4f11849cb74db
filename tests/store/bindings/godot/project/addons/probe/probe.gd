@tool
extends EditorPlugin
# With "-- probe", uses the dock as a developer would, and then closes the editor.

const Dock := preload("res://addons/waymark/editor/dock.gd")
const DockPanel := preload("res://addons/waymark/editor/panel.gd")
const Suite := preload("res://suite.gd")


func _ready() -> void:
	if "probe" not in OS.get_cmdline_user_args():
		return
	var suite := Suite.new()
	add_child(suite)
	await suite.until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning() and Engine.get_process_frames() > 10)
	await _use_dock(suite)
	await _use_inspector(suite)
	await _read_help(suite)
	print("probed")
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _use_dock(suite: Suite) -> void:
	var base := EditorInterface.get_base_control()
	var dock: Dock = base.find_children("Waymark", "VSplitContainer", true, false)[0]
	dock.rules.refresh()
	dock.saves.refresh()
	_choose(dock.rules, "res://data/mistaken.toml")
	await suite.until(func() -> bool: return "Checking" not in dock.rules.report.get_parsed_text())
	suite.says(dock.rules.report.get_parsed_text(), 'Line 3: goal "rich" is skipped: unknown currency "glod"')
	suite.same(dock.rules.chooser.item_count, 3)
	_choose(dock.saves, "user://reloading.waymark")
	var rows := {}
	var row := dock.saves.tree.get_root()
	while row != null:
		rows[row.get_text(0)] = row
		row = row.get_next_in_tree()
	suite.same((rows["gems"] as TreeItem).get_text(1), "6")
	(rows["Open the press"] as TreeItem).select(0)
	suite.says(dock.saves.report.get_parsed_text(), "0 of 50")
	_use_tools(suite, dock)


func _use_tools(suite: Suite, dock: Dock) -> void:
	var tools := dock.saves.tools
	suite.same(WaymarkSlots.new("user://").copy("reloading.waymark", "copy.waymark"), OK)
	dock.saves.refresh()
	_choose(dock.saves, "user://copy.waymark")
	dock.saves.explain("currency:gold")
	tools.amount.text = "60"
	tools.grant()
	dock.saves.explain("generator:press")
	tools.grant()
	suite.says(dock.saves.report.get_parsed_text(), "Granted press")
	suite.check(WaymarkFile.new("user://copy.waymark").get_summary().chapters_completed == 1)
	tools.get_rules = func() -> Dictionary:
		return {"game": {"id": "orchard", "version": "2"}, "currency": [{"id": "gold"}], "goal": [{"id": "thrift", "requires": [{"currency": "gold", "amount": 55}]}]}
	tools.preview()
	suite.says(dock.saves.report.get_parsed_text(), "thrift")
	var pages := []
	tools.show_page = pages.append
	tools.replay()
	suite.says(FileAccess.get_file_as_string(pages[0]), "<html")
	tools._ask_to_delete()
	tools.confirmation.get_ok_button().pressed.emit()
	suite.check(not FileAccess.file_exists("user://copy.waymark"))


func _use_inspector(suite: Suite) -> void:
	var rules: WaymarkRules = load("res://data/rules.tres")
	EditorInterface.edit_resource(rules.goals[0])
	await suite.frames()
	var goal := rules.goals[0]
	suite.same(_hint_of(goal.requirements[0], "id"), "gold,gems")
	suite.says(_hint_of(goal, "unlocks_generators"), ":press")
	suite.same([goal.requirements[0].resource_name, goal.requirements[1].resource_name], ["gold ≥ 1.5e400", "not flag cheated"])

	EditorInterface.open_scene_from_path("res://things/creature.tscn")
	await suite.frames()
	var saver: WaymarkSaver = EditorInterface.get_edited_scene_root().get_node("Saver")
	EditorInterface.edit_node(saver)
	await suite.frames()
	var ticks := {}
	for row: EditorProperty in EditorInterface.get_inspector().find_children("", "EditorProperty", true, false):
		ticks[row.get_edited_property()] = row
	suite.same([saver.get("keep/health"), saver.get("keep/rotation"), ticks.has(&"keep/health")], [true, false, true])
	for is_ticked: bool in [true, false]:
		(ticks[&"keep/rotation"] as EditorProperty).emit_changed(&"keep/rotation", is_ticked)
		suite.same("rotation" in saver.properties, is_ticked)
	EditorInterface.save_scene_as("res://things/creature.tscn", false)


# The runner has deleted the editor's cache of the help.
func _read_help(suite: Suite) -> void:
	for type: String in ["WaymarkActions", "WaymarkAmount"]:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await suite.until(func() -> bool: return "Method Descriptions" in _help_of(type))
		suite.check("no description for this method" not in _help_of(type), type)


func _help_of(type: String) -> String:
	for label: RichTextLabel in EditorInterface.get_script_editor().find_children("", "RichTextLabel", true, false):
		if type in label.get_parsed_text().get_slice("\n", 0):
			return label.get_parsed_text()
	return ""


func _hint_of(resource: Resource, field: String) -> String:
	return resource.get_property_list().filter(func(property: Dictionary) -> bool: return property.name == field)[0].hint_string


func _choose(panel: DockPanel, path: String) -> void:
	for index in panel.chooser.item_count:
		if panel.chooser.get_item_metadata(index) == path:
			panel.chooser.select(index)
			panel.chooser.item_selected.emit(index)
