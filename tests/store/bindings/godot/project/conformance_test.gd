extends "suite.gd"
# Plays tests/conformance, which the runner copies into the project, through what a game would call.

const FOLDER := "res://conformance/"

var _save: WaymarkSave
var _guide: WaymarkGuide
var _changes := PackedStringArray()


func test_the_steps_that_every_interface_plays() -> void:
	_guide = WaymarkGuide.new()
	_save = new_save()
	add_child(_guide)
	for one: Dictionary in _save.get_script().get_script_signal_list():
		var topic: String = one.name.get_slice("_", 0)
		if "_" in one.name and topic not in ["health", "progress"]:
			var hear := func(id: StringName) -> void: _changes.append("%s:%s" % [topic, id])
			_save.connect(one.name, hear.unbind(one.args.size() - 1) if one.args.size() > 1 else hear)
	var files := Array(DirAccess.get_files_at(FOLDER)).filter(func(file: String) -> bool: return file.ends_with(".steps"))
	check(files.size() > 0, "to find any steps")
	for file: String in files:
		for line in FileAccess.get_file_as_string(FOLDER + file).split("\n", false):
			if not line.begins_with("#"):
				await _play(line)
	_warnings = _warnings.filter(func(warning: String) -> bool: return not warning.begins_with("unknown "))


func _play(line: String) -> void:
	var parts := line.split(" | ")
	_changes.clear()
	var result: Dictionary = await _step(parts[0].get_slice(" ", 0), parts[0].split(" ").slice(1))
	_changes.sort()
	var expected := {"code": "ok"}
	for part in parts.slice(1):
		expected[part.get_slice("=", 0)] = part.substr(part.find("=") + 1)
	for key: String in expected:
		var found: Variant = result.merged({"code": "ok", "changes": " ".join(_changes)})
		for step in key.split("."):
			found = found.get(step) if found is Dictionary else found.size() if step == "count" else found[step.to_int()]
		check(str(found) == expected[key], "%s: %s is %s" % [line, key, found])


func _step(what: String, words: PackedStringArray) -> Dictionary:
	match what:
		"open":
			var error := _save.open(path(words[0]), FOLDER + words[1])
			await frames()
			return _save.get_migration_report() if error == OK else _outcome(error)
		"time":
			return _outcome(_save.set_time_msec(words[0].to_int()))
		"buy":
			return _outcome(_save.buy(words[0], {words[2]: words[3]}, words[1].to_int()))
		"redeem":
			return _outcome(_save.redeem(words[0], [{"do": "earn", "currency": words[1], "amount": words[2]}]))
		"perform":
			return _outcome(_save.perform(JSON.parse_string(" ".join(words))))
		"currency":
			return _save.state.get_currency(words[0])
		"digest":
			return _save.get_state()
		"hint":
			return await _guide.get_hint(_save)
		"check", "ways", "map":
			return await _guide.call({"ways": "find_ways", "map": "draw_map"}.get(what, what), FOLDER + words[0])
		"why":
			return _save.why(words[0])
		"diff":
			return _save.get_history().diff(words[0].to_int(), words[1].to_int())
		"bisect":
			return {"seq": _save.get_history().bisect(" ".join(words))}
		"replay":
			return _save.get_history().write_replay(path("page"))
		"fork":
			return _outcome(_save.get_history().fork(words[0].to_int(), path(words[1])))
		"verify":
			return _flushed().verify()
		"preview":
			return _flushed().preview_migration(FOLDER + words[0])
		"copy":
			FileAccess.open(path(words[0]), FileAccess.WRITE).store_string(_save.export_code())
			return {}
		"paste":
			return _save.import_code(FileAccess.get_file_as_string(path(words[0])))
		"trim":
			var report := _save.trim(words[0].to_int())
			return report if report else _outcome(_save.get_error())
		"export" when words.size() > 1:
			FileAccess.open(path(words[0]), FileAccess.WRITE).store_buffer(_save.export_bytes(words[1].to_int()))
			return WaymarkFile.new(path(words[0])).get_summary()
		"export":
			var error := _save.export_to(path(words[0]))
			return WaymarkFile.new(path(words[0])).get_summary() if error == OK else _outcome(error)
		"import":
			return WaymarkFile.new(path(words[1])).import_from(path(words[0]))
	var arguments := Array(words)
	if words.size() == 2 and words[1].is_valid_int():
		arguments[1] = words[1].to_int()
	return _outcome(_save.callv(what, arguments))


func _flushed() -> WaymarkFile:
	_save.flush()
	return WaymarkFile.new(_save.get_save_path())


func _outcome(error: Error) -> Dictionary:
	return {"code": _save.get_error_code(), "missing": _save.get_missing()} if error != OK else {}
