extends Resource
# No save may make one.


func _init() -> void:
	push_error("a save ran a script that the game never named")
