extends "suite.gd"
# Evaluates the expressions that the page gives to `window.godot`, and leaves each result in `window.answer`.

var save := new_save()
var slots := WaymarkSlots.new()
var file := WaymarkFile.new("user://slot.waymark")
var guide := WaymarkGuide.new()
var healths := []
var stored := 0
var results := []

var _window := JavaScriptBridge.get_interface("window")
var _listener := JavaScriptBridge.create_callback(_evaluate)
var _is_playing := false


func test_doing_as_told() -> void:
	add_child(guide)
	save.health_changed.connect(func(error: Error, message: String) -> void: healths.append([error, message]))
	save.stored.connect(func(seq: int) -> void: stored = seq)
	_window.godot = _listener
	while true:
		if _is_playing:
			play(20)
		await frames(1)


func open(save_path := "user://slot.waymark") -> String:
	return "ok" if save.open(save_path, RULES) == OK else String(save.get_error_code())


func gold() -> int:
	return save.balance("gold").to_int()


func play(actions: int) -> void:
	for action in actions:
		save.group([{"do": "earn", "currency": "gold", "amount": 1}, {"do": "earn", "currency": "gems", "amount": 1}])


func play_on() -> void:
	_is_playing = true


func grow(kilobytes: int) -> void:
	for kilobyte in kilobytes:
		var noise := PackedInt32Array(range(256).map(func(_index: int) -> int: return randi()))
		save.set_value("noise", noise.to_byte_array())


func store_on_hiding() -> void:
	save.storing.connect(func() -> void: save.set_value("left_at", gold()))


func keep(awaited: Signal) -> void:
	awaited.connect(results.append)


func exists(file_path: String) -> bool:
	return FileAccess.file_exists(file_path)


func move(from: String, to: String) -> Error:
	return DirAccess.rename_absolute(from, to) if to else DirAccess.remove_absolute(from)


func copy(from: String, to: String) -> bool:
	return FileAccess.open(to, FileAccess.WRITE).store_buffer(FileAccess.get_file_as_bytes(from))


# As a game does for its settings, which makes Godot store all of user://.
func write_settings() -> bool:
	return FileAccess.open("user://settings.cfg", FileAccess.WRITE).store_string(str(randi()))


func _evaluate(given: Array) -> void:
	var expression := Expression.new()
	check(expression.parse(given[0]) == OK, given[0])
	_window.answer = JSON.stringify(expression.execute([], self))
