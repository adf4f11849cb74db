extends VBoxContainer
## The load menu, and which version of the game to play.

signal chosen(slot_name: String, version: String)

const Row := preload("slot_row.gd")
const ROW := preload("slot_row.tscn")

var slots := WaymarkSlots.new()

@onready var _list: Container = %Slots
@onready var _undo: Button = %Undo
@onready var _problem: Label = %Problem


func _ready() -> void:
	(%NewGame as Button).pressed.connect(func() -> void: _play(_get_free_name()))
	_undo.pressed.connect(_undo_deletion)
	refresh()


## [param error] is what the last change to the slots came to.
func refresh(error := OK) -> void:
	_problem.text = slots.get_error_message() if error != OK else ""
	_problem.visible = error != OK
	for row: Row in _list.get_children():
		row.hide()
		row.queue_free()
	for slot in slots.list():
		var row: Row = ROW.instantiate()
		_list.add_child(row)
		row.show_slot(slot, slots.get_picture(slot))
		row.played.connect(_play.bind(slot.name))
		row.named.connect(func(new_name: String) -> void: refresh(slots.rename(slot.name, new_name)))
		row.deleted.connect(func() -> void: refresh(slots.remove(slot.name)))
	var deleted := slots.list_deleted()
	_undo.visible = not deleted.is_empty()
	_undo.text = "Undo deleting “%s”" % deleted[0].name if deleted else ""


func _play(slot_name: String) -> void:
	chosen.emit(slot_name, "1.1" if (%Update as CheckButton).button_pressed else "1.0")


## A new game may have taken its name meanwhile.
func _undo_deletion() -> void:
	var id: String = slots.list_deleted()[0].id
	var error := slots.restore(id)
	refresh(slots.restore(id, _get_free_name()) if error == ERR_ALREADY_EXISTS else error)


func _get_free_name() -> String:
	var taken := slots.list().map(func(slot: Dictionary) -> String: return slot.name)
	var number := 1
	while "Hollow %d" % number in taken:
		number += 1
	return "Hollow %d" % number
