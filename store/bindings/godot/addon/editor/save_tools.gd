@tool
extends HFlowContainer
# What the dock can do with the chosen save.

signal changed
signal answered(text: String, color: StringName)

const DockPanel := preload("panel.gd")
const REPLAY_PAGE := "user://.waymark-replay.html"
const REASON := "granted in the editor"

var get_rules: Callable
var amount := LineEdit.new()
var confirmation := ConfirmationDialog.new()
# Takes the path of the replay page.
var show_page := func(page: String) -> void: OS.shell_open(page)

var _path: String
var _kind: String
var _id: String
var _grant := DockPanel.make_button("Grant", "Give the player the chosen currency, generator, flag, knowledge or item", grant)


func _init() -> void:
	amount.text = "1"
	amount.tooltip_text = "How much to grant, such as 130 or 1.5e400"
	confirmation.ok_button_text = "Delete"
	confirmation.get_label().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	confirmation.confirmed.connect(_delete)
	for child: Node in [
		amount, _grant, confirmation,
		DockPanel.make_button("Preview update", "Say what opening it with the rules above would change", preview),
		DockPanel.make_button("Replay", "Open its whole history in the browser", replay),
		DockPanel.make_button("Delete", "Delete this save", _ask_to_delete),
	]:
		add_child(child)


# `subject` is "kind:id", or anything else for none.
func choose(path: String, subject: String) -> void:
	_path = path
	_kind = subject.get_slice(":", 0)
	_id = subject.substr(_kind.length() + 1)
	visible = not path.is_empty()
	_grant.disabled = _get_grant().is_empty()


func grant() -> void:
	var save := WaymarkSave.new()
	var is_done := save.open(_path) == OK and save.perform(_get_grant().merged({"why": REASON})) == OK and save.close() == OK
	var failure := "Stop the game first. " if save.get_error() == ERR_ALREADY_IN_USE else ""
	failure += save.get_error_message()
	save.free()
	_conclude(is_done, "Granted %s." % _id, failure)


func preview() -> void:
	var file := WaymarkFile.new(_path)
	var report := file.preview_migration(get_rules.call())
	var lines := "\n".join(report.get("description", [])) if report.get("changed") else "These rules would change nothing."
	answered.emit(lines if report else file.get_error_message(), &"font_color" if report else &"error_color")


func replay() -> void:
	var history := WaymarkHistory.new()
	if history.open(_path) == OK and history.write_replay(REPLAY_PAGE):
		show_page.call(ProjectSettings.globalize_path(REPLAY_PAGE))
	else:
		answered.emit(history.get_error_message(), &"error_color")


func _get_grant() -> Dictionary:
	match _kind:
		"currency":
			return {"do": "earn", "currency": _id, "amount": amount.text}
		"generator":
			return {"do": "group", "actions": [
				{"do": "generator", "generator": _id, "unlocked": true, "available": true},
				{"do": "buy", "generator": _id, "count": amount.text},
			]}
		"flag":
			return {"do": "flag", "flag": _id}
		"knowledge":
			return {"do": "learn", "knowledge": _id}
		"item":
			return {"do": "give", "item": _id, "count": amount.text}
	return {}


func _ask_to_delete() -> void:
	confirmation.dialog_text = "Delete %s and its whole history?" % _path
	confirmation.set_meta(&"path", _path)
	confirmation.popup_centered()


# The dock may have chosen another save since it asked.
func _delete() -> void:
	var path: String = confirmation.get_meta(&"path")
	var slots := WaymarkSlots.new(path.get_base_dir())
	_conclude(slots.remove(path.get_file()) == OK, "Deleted %s." % path, slots.get_error_message())


func _conclude(is_done: bool, success: String, failure: String) -> void:
	changed.emit()
	answered.emit(success if is_done else failure, &"success_color" if is_done else &"error_color")
