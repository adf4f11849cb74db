extends Control
## Shows a [Hollow], and passes the player's clicks to it.

signal left

const Card := preload("card.gd")
const CARD := preload("card.tscn")

var has_toasts := true

var _hollow: Hollow
var _generators: Dictionary[StringName, Card]
var _fading: Tween
## Achievements from other slots are signalled too, and are no news.
var _had_at_opening: Array

@onready var _milestone: Card = %Milestone
@onready var _dawn: Card = %Dawn
@onready var _toast: Label = %Toast


func _ready() -> void:
	(%Leave as Button).pressed.connect(left.emit)
	(%Catch as Button).pressed.connect(func() -> void: _hollow.catch_firefly())
	_dawn.pressed.connect(func() -> void: _hollow.greet_dawn())


func _process(_delta: float) -> void:
	if not visible:
		return
	(%Glow as Label).text = _hollow.save.balance(&"glow").floor().display()
	(%Income as Label).text = "glow  ·  %s a second" % _hollow.get_income().display()
	(%Moonstones as Label).text = "%s moonstones" % _hollow.save.balance(&"moonstones").display()
	var names := _hollow.save.state.get_names(WaymarkState.Kind.GENERATOR)
	for id in _generators:
		_show_generator(id, names[id])
	_show_milestone()
	_show_dawn()


func show_game(hollow: Hollow) -> void:
	if _hollow == null:
		hollow.save.goal_completed.connect(_celebrate)
	_hollow = hollow
	_had_at_opening = hollow.save.get_state().goals.filter(func(id: String) -> bool: return id.begins_with("feat_"))
	for card: Card in _generators.values():
		card.free()
	_generators.clear()
	for id in hollow.save.state.get_names(WaymarkState.Kind.GENERATOR):
		_generators[id] = CARD.instantiate()
		_generators[id].pressed.connect(hollow.buy.bind(id))
		%Shop.add_child(_generators[id])
	show()


func _show_generator(id: StringName, title: String) -> void:
	var save := _hollow.save
	var card := _generators[id]
	if save.get_generator(id).unlocked:
		var price := _hollow.get_price(id)
		card.show_text("%s  × %d" % [title, save.get_owned(id)], "%s glow a second each" % _hollow.get_income_of(id).display())
		card.show_button("Buy for " + price.display_price(), save.balance(&"glow").is_at_least(price))
		card.show_needs([], save.state)
	else:
		var goal := save.state.get_unlocked_by(id)[0]
		card.show_text(title, "Locked. " + goal.name + ":")
		card.show_button("")
		card.show_needs(goal.requirements, save.state)


func _show_milestone() -> void:
	var state := _hollow.save.state
	var progress := state.get_progress(&"weave_net")
	_milestone.show_text(progress.name + (": done" if progress.completed else ""), progress.description)
	_milestone.show_button("")
	_milestone.show_needs([] if progress.completed else progress.requirements, state)


func _show_dawn() -> void:
	var requirements: Array = _hollow.get_dawn_progress().requirements
	var is_ready: bool = requirements[0].met
	_dawn.show_text("Greet the dawn", "Start again, for moonstones worth 10% each.")
	_dawn.show_button("+" + _hollow.get_dawn_reward().display() if is_ready else "", is_ready)
	_dawn.show_needs([] if is_ready else requirements, _hollow.save.state)


func _celebrate(goal: StringName) -> void:
	if not has_toasts or String(goal) in _had_at_opening:
		return
	_toast.text = _hollow.save.get_progress(goal).name + "!"
	_toast.modulate.a = 1.0
	if _fading != null:
		_fading.kill()
	_fading = create_tween()
	_fading.tween_property(_toast, "modulate:a", 0.0, 1.0).set_delay(2.5)
