class_name TestBag
extends Resource

@export var items: Array[TestItem]
@export var held: TestItem
