class_name TestItem
extends Resource

@export var title: String
@export var weight := 1.0
@export var icon: Texture2D
