extends Node2D
## A moonflower, which grows for a minute. Its WaymarkSaver keeps its place, colour and age.

const GROWN := 60.0

var age := 0.0


func _process(delta: float) -> void:
	age = minf(age + delta, GROWN)
	queue_redraw()


func _draw() -> void:
	var size := lerpf(0.4, 1.0, age / GROWN)
	var head := Vector2(0, -34) * size
	draw_line(Vector2.ZERO, head, Color(0.3, 0.55, 0.45), 2.0, true)
	for petal in 5:
		draw_circle(head + Vector2(6 * size, 0).rotated(petal * TAU / 5), 4.5 * size, Color.WHITE, true, -1.0, true)
