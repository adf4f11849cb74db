extends Node
# The driver for Godot. The game is in res://game, which a web export cannot write to.

var save := _open("played")
var heard := _open("heard")
var rated := _open("rated")
var kept := _open("kept")
var changes := 0


func _ready() -> void:
	_open("closed").free()
	var state := save.state
	var values := [_read_json("res://game/value0.json"), _read_json("res://game/value1.json")]
	var plain: Dictionary = _read_json("res://game/state.json")
	var frame := WaymarkFrame.new()
	var incomes := []
	for id in state.get_names(WaymarkState.Kind.CURRENCY):
		frame.accrue(id)
		incomes.append(0.25)
	var group := ["earn", "spend", "earn"].map(func(verb): return {"do": verb, "currency": "coin0", "amount": 3})
	var amount := WaymarkAmount.of(1)
	heard.currency_changed.connect(func(_id, _balance): changes += 1)
	rated.set_rate(&"coin1", 1)
	save.set_value(&"level", 1)
	save.set_value(&"army", values[0])
	save.checkpoint(&"quick")

	var calls := {
		empty = func(_i): return amount.is_valid(),
		earn = func(_i): return save.earn(&"coin0", 3) == OK,
		accrue = func(_i): return save.accrue(&"coin0", 0.25) == OK,
		spend = func(_i): return save.spend(&"coin0", 3) == OK,
		buy = func(_i): return save.buy(&"mine0", {&"coin0": 3}) == OK,
		flag = func(i): return save.set_flag(&"seen0", i % 2 == 1) == OK,
		note = func(_i): return save.note(&"kills0", 3) == OK,
		set_number = func(i): return save.set_value(&"level", i) == OK,
		set_rate = func(i): return rated.set_rate(&"coin0", i + 1) == OK,
		advance = func(_i): return rated.advance_time(0.016) == OK,
		frame = func(_i): return save.perform_frame(frame, incomes) == OK,
		group = func(_i): return save.group(group) == OK,
		listener = func(_i): return heard.earn(&"coin0", 3) == OK and changes > 0,
		checkpoint = func(_i): return save.checkpoint(&"quick") == OK,
		rewind = func(_i): return save.earn(&"coin0", 3) == OK and save.rewind(&"quick") == OK,
		balance = func(_i): return save.balance(&"coin0"),
		owned = func(_i): return save.get_owned(&"mine0"),
		has_flag = func(_i): return save.has_flag(&"seen1"),
		get_number = func(_i): return save.get_value(&"level") != null,
		progress = func(_i): return save.earn(&"coin0", 3) == OK and save.get_progress(&"rich0"),
		set_value = func(i): return save.set_value(&"army", values[1 - i % 2]) == OK,
		get_value = func(_i): return save.get_value(&"army"),
		state = func(_i): return save.earn(&"coin0", 3) == OK and save.get_state(),
		hint = func(_i): return await _ask_for_hint(),
		slots = func(_i): return WaymarkSlots.new("user://slots").list().size() == 5,
		export = func(_i): return kept.export_bytes(),
		code = func(_i): return kept.export_code(),
		flush = func(_i): return save.earn(&"coin0", 3) == OK and save.flush() == OK,
		json_save = func(_i): return FileAccess.open("user://plain.json", FileAccess.WRITE).store_string(JSON.stringify(plain)),
		open = func(_i): return _open_and_close(),
		json_load = func(_i): return _read_json("res://game/state.json"),
	}

	for line in FileAccess.get_file_as_string("res://game/calls.txt").split("\n", false):
		var what := line.get_slice(" ", 0)
		var count := line.get_slice(" ", 1).to_int()
		var one: Callable = calls[what]
		var start := Time.get_ticks_usec()
		for i in count:
			if not await one.call(i):
				printerr("ERROR: ", what, " failed")
				return get_tree().quit(1)
		print(what, " ", (Time.get_ticks_usec() - start) * 1000.0 / count)
		for each: WaymarkSave in [save, heard, rated]:
			each.flush()
		await get_tree().process_frame
	for each: WaymarkSave in [save, heard, rated, kept]:
		each.free()
	print("done")
	get_tree().quit()


func _ask_for_hint() -> bool:
	var guide := WaymarkGuide.new()
	add_child(guide)
	var hint: Dictionary = await guide.get_hint(kept)
	guide.queue_free()
	return hint.status == "starting"


static func _open(slot: String) -> WaymarkSave:
	var opened := WaymarkSave.new()
	opened.open("user://slots/" + slot, "res://game/rules.json")
	opened.import_bytes(FileAccess.get_file_as_bytes("res://game/slots/kept"), WaymarkFile.Keep.RESTORE)
	return opened


static func _open_and_close() -> bool:
	var opened := WaymarkSave.new()
	var error := opened.open("user://slots/closed", "res://game/rules.json")
	opened.free()
	return error == OK


static func _read_json(path: String) -> Variant:
	return JSON.parse_string(FileAccess.get_file_as_string(path))
