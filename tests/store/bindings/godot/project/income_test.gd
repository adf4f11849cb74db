extends "suite.gd"

const FARM := {
	"game": {"id": "farm"},
	"currency": [{"id": "gold"}, {"id": "water", "start": 3}],
	"stat": [{"id": "barn"}],
	"goal": [{"id": "rich", "requires": [{"currency": "gold", "amount": 100}]}],
}


func test_a_rate_earns_as_the_clock_moves_and_pays_for_an_absence() -> void:
	var save := opened(FARM)
	same([save.state.time_until("gold", 1), save.set_rate("gold", 12.5), save.set_stat_rate("barn", 1)], [INF, OK, OK])
	same([str(save.state.get_rate("gold")), save.state.time_until("gold", "25"), save.state.time_until_next_goal()], ["12.5", 2.0, 8.0])
	same(save.get_time_away(60.0), 0.0)
	save.open(path())
	var completed := []
	save.goal_completed.connect(completed.append)
	save.advance_time(save.get_time_away(60.0, Time.get_unix_time_from_system() + 1000.0))
	same([str(save.balance("gold")), str(save.get_stat("barn")), completed], ["750", "60", [&"rich"]])


func test_a_goal_that_a_rate_completes_in_the_tree_may_free_the_save() -> void:
	var save := opened(FARM)
	save.keeps_clock = true
	save.goal_completed.connect(save.free.unbind(1))
	save.set_rate("gold", 1e6)
	var id := save.get_instance_id()
	await until(func() -> bool: return not is_instance_id_valid(id))
	check(opened(FARM).is_completed("rich"))


func test_a_frame_is_prepared_once_for_any_save() -> void:
	var frame := WaymarkFrame.new()
	frame.drain("water")
	frame.accrue("gold")
	for slot: String in ["first", "second"]:
		var save := opened(FARM, {}, slot)
		save.get_stat("barn" if slot == "first" else "*")
		same([save.perform_frame(frame, [2, 0.5]), save.perform_frame(frame, [2, "1e1"])], [OK, OK])
		same([str(save.balance("water")), str(save.balance("gold"))], ["0", "10.5"])
		same([save.perform_frame(frame, [1]), save.perform_frame(null, [])], [ERR_INVALID_PARAMETER, ERR_INVALID_PARAMETER])


func test_the_inspector_gives_a_currency_a_maximum() -> void:
	var barn := WaymarkStat.new()
	barn.id = &"barn"
	var hay := WaymarkCurrency.new()
	hay.id = &"hay"
	hay.maximum = "10"
	same(opened([hay], {}, "fixed").state.get_cap("hay"), "10")
	hay.maximum_times = WaymarkRequirement.new()
	hay.maximum_times.measure = WaymarkRequirement.Measure.STAT
	hay.maximum_times.id = &"barn"
	var save := opened([hay, barn])
	save.note("barn", 3)
	save.earn("hay", 99)
	same(save.balance("hay"), "30")
