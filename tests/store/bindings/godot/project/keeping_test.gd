extends "suite.gd"

const COVE := {"game": {"id": "cove", "version": "1"}, "currency": [{"id": "gold"}], "flag": [{"id": "market"}]}


class BigNumber:
	var mantissa := 1.5
	var exponent := 400


func test_an_update_grants_goals_and_runs_migrators_once() -> void:
	var save := opened(COVE)
	save.earn("gold", 80)
	save.spend("gold", 60, "net")
	var update := COVE.merged({"game": {"id": "cove", "version": "2"}, "goal": [
		{"id": "rich", "requires": [{"currency": "gold", "amount": 70}], "unlocks": {"flags": ["market"]}}
	]}, true)
	var refund := func(migration: WaymarkMigration) -> bool:
		same([migration.previous_version, migration.is_new_save, migration.state.has_flag("market")], ["1", false, true])
		check(migration.gaps.is_empty())
		return migration.for_each_event(func(event: Dictionary) -> void:
			if event.why == "net":
				migration.add({"do": "refund", "currency": event.id, "amount": event.amount})) == OK
	save.close()
	same(WaymarkFile.new(path()).preview_migration(update).goals_gained, ["rich"])
	same(save.open(path(), update, {"migrators": {"idle": func(_m: WaymarkMigration) -> void: pass}}), ERR_SCRIPT_FAILED)
	says(save.get_error_message(), "return true")
	same(save.open(path(), update, {"migrators": {"refund": refund}}), OK)
	same(await save.goal_completed, &"rich")
	same([save.get_migration_report().gained[0].id, save.get_migration_report().migrators_run], ["rich", ["refund"]])
	same(save.open(path(), update, {"migrators": {"refund": refund}}), OK)
	same(save.balance("gold"), "80")
	same(save.open(path(), COVE), ERR_FILE_UNRECOGNIZED)
	same(save.open(path(), COVE, {"allow_downgrade": true, "income_sync_msec": 500}), OK)
	save.open(path(), COVE, {"income_sync_msec": -1})
	says(save.get_error_message(), "cannot be negative")


func test_an_old_save_is_imported_from_a_dictionary() -> void:
	var old := {"wallet": {"coins": 9007199254740993}, "big": BigNumber.new(), "owned": {7: 3}, "at": Vector2(1, 2), "x": NAN, "hero": {"max_hp": 100.0, "hp": 50}}
	var map := {"currencies": {"gold": "/wallet/coins", "gems": "/big"}, "generators": {"press": "/owned/7"}, "values": {"at": "/at", "hero": "/hero"}}
	var save := opened(RULES, {"old_save": old, "old_save_map": map})
	same([str(save.balance("gold")), str(save.balance("gems")), save.get_owned("press")], ["9007199254740993", "1.5e400", 3])
	same(save.get_value("at"), Vector2(1, 2))
	identical(save.get_value("hero"), {"max_hp": 100.0, "hp": 50})
	check(save.get_migration_report().imported)
	same(opened(RULES, {"old_save": old, "old_save_map": "res://data/old-map.toml"}, "2").balance("gold"), "9007199254740993")
	check(not opened(RULES, {"old_save": {}, "old_save_map": map}, "3").get_migration_report().imported)
	same(save.open(path("4"), RULES, {"old_save": {"wallet": {"coins": "many"}}, "old_save_map": map}), ERR_INVALID_PARAMETER)
	says(save.get_error_message(), "/wallet/coins")


func test_a_config_file_is_an_old_save_and_another_object_stops_the_import() -> void:
	var old := ConfigFile.new()
	old.set_value("wallet", "coins", 12)
	var options := {"old_save": old, "old_save_map": "res://data/old-map.toml"}
	same(opened(RULES, options).balance("gold"), "12")
	for unreadable: Variant in [RefCounted.new(), load("res://things/medal.tres"), 7]:
		same(new_save().open(path("2"), RULES, options.merged({"old_save": unreadable}, true)), ERR_INVALID_PARAMETER)


func test_a_resource_that_cannot_be_loaded_leaves_the_save_its_own_rules() -> void:
	var save := opened(COVE)
	save.earn("gold", 7)
	FileAccess.open("user://broken.tres", FileAccess.WRITE).store_string('[gd_resource type="Resource" format=3]\n[resource]\ngoals = [')
	for broken: String in ["user://broken.tres", "res://things/medal.tres"]:
		Engine.print_error_messages = false
		var errors := [save.open(path(), broken), new_save().open(path("new"), broken)]
		Engine.print_error_messages = true
		same([errors, save.earn("gold", 0), str(save.balance("gold"))], [[OK, ERR_INVALID_PARAMETER], OK, "7"])
		heard(broken)


func test_what_the_inspector_gives_comes_back_as_it_was_typed() -> void:
	var coin := WaymarkCurrency.new()
	coin.id = &"coin"
	coin.start_mantissa = 1.1999999999999993
	coin.start_exponent = 2
	coin.data = {"price": 10.0, "icon": load("res://things/medal.tres")}
	var need := WaymarkRequirement.new()
	need.id = &"coin"
	need.mantissa = 1.3000000000000007
	need.exponent = 2
	same([coin.start, need.amount, need.resource_name], ["120", "130", "coin ≥ 130"])
	var goal := WaymarkGoal.new()
	goal.id = &"purse"
	goal.requirements.append(need)
	goal.description = "Fill it"
	goal.icon = coin.data.icon
	goal.hidden = true
	var save := opened([coin, goal])
	save.earn("coin", 10)
	var progress := save.get_progress("purse")
	same([progress.completed, progress.description, progress.icon, progress.hidden], [true, "Fill it", "res://things/medal.tres", true])
	identical(save.state.get_data("coin", WaymarkState.Kind.CURRENCY), coin.data)
	save.open(path())
	same(save.state.get_data("coin", WaymarkState.Kind.CURRENCY).icon, "res://things/medal.tres")


func test_resources_are_rules() -> void:
	var rules: WaymarkRules = load("res://data/rules.tres")
	for source: Variant in [rules, "res://data/rules.tres", rules.goals + rules.currencies + rules.generators + rules.flags + rules.stats + rules.resets]:
		var save := opened(source, {}, str(typeof(source)))
		same(save.get_migration_report().warnings, [])
		same(save.get_state().game, {"id": "Waymark tests", "version": "2.1"})
		same(save.balance("gold"), "25")
		save.earn("gold", "1.4e400")
		same(save.buy("press"), ERR_LOCKED)
		save.earn("gold", "1e399")
		same([save.buy("press"), str(save.balance("gems")), save.reset("ascend"), save.get_owned("press")], [OK, "5", OK, 0])


func test_every_measure_of_a_requirement_loads() -> void:
	var rules: WaymarkRules = load("res://data/rules.tres").duplicate()
	rules.extra = {"item": [{"id": "key", "installable": true}], "knowledge": [{"id": "lore"}], "flag": [{"id": "shell_*"}], "place": [{"id": "cave"}],
		"world": {"start": "cave"}, "condition": [{"id": "armed", "requires": [{"has": "key"}]}]}
	var ids := ["gold", "gold", "gold", "press", "press", "kills", "depth", "ascend", "", "shell_*", "key", "", "cheated", "lore", "rich", "", "", "key", "cave", "cave", "key", "armed", ""]
	var goal := WaymarkGoal.new()
	goal.id = &"all"
	for measure: WaymarkRequirement.Measure in WaymarkRequirement.Measure.values():
		var requirement := WaymarkRequirement.new()
		requirement.measure = measure
		requirement.id = ids[measure]
		requirement.since = &"ascend"
		requirement.place = &"cave"
		requirement.times = rules.goals[0].requirements[0] if measure == WaymarkRequirement.Measure.STAT else null
		requirement.parts = rules.goals[0].requirements.slice(0, 1)
		goal.requirements.append(requirement)
	rules.goals = rules.goals + ([goal] as Array[WaymarkGoal])
	var save := opened(rules)
	same(save.get_migration_report().warnings, [])
	same(len(save.get_progress("all").requirements), ids.size())


func test_slots() -> void:
	var slots := WaymarkSlots.new(path().get_base_dir())
	same(slots.list(), [])
	same([slots.create("première", RULES), slots.copy("première", "b"), slots.copy("première", "b")], [OK, OK, ERR_ALREADY_EXISTS])
	same(slots.remove("première"), OK)
	var listed := slots.list()
	same([listed.size(), listed[0].path, listed[0].summary.game.id], [1, slots.get_slot_path("b"), "orchard"])
	same(slots.get_slot_path("../b"), "")

	same(slots.set_picture("b", Image.create_empty(1920, 1080, false, Image.FORMAT_RGB8)), OK)
	same([slots.rename("b", "c"), slots.remove("c"), slots.list()], [OK, OK, []])
	var deleted := slots.list_deleted()
	same([deleted.size(), slots.get_picture(deleted[0]).get_size()], [2, Vector2(480, 270)])
	same([slots.restore(deleted[1].id, "d"), slots.get_picture(slots.list()[0])], [OK, null])
	same([slots.remove_forever("d"), slots.empty_bin(), slots.list_deleted()], [OK, OK, []])


func test_stored_follows_a_flush_a_pause_and_plain_play() -> void:
	var save := opened()
	for ending: Callable in [save.flush, save.notification.bind(NOTIFICATION_APPLICATION_PAUSED), save.close]:
		save.earn("gold", 1)
		ending.call()
		same(await save.stored, save.state.get_seq())
	save = opened()
	var seen := [0]
	save.stored.connect(func(seq: int) -> void: seen[0] = seq)
	save.earn("gold", 1)
	await until(func() -> bool: return seen[0] == save.state.get_seq())


func test_only_a_browser_has_downloads_and_uploads() -> void:
	if not OS.has_feature("web"):
		var file := WaymarkFile.new(path())
		same([opened().offer_download(), await file.request_upload(), file.get_error()], [ERR_UNAUTHORIZED, "", ERR_UNAUTHORIZED])


func test_repair() -> void:
	var save := opened()
	save.earn("gold", 7)
	save.close()
	FileAccess.open(path(), FileAccess.READ_WRITE).resize(100)
	check(WaymarkFile.new(path()).verify().problems)
	same(save.open(path(), RULES), OK)
	check(save.get_repair_report().complete)
	same(save.balance("gold"), "7")
	save.close()
	same(WaymarkFile.new(path()).repair().problems, [])
	DirAccess.remove_absolute(path())
	same(save.open(path(), RULES, {"repair": true}), OK)
	same(save.balance("gold"), "0")
	var binned: String = save.get_repair_report().binned
	save.close()
	check(WaymarkFile.new(path()).import_from(binned, WaymarkFile.Keep.RESTORE))
	same(opened().balance("gold"), "7")


func test_cloud_sync() -> void:
	var here := opened()
	here.earn("gold", 1)
	same(here.export_to(path("cloud")), OK)
	var file := WaymarkFile.new(path("there"))
	check(file.import_from(path("cloud")), file.get_error_message())
	var there := opened(RULES, {}, "there")
	there.earn("gold", 2)
	there.close()
	here.earn("gold", 5)
	same(here.export_to(path("cloud")), OK)
	same([file.import_from(path("cloud")), file.get_error(), file.export_to(path("cloud"))], [{}, ERR_CANT_RESOLVE, ERR_CANT_RESOLVE])
	same([file.import_from(path("cloud"), WaymarkFile.Keep.FILE, COVE), file.get_error_code()], [{}, &"other_game"])
	check(file.compare(path("cloud")).common_seq < here.state.get_seq())
	check(file.import_from(path("cloud"), WaymarkFile.Keep.FILE).loser)
	same(opened(RULES, {}, "there").balance("gold"), "6")


func test_history() -> void:
	var save := opened()
	save.earn("gold", 20, "first")
	var first := save.state.get_seq()
	says(" ".join(save.why("press").description), "50")
	save.set_time_msec(5000)
	save.earn("gold", 40)
	var history := save.get_history()
	same(history.get_state_at(history.get_seq_at(4999)).balance("gold"), "20")
	same(history.bisect({"currency": "gold", "amount": 21}), history.get_last_seq())
	check(history.diff(first, history.get_last_seq()).description)
	var amounts := []
	history.for_each_event(func(event: Dictionary) -> void: amounts.append(str(event.amount)), {"types": ["earned"], "ids": [&"gold"]})
	same(amounts, ["20", "40"])
	same(history.write_replay("user://replay.html").events, history.get_last_seq())
	says(FileAccess.get_file_as_string("user://replay.html"), "<html")
	same(history.fork(first, path("fork")), OK)
	same(opened(RULES, {}, "fork").balance("gold"), "20")


func test_hints_lead_out_of_a_softlock_and_the_ghost_wins() -> void:
	var save := opened()
	var guide := WaymarkGuide.new()
	add_child(guide)
	same((await guide.check(RULES)).winnable, true)
	same((await guide.find_ways(RULES)).ways[0].items, ["key"])
	says((await guide.draw_map(RULES)).dot, "digraph")
	same((await guide.get_hint(save)).status, "starting")
	save.go("island")
	var hint: Dictionary = await guide.get_hint(save)
	same([hint.status, save.rewind_to(hint.last_winnable)], ["stuck", OK])
	var ghost: WaymarkGhost = await guide.plan_ghost(save, {"step_seconds": 0.5})
	check(ghost.get_moves().size() >= 2)
	for step: Dictionary in ghost.advance(60).due:
		if step.action:
			same(save.perform(step.action), OK)
	check(save.is_completed("leave"))
	same(await guide.compile(RULES, "user://compiled.json"), true)
	same(opened("user://compiled.json", {}, "compiled").state.get_chapters().back().id, "leave")
	same(await guide.plan_ghost(RULES, {"goal": "absent"}), null)
	says(guide.get_error_message(), "absent")
	guide.free()


func test_the_ghost_follows_a_game_that_strays_and_a_hint_follows_the_player() -> void:
	var save := opened()
	var guide := WaymarkGuide.new()
	add_child(guide)
	var hint: Dictionary = await guide.get_hint(save)
	var steps: Array = hint.details.duplicate(true)
	guide.follow_hint(hint)
	same([guide.get_error(), hint.details.size(), hint.details.slice(0, 1).all(func(step: Dictionary) -> bool: return step.done)], [OK, steps.size(), true])

	var ghost: WaymarkGhost = await guide.plan_ghost(save)
	var frame: Dictionary = await guide.follow(ghost, save)
	save.give("key")
	for step in 10:
		if frame.status == "playing":
			same(save.perform(frame.current.action), OK)
			frame = await guide.follow(ghost, save, WaymarkGhost.Step.DONE)
	same([frame.status, save.is_completed("leave")], ["finished", true])

	var lost := opened(RULES, {}, "lost")
	ghost = await guide.plan_ghost(lost)
	lost.go("island")
	same((await guide.follow(ghost, lost)).status, "stuck")
	same(ghost.advance(1.0).status, "stuck")


func test_a_search_can_be_cancelled_or_abandoned() -> void:
	var guide := WaymarkGuide.new()
	var answers := []
	var ask := func() -> void: answers.append(await guide.check(RULES))
	for turn in 8:
		ask.call()
	guide.cancel()
	await until(func() -> bool: return answers.size() == 8)
	same(answers.count({}), 8)
	same(guide.get_error(), ERR_SKIP)
	guide.check(RULES)
	guide.free()
