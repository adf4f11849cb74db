extends Node2D

var health: float
var loot: Array[StringName]
var weapon: TestItem
var has_shield := false:
	set(value):
		has_shield = value
		if value and not has_node("Shield"):
			var shield := Node2D.new()
			var saver := WaymarkSaver.new()
			shield.name = "Shield"
			saver.properties = ["rotation"]
			shield.add_child(saver)
			add_child(shield)


func _ready() -> void:
	health = 10.0
