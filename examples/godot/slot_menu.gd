extends Control
## Three slots, and which version of the game to play.

signal chosen(path: String, version: String)

const NAMES: Array[String] = ["First hollow", "Second hollow", "Third hollow"]

var _slots := WaymarkSlots.new()

@onready var _list: Container = %Slots
@onready var _update: CheckButton = %Update


func _ready() -> void:
	refresh()


func refresh() -> void:
	for row in _list.get_children():
		row.queue_free()
	var saved := {}
	for slot in _slots.list():
		saved[slot.name] = slot
	for slot_name in NAMES:
		_add_row(slot_name, saved.get(slot_name, {}))


func _add_row(slot_name: String, slot: Dictionary) -> void:
	var play := Button.new()
	play.text = "%s\n%s" % [slot_name, _describe(slot)]
	play.alignment = HORIZONTAL_ALIGNMENT_LEFT
	play.size_flags_horizontal = SIZE_EXPAND_FILL
	play.pressed.connect(func() -> void:
		chosen.emit(_slots.get_slot_path(slot_name), "1.1" if _update.button_pressed else "1.0"))
	var delete := Button.new()
	delete.text = "Delete"
	delete.custom_minimum_size.x = 90
	delete.disabled = slot.is_empty()
	delete.pressed.connect(_delete.bind(slot_name, delete))
	var row := HBoxContainer.new()
	row.add_child(play)
	row.add_child(delete)
	_list.add_child(row)


func _delete(slot_name: String, button: Button) -> void:
	if button.text == "Delete":
		button.text = "Sure?"
	elif _slots.remove(slot_name) == OK:
		refresh()


static func _describe(slot: Dictionary) -> String:
	if not slot.has("summary"):
		return "New game" if slot.is_empty() else "Needs repair"
	var summary: Dictionary = slot.summary
	return "Version %s  ·  %d min  ·  %d of %d chapters" % [
		summary.game.version, summary.time / 60000.0, summary.chapters_completed, summary.chapters_total
	]
