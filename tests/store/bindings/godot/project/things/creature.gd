extends Node2D

var health: float
var loot: Array[StringName]
var weapon: TestItem


func _ready() -> void:
	health = 10.0
