extends Node
# A game that reloads its scene five times, and quits in the middle of a search with its save open.


func _ready() -> void:
	var save := WaymarkSave.new()
	var guide := WaymarkGuide.new()
	add_child(save)
	add_child(guide)
	save.warned.connect(print)
	if save.open("user://reloading.waymark", "res://data/rules.toml") != OK:
		push_error(save.get_error_message())
		get_tree().quit(1)
	save.earn("gems", 1)
	if save.balance("gems").is_below(6):
		get_tree().reload_current_scene.call_deferred()
	else:
		get_tree().quit()
	await guide.check("res://data/rules.toml")
