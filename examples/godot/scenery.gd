extends Control
## A night sky, hills, and fireflies that wander.

const SKY := [Color("0a1030"), Color("0a1030"), Color("2f5f78"), Color("2f5f78")]
const HILLS: Array[Color] = [Color("1c3f55"), Color("132e43"), Color("0a1b2b")]
const GLOW := Color("ffe27a")

var fireflies := 30.0

var _time := 0.0
var _halo := GradientTexture2D.new()


func _init() -> void:
	_halo.gradient = Gradient.new()
	_halo.gradient.offsets = [0.0, 0.1, 0.25, 1.0]
	_halo.gradient.colors = [Color.WHITE, Color(1, 1, 1, 0.9), Color(1, 1, 1, 0.22), Color(1, 1, 1, 0)]
	_halo.fill = GradientTexture2D.FILL_RADIAL
	_halo.fill_from = Vector2(0.5, 0.5)
	_halo.fill_to = Vector2(1.0, 0.5)


func _process(delta: float) -> void:
	_time += delta
	queue_redraw()


func _draw() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	draw_polygon([Vector2.ZERO, Vector2(size.x, 0), size, Vector2(0, size.y)], SKY)
	for star in 110:
		var place := Vector2(random.randf(), random.randf() * 0.55) * size
		draw_circle(place, random.randf_range(0.5, 1.3), Color(1, 1, 1, random.randf_range(0.2, 0.7)))
	var moon := size * Vector2(0.14, 0.25)
	_draw_halo(moon, 170.0, Color(0.8, 0.9, 1.0, 0.6))
	draw_circle(moon, 34.0, Color("eef3ff"), true, -1.0, true)
	for layer in HILLS.size():
		_draw_hill(layer, random)
	for firefly in mini(int(fireflies), 300):
		var home := Vector2(random.randf(), random.randf_range(0.4, 1.0)) * size
		var phase := random.randf() * TAU + _time * random.randf_range(0.3, 0.8)
		var place := home + Vector2(sin(phase) * 45.0, cos(phase * 1.7) * 22.0)
		_draw_halo(place, random.randf_range(12.0, 26.0), Color(GLOW, 0.65 + 0.35 * sin(phase * 4.0)))


func _draw_hill(layer: int, random: RandomNumberGenerator) -> void:
	var outline := PackedVector2Array([size, Vector2(0, size.y)])
	for step in 57:
		var x := step / 56.0
		var top := Vector2(x, 0.62 + layer * 0.12 + 0.045 * sin(x * (5.0 + layer) + layer * 2.2)) * size
		outline.append(top)
		if random.randf() < 0.4:
			var height := random.randf_range(22.0, 44.0) * (1.0 + layer * 0.6)
			var half := Vector2(height * 0.24, 0)
			var foot := top + Vector2(0, 8)
			draw_colored_polygon([foot - half, foot - Vector2(0, height), foot + half], HILLS[layer])
	draw_colored_polygon(outline, HILLS[layer])


func _draw_halo(center: Vector2, radius: float, color: Color) -> void:
	draw_texture_rect(_halo, Rect2(center, Vector2.ZERO).grow(radius), false, color)
