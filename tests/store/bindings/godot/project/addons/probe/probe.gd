@tool
extends EditorPlugin
# With "-- probe", uses the dock as a developer would, and then closes the editor.

const Dock := preload("res://addons/waymark/editor/dock.gd")
const DockPanel := preload("res://addons/waymark/editor/panel.gd")
const Suite := preload("res://suite.gd")


func _ready() -> void:
	if "probe" not in OS.get_cmdline_user_args():
		return
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var suite := Suite.new()
	add_child(suite)
	await suite.frames(10)
	await _use_dock(suite)
	EditorInterface.edit_resource(load("res://data/rules.tres"))
	await suite.frames()
	print("probed")
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _use_dock(suite: Suite) -> void:
	var base := EditorInterface.get_base_control()
	var dock: Dock = base.find_children("Waymark", "VSplitContainer", true, false)[0]
	dock.rules.refresh()
	dock.saves.refresh()
	_choose(dock.rules, "res://data/mistaken.toml")
	while "Checking" in dock.rules.report.get_parsed_text():
		await suite.frames(1)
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


func _choose(panel: DockPanel, path: String) -> void:
	for index in panel.chooser.item_count:
		if panel.chooser.get_item_metadata(index) == path:
			panel.chooser.select(index)
			panel.chooser.item_selected.emit(index)
