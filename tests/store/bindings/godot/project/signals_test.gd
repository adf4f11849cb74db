extends "suite.gd"

var _heard := []


func test_signals_are_typed_and_fire_before_the_action_returns() -> void:
	var save := opened()
	save.currency_changed.connect(func(id: StringName, balance: WaymarkAmount) -> void: _heard.append([id, str(balance)]))
	save.stat_changed.connect(func(id: StringName, value: WaymarkAmount) -> void: _heard.append([id, str(value)]))
	save.flag_changed.connect(func(id: StringName, on: bool) -> void: _heard.append([id, on]))
	for one: Signal in [save.goal_completed, save.generator_changed, save.warned]:
		one.connect(func(id: Variant) -> void: _heard.append(id))
	save.tick()
	_heard.clear()
	save.accrue("gold", 1)
	save.accrue("gold", 1)
	save.track("kills")
	save.track("kills")
	save.set_flag("clearance")
	same(_heard, [[&"gold", "1"], [&"gold", "2"], [&"kills", "1"], [&"kills", "2"], [&"clearance", true]])
	save.earn("gold", 50)
	check(&"open_press" in _heard and &"press" in _heard, _heard)
	save.perform({"do": "tick", "colour": 1})
	says(_heard.back(), "colour")
	heard("colour")


func test_values_the_place_items_and_progress_have_signals() -> void:
	var save := opened()
	save.value_changed.connect(func(key: StringName) -> void: _heard.append(key))
	save.place_changed.connect(func(place: StringName) -> void: _heard.append(place))
	save.item_changed.connect(func(id: StringName, carried: int, installed: bool) -> void: _heard.append([id, carried, installed]))
	save.tick()
	_heard.clear()
	save.set_value("depth", 1.0)
	save.set_value("depth", 1.0)
	save.take("lamp")
	save.install("lamp")
	save.go("island")
	save.progress_changed.connect(func(goal: StringName, fraction: float) -> void: _heard.append([goal, fraction]))
	save.accrue("gold", 10)
	same(_heard, [&"depth", [&"lamp", 1, false], [&"lamp", 0, true], &"island", [&"open_press", 0.2]])


func test_only_what_has_a_listener_is_collected() -> void:
	var save := opened()
	var hear := func(id: StringName, _balance: WaymarkAmount) -> void: _heard.append(id)
	save.flag_changed.connect(func(_id: StringName, _on: bool) -> void:
		save.earn("gems", 1)
		_heard.append(WaymarkNative.invoke("waiting", [save.state._handle])[1]))
	save.set_flag("clearance")
	save.currency_changed.connect(hear)
	save.set_flag("clearance", false)
	save.currency_changed.disconnect(hear)
	save.set_flag("clearance")
	same(_heard, [0, 1, &"gems", 0])


func test_income_that_nobody_listens_to_still_completes_goals() -> void:
	var save := opened()
	save.goal_completed.connect(func(id: StringName) -> void: _heard.append([id, str(save.balance("gold"))]))
	for frame in 60:
		save.accrue("gold", 1)
	same(_heard, [[&"open_press", "50"]])


func test_connections_keep_their_flags() -> void:
	var save := opened()
	var hear := func(_id: StringName, _on: bool, label: String) -> void: _heard.append(label)
	save.flag_changed.connect(hear.bind("once"), CONNECT_ONE_SHOT)
	save.knowledge_changed.connect(hear.bind("deferred"), CONNECT_DEFERRED)
	save.set_flag("clearance")
	save.set_flag("clearance", false)
	save.learn("sailing")
	same(_heard, ["once"])
	save.earn.call_deferred("gold", 50)
	save.goal_completed.connect(_heard.append)
	await until(func() -> bool: return _heard.size() == 3)
	same(_heard, ["once", "deferred", &"open_press"])


func test_a_handler_may_act_and_its_signals_wait_their_turn() -> void:
	var save := opened()
	save.flag_changed.connect(func(id: StringName, _on: bool) -> void: _heard.append(id))
	save.goal_completed.connect(func(_id: StringName) -> void:
		same(save.set_flag("clearance"), OK)
		_heard.append(save.has_flag("clearance")))
	save.earn("gold", 50)
	same(_heard, [true, &"clearance"])


func test_a_handler_may_free_the_save() -> void:
	for way: String in ["free", "queue_free", "close", "parent"]:
		var parent := Node.new()
		add_child(parent)
		var save := opened(RULES, {}, way)
		save.reparent(parent)
		save.goal_completed.connect(func(_id: StringName) -> void:
			if way == "parent":
				parent.free()
			else:
				Callable(save, way).call())
		save.goal_completed.connect(func(_id: StringName) -> void: _heard.append(way))
		same(save.earn("gold", 50), OK)
		await frames()
		same(is_instance_valid(save), way == "close")
		same(opened(RULES, {}, way).balance("gold"), "50")
	same(_heard, ["queue_free", "close"])


func test_the_clock_runs_in_the_tree_and_stops_on_pause() -> void:
	var save := opened()
	save.keeps_clock = true
	await until(func() -> bool: return save.get_time_msec() > 0)
	save.earn("gold", 1)
	get_tree().paused = true
	same(WaymarkFile.new(path()).get_summary().seq, save.state.get_seq())
	var paused_at := save.get_time_msec()
	await frames(10)
	same(save.get_time_msec(), paused_at)
	get_tree().paused = false
	save.goal_completed.connect(save.free.unbind(1))
	var before := save.get_time_msec()
	check(save.advance_time(1e20) != OK and save.set_time_msec(1 << 53) != OK)
	check(save.get_time_msec() == before)
	save.advance_time(3600)
	await frames()
	check(not is_instance_valid(save))
	check(opened().is_completed("linger") and opened(RULES, {}, "other").get_time_msec() == 0)


func test_a_scene_that_is_leaving_gives_its_save_up() -> void:
	var old := opened()
	old.earn("gold", 3)
	old.queue_free()
	same(opened().balance("gold"), "3")


func test_nothing_is_left_behind() -> void:
	var counts := []
	for turn in 20:
		var save := opened()
		save.currency_changed.connect(func(_id: StringName, _balance: WaymarkAmount) -> void: pass)
		save.earn("gold", WaymarkAmount.of(turn))
		save.why("open_press")
		save.free()
		await frames()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	check(counts.back() <= counts[1], counts)
