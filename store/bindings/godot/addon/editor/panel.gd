@tool
extends VBoxContainer
# A titled part of the dock, with a chooser of files and a button that reads them again.

var chooser := OptionButton.new()


func _init(title: String, tooltip: String) -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	var label := Label.new()
	label.text = title
	label.theme_type_variation = &"HeaderSmall"
	chooser.size_flags_horizontal = SIZE_EXPAND_FILL
	chooser.fit_to_longest_item = false
	chooser.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	chooser.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	chooser.item_selected.connect(show_chosen.unbind(1))
	var button := Button.new()
	button.icon = EditorInterface.get_editor_theme().get_icon(&"Reload", &"EditorIcons")
	button.tooltip_text = tooltip
	button.flat = true
	button.pressed.connect(refresh)
	var row := HBoxContainer.new()
	for control: Control in [label, chooser, button]:
		row.add_child(control)
	add_child(row)


func refresh() -> void:
	pass


func show_chosen() -> void:
	pass


func get_chosen() -> String:
	return chooser.get_selected_metadata() if chooser.selected >= 0 else ""


# Takes a label for each path, and keeps the choice.
func offer(labels: Dictionary[String, String]) -> void:
	var chosen := get_chosen()
	chooser.clear()
	for path in labels:
		chooser.add_item(labels[path])
		chooser.set_item_metadata(chooser.item_count - 1, path)
		if path == chosen:
			chooser.select(chooser.item_count - 1)
	chooser.disabled = labels.is_empty()
	show_chosen()


static func make_button(text: String, tooltip: String, pressed: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tooltip
	button.pressed.connect(pressed)
	return button


static func make_report() -> RichTextLabel:
	var report := RichTextLabel.new()
	report.size_flags_vertical = SIZE_EXPAND_FILL
	report.custom_minimum_size.y = 60 * EditorInterface.get_editor_scale()
	report.selection_enabled = true
	report.context_menu_enabled = true
	return report


# `color` names one of the editor's. The text is never read as markup.
static func say(report: RichTextLabel, text: String, color := &"font_color") -> void:
	report.push_color(EditorInterface.get_editor_theme().get_color(color, &"Editor"))
	report.add_text(text + "\n")
	report.pop()
