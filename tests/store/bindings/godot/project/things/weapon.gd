class_name TestWeapon
extends TestItem

@export var damage: int
