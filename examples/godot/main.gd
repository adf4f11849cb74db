extends Control
## Moves between the menu and the game.

const Achievements := preload("achievements.gd")
const FLOWER := preload("flower.tscn")
const News := preload("news.gd")
const PlayScreen := preload("play_screen.gd")
const SaveCode := preload("save_code.gd")
const Scenery := preload("scenery.gd")
const Settings := preload("settings.gd")
const SlotMenu := preload("slot_menu.gd")

var profile := WaymarkSave.new()

var _slot_name: String

@onready var hollow: Hollow = $Hollow
@onready var _scenery: Scenery = $Scenery
@onready var _menu: Control = $Menu
@onready var _slot_menu: SlotMenu = %Play
@onready var _screen: PlayScreen = $PlayScreen
@onready var _message: Control = $Message


func _ready() -> void:
	add_child(profile)
	if profile.open_profile(_slot_menu.slots.folder, "res://rules-1.1.tres") == OK:
		(%Settings as Settings).edit(profile)
		(%Achievements as Achievements).show_profile(profile.state)
	else:
		_tell("Settings cannot be changed", profile.get_error_message())
	_slot_menu.chosen.connect(play)
	_screen.left.connect(_leave)
	(%Plant as Button).pressed.connect(_plant)
	var save_code: SaveCode = %SaveCode
	save_code.save = hollow.save
	save_code.told.connect(_tell)
	save_code.pasted.connect(_show_pasted)
	(%Continue as Button).pressed.connect(_message.hide)


func _process(_delta: float) -> void:
	_scenery.fireflies = Settings.get_swarm(profile) * (30.0 + 35.0 * hollow.get_income().add(1).log10().to_float())


func play(slot_name: String, version: String) -> void:
	_slot_name = slot_name
	if hollow.start(_slot_menu.slots.get_slot_path(slot_name), version) != OK:
		var is_newer := hollow.save.get_error_code() == &"newer_game"
		_tell("This save cannot be opened", "It is from a later version." if is_newer else hollow.save.get_error_message())
		return
	_menu.hide()
	_screen.has_toasts = Settings.has_toasts(profile)
	_screen.show_game(hollow)
	var news := News.lines(hollow)
	if news:
		_tell("Welcome back", "\n".join(news))


func _show_pasted() -> void:
	_screen.show_game(hollow)
	_tell("Pasted", "This slot now has the game that was on the clipboard.")


## The garden's WaymarkSaver does the rest.
func _plant() -> void:
	var flower: Node2D = FLOWER.instantiate()
	flower.position = Vector2(randf_range(0.02, 0.55), randf_range(0.84, 0.99)) * size
	flower.modulate = Color.from_hsv(randf(), 0.35, 1.0)
	$Garden.add_child(flower, true)
	hollow.save.note(&"flowers")


func _leave() -> void:
	if DisplayServer.get_name() != "headless":
		_slot_menu.slots.set_picture(_slot_name, get_viewport().get_texture().get_image())
	if hollow.save.close() != OK:
		_tell("The game could not be saved", hollow.save.get_error_message())
		return
	_screen.hide()
	_slot_menu.refresh()
	(%Achievements as Achievements).show_profile(profile.state)
	_menu.show()


func _tell(title: String, text: String) -> void:
	(%MessageTitle as Label).text = title
	(%MessageText as Label).text = text
	_message.show()
	(%Continue as Button).grab_focus()
