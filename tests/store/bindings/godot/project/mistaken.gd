extends SceneTree
# A game that connects nothing, and makes the same mistakes again and again.


func _initialize() -> void:
	var save := WaymarkSave.new()
	save.open(":memory:/mistaken", "res://data/mistaken.toml")
	for frame in 3:
		save.earn("gols", 1)
		save.balance("gol")
	save.free()
	quit()
