extends Control
## Moves between the slot menu and the game.

const FLOWER := preload("flower.tscn")
const News := preload("news.gd")
const PlayScreen := preload("play_screen.gd")
const Scenery := preload("scenery.gd")
const SlotMenu := preload("slot_menu.gd")

@onready var hollow: Hollow = $Hollow
@onready var _scenery: Scenery = $Scenery
@onready var _menu: SlotMenu = $SlotMenu
@onready var _screen: PlayScreen = $PlayScreen
@onready var _message: Control = $Message


func _ready() -> void:
	_menu.chosen.connect(play)
	_screen.left.connect(_leave)
	(%Plant as Button).pressed.connect(_plant)
	(%Continue as Button).pressed.connect(_message.hide)


func _process(_delta: float) -> void:
	_scenery.fireflies = 30.0 + 35.0 * hollow.get_income().add(1).log10().to_float()


func play(path: String, version: String) -> void:
	if hollow.start(path, version) != OK:
		var is_newer := hollow.save.get_error_code() == &"newer_game"
		_tell("This save cannot be opened", "It is from a later version." if is_newer else hollow.save.get_error_message())
		return
	_menu.hide()
	_screen.show_game(hollow)
	var news := News.lines(hollow)
	if news:
		_tell("Welcome back", "\n".join(news))


## The garden's WaymarkSaver does the rest.
func _plant() -> void:
	var flower: Node2D = FLOWER.instantiate()
	flower.position = Vector2(randf_range(0.02, 0.55), randf_range(0.84, 0.99)) * size
	flower.modulate = Color.from_hsv(randf(), 0.35, 1.0)
	$Garden.add_child(flower, true)


func _leave() -> void:
	if hollow.save.close() != OK:
		_tell("The game could not be saved", hollow.save.get_error_message())
		return
	_screen.hide()
	_menu.refresh()
	_menu.show()


func _tell(title: String, text: String) -> void:
	(%MessageTitle as Label).text = title
	(%MessageText as Label).text = text
	_message.show()
	(%Continue as Button).grab_focus()
