extends "suite.gd"


func test_the_play_that_the_command_also_records() -> void:
	var save := opened()
	save.earn("gold", 60, "harvest")
	save.accrue("gold", 0.1)
	save.accrue(&"gold", WaymarkAmount.of("0.2"))
	save.buy("press", {&"gold": 45})
	save.earn("złoty", "1.5e400")
	save.perform({"do": "note", "stat": "best_rally", "amount": 17})
	save.set_value("bag", {"id": 9007199254740993, "ratio": 0.1, "tags": ["a\n", true]})
	save.take("key")
	same(save.get_error(), OK)
	same(save.balance("gold"), "15.3")
	print("digest ", save.get_state().digest, " ", ProjectSettings.globalize_path(path()))


func test_every_action() -> void:
	var save := opened()
	for error: Error in [
		save.earn("gold", 100), save.spend("gold", 10), save.drain("gold", 5), save.refund("gold", 1),
		save.buy("press", {"gold": 30}, 3), save.sell("press", {"gold": 4}), save.note("kills"), save.track("kills", 2),
		save.set_flag("clearance"), save.learn("sailing"), save.tick(), save.take("lamp"), save.install("lamp"),
		save.take("key"), save.drop("key"), save.begin("pick"), save.cancel("pick"), save.use("pick", 3),
	]:
		check(error == OK, save.get_error_message())
	same(save.balance("gold"), "60")
	same(save.state.get_currency("gold").earned, "100")
	same(save.get_generator("press"), {"owned": 2, "purchased_count": 3, "unlocked": true, "available": true})
	same(save.get_stat("kills"), "3")
	same(save.get_stat("best_rally"), null)
	same(save.balance("gems"), "3")
	check(save.has_flag("clearance") and save.state.knows("sailing") and save.state.is_installed("lamp"))
	same(save.state.get_lying("dock")[&"key"], 1)
	same([save.uninstall("lamp"), save.go("island"), save.set_owned("press", 7), save.set_available("press", false)], [OK, OK, OK, OK])
	same([save.state.get_carried("lamp"), save.state.get_place(), save.get_owned("press")], [1, &"island", 7])
	same(save.reset("replant"), OK)
	same([save.get_owned("press"), save.is_completed("open_press")], [0, false])


func test_groups_and_rewinds() -> void:
	var save := opened()
	save.earn("gold", 10)
	var digest: String = save.get_state().digest
	var seq := save.state.get_seq()
	same(save.checkpoint("quick"), OK)
	same(save.group([{"do": "earn", "currency": "gems", "amount": 1}, {"do": "spend", "currency": "gold", "amount": 11}]), ERR_UNAVAILABLE)
	same(save.balance("gems"), "0")
	save.earn("gold", 90)
	same(save.rewind("quick"), OK)
	same(save.get_state().digest, digest)
	save.earn("gems", 1)
	same(save.rewind_to(seq), OK)
	same(save.get_state().digest, digest)
	check(save.state.get_checkpoints().has(&"quick"))


func test_refusals_are_errors_with_a_cause() -> void:
	var save := new_save()
	same([save.earn("gold", 1), save.learn("sailing"), save.flush()], [ERR_UNCONFIGURED, ERR_UNCONFIGURED, ERR_UNCONFIGURED])
	same(save.balance("gold"), "0")
	same(save.open(path(), "res://absent.toml") == OK, false)
	says(save.get_error_message(), "res://absent.toml")
	same(save.open(path(), RULES, {"repiar": true}), ERR_INVALID_PARAMETER)
	same(save.open(path(), 7), ERR_INVALID_PARAMETER)
	same(save.open(path(), RULES), OK)
	same(new_save().open(path(), RULES), ERR_ALREADY_IN_USE)
	same(save.earn("glod", 1), ERR_DOES_NOT_EXIST)
	says(save.get_error_message(), "glod")
	same([save.buy("press"), save.get_unmet()[0].text, str(save.get_unmet()[0].needed)], [ERR_LOCKED, "gold balance 0 of 50", "50"])
	same(save.spend("gold", 2.5), ERR_UNAVAILABLE)
	same(save.get_missing()[&"gold"], "2.5")
	for amount: Variant in [-1, NAN, INF, "lots", null, true, Vector2.ONE, self, WaymarkAmount.of(1).divide(0)]:
		same(save.accrue("gold", amount), ERR_INVALID_PARAMETER)
	heard("glod")
	same([save.buy("press", {"gold": "lots"}), save.group([{"do": "earn", "currency": "gold"}])], [ERR_INVALID_PARAMETER, ERR_INVALID_PARAMETER])
	says(save.get_error_message(), 'action 1 of the group: "earn" needs "amount"')
	same(save.perform(12), ERR_INVALID_PARAMETER)
	same(save.balance("gold"), "0")
	save.close()
	same(save.earn("gold", 1), ERR_UNCONFIGURED)


func test_an_unknown_id_is_reported_once_with_the_nearest() -> void:
	var save := opened({"game": {"id": "r"}, "currency": [{"id": "pearl", "was": ["shell"]}], "flag": [{"id": "chest_*"}], "item": [{"id": "lamp"}]})
	for frame in 3:
		same([save.earn("shell", 1), str(save.balance("shell")), str(save.balance("perl"))], [ERR_DOES_NOT_EXIST, "0", "0"])
		same([save.has_flag("chest_7"), save.state.get_carried("lamb"), save.set_flag("chset_1")], [false, 0, ERR_DOES_NOT_EXIST])
	for warning: String in ['"shell", which was renamed (did you mean "pearl"?)', '"perl" (did you mean "pearl"?)', '"lamp"?', "chset_1"]:
		heard(warning)


func test_a_save_in_memory_leaves_no_file() -> void:
	var save := new_save()
	same(save.open(":memory:/first", RULES), OK)
	save.earn("gold", 60)
	check(save.why("press").description)
	same([save.open(":memory:/first"), str(save.balance("gold"))], [OK, "60"])
	same(WaymarkSlots.new(":memory:/").list()[0].name, "first")
	check(not DirAccess.dir_exists_absolute("res://:memory:"))


func test_a_requirement_is_translated() -> void:
	var save := opened()
	same(save.get_progress("open_press").requirements[0].text, "gold balance 0 of 50")
	var french := Translation.new()
	french.locale = TranslationServer.get_locale()
	french.add_message("WAYMARK_BALANCE", "{name} : {current} sur {needed}")
	french.add_message("gold", "or")
	TranslationServer.add_translation(french)
	same(save.get_progress("open_press").requirements[0].text, "or : 0 sur 50")
	TranslationServer.remove_translation(french)


func test_progress_for_a_ui() -> void:
	var save := opened()
	same(save.get_progress("open_press").fraction, 0.0)
	save.earn("gold", 20)
	var goal := save.state.get_unlocked_by("press")[0]
	same([goal.id, goal.name, goal.fraction], [&"open_press", "Open the press", 0.4])
	same(goal.requirements[0].current, "20")
	same(goal.requirements[0].needed, "50")
	check(goal.log_fraction > 0.7)
	same(save.get_progress("absent"), {})
	heard("absent")
	same(save.state.get_names(WaymarkState.Kind.GENERATOR)[&"press"], "Cider press")
	same(save.state.get_data("press", WaymarkState.Kind.GENERATOR), {"price": 45})
	same(save.state.get_chapters()[0].completed, false)


func test_amounts() -> void:
	var big := WaymarkAmount.from_parts(1.5, 400)
	same(big, "1.5e400")
	same([big.get_mantissa(), big.get_exponent(), big.to_float()], [1.5, 400, INF])
	same(WaymarkAmount.of(0.1).add(0.2), "0.3")
	same(big.multiply(2).subtract(big).divide("1e399"), "15")
	same(WaymarkAmount.of(2).pow(10), "1024")
	same(WaymarkAmount.of(9).pow(0.5), "3")
	same(WaymarkAmount.of("1e400").sqrt().log10(), "200")
	same([WaymarkAmount.of(1234.5).display(), WaymarkAmount.of(1234.5).display_price()], ["1.23K", "1.24K"])
	same([str(WaymarkAmount.of(1.5).floor()), str(WaymarkAmount.of(1.5).ceil()), str(WaymarkAmount.new())], ["1", "2", "0"])
	check(big.is_above(1e308) and big.is_at_least(big) and big.equals("15e399") and big.is_at_most(big) and not big.is_below(big))
	same([WaymarkAmount.of(-2.9).to_int(), WaymarkAmount.of(9007199254740993).to_int(), big.to_int()], [-2, 9007199254740993, 9223372036854775807])
	WaymarkAmount.set_notation(WaymarkAmount.NOTATION_SUFFIXES)
	same([WaymarkAmount.of(2e18).display(), WaymarkAmount.of(2e18).display(WaymarkAmount.NOTATION_LETTERS)], ["2Qi", "2ab"])
	WaymarkAmount.set_notation(WaymarkAmount.NOTATION_STANDARD)
	same(big.compare("1e401"), -1)
	check(not WaymarkAmount.of("lots").is_valid() and not WaymarkAmount.of("lots").is_at_least(0))
	same(WaymarkAmount.geometric_cost(10, 2, 1, 3), "140")
	same(WaymarkAmount.of(140).max_affordable(10, 2, 1), 3)
