extends SceneTree
# Times a frame that accrues 30 currencies, keeping a balance and a total earned for each, and then storing and
# reading 2,000 records. The ways of each job take turns.

const BigNumber := preload("big_number.gd")

const DELTA := 1.0 / 60.0
const ROUNDS := 101
const COUNT := 30

var _save := WaymarkSave.new()
var _ids: Array[StringName] = []
var _rates: Array[float] = []
var _amount_rates: Array[WaymarkAmount] = []
var _big_rates: Array[BigNumber] = []
var _balances: Array[BigNumber] = []
var _earned: Array[BigNumber] = []
var _frame := WaymarkFrame.new()
var _records: Array[Dictionary] = []


func _initialize() -> void:
	for index in COUNT:
		_ids.append(StringName("currency_%d" % index))
		_rates.append(0.9 * pow(3.7, index))
		_amount_rates.append(WaymarkAmount.of(_rates[index]))
		_big_rates.append(BigNumber.new(_rates[index]))
		_balances.append(BigNumber.new())
		_earned.append(BigNumber.new())
		_frame.accrue(_ids[index])
	var rules := {"game": {"id": "bench"}, "currency": _ids.map(func(id: StringName) -> Dictionary: return {"id": id})}
	if _save.open("user://bench.waymark", rules) != OK:
		push_error(_save.get_error_message())
		quit(1)
		return
	_report({
		"accrue, with rates as floats": [_accrue_floats, 240],
		"accrue, with rates as WaymarkAmounts": [_accrue_amounts, 240],
		"rates, advance_time and one read": [_move_clock, 240],
		"perform_frame": [_perform_frames, 240],
		"a GDScript class that returns new numbers": [_sum_immutable, 240],
		"a GDScript class that adds in place": [_sum_in_place, 240],
		"JSON.stringify and FileAccess": [_save_json, 10],
	})
	_report_values()
	_save.free()
	quit()


# Each way is what to time, how many turns it takes, and perhaps what to do first.
func _report(ways: Dictionary[String, Array]) -> void:
	var times: Dictionary[String, Array] = {}
	for turn in ROUNDS:
		for way in ways:
			var run: Callable = ways[way][0]
			var frames: int = ways[way][1]
			if ways[way].size() > 2:
				ways[way][2].call()
				var_to_bytes(_records) # So that each way finds them in the cache.
			var start := Time.get_ticks_usec()
			run.call(frames)
			var taken: Array = times.get_or_add(way, [])
			taken.append(float(Time.get_ticks_usec() - start) / frames)
	var base := 0.0
	for way in times:
		var best: float = times[way].min()
		base = base if base > 0.0 else best
		print("%-44s %8.2f µs %8.2f x" % [way, best, best / base])


func _report_values() -> void:
	seed(1)
	for id in 2000:
		_records.append({"id": id, "name": "goblin %d" % id, "at": Vector2(randf(), randf()), "hp": 50.0, "bag": [id % 7, &"rope"]})
	_save.set_value(&"records", _records)
	var bytes := var_to_bytes(_records)
	var nothing := func() -> void: pass
	var store := func(_turns: int) -> void: _save.set_value(&"records", _records)
	_report({
		"var_to_bytes of %d KB" % (bytes.size() / 1000.0): [func(_turns: int) -> void: var_to_bytes(_records), 1, nothing],
		"set_value, unchanged": [store, 1, nothing],
		"set_value, a record changed and one moved": [store, 1, func() -> void:
			_records.pick_random().hp += 1.0
			_records.insert(randi() % 2000, _records.pop_at(randi() % 2000))],
		"set_value, a field of each record changed": [store, 1, func() -> void:
			for record in _records:
				record.at = Vector2(randf(), randf())],
		"set_value, all shuffled": [store, 1, _records.shuffle],
	})
	_report({
		"bytes_to_var": [func(_turns: int) -> void: bytes_to_var(bytes), 1],
		"get_value": [func(_turns: int) -> void: _save.get_value(&"records"), 1],
	})


func _accrue_floats(frames: int) -> void:
	for frame in frames:
		if frame % 60 == 0:
			_save.advance_time(1.0)
		for index in COUNT:
			_save.accrue(_ids[index], _rates[index] * DELTA)


func _accrue_amounts(frames: int) -> void:
	for frame in frames:
		if frame % 60 == 0:
			_save.advance_time(1.0)
		for index in COUNT:
			_save.accrue(_ids[index], _amount_rates[index].multiply(DELTA))


func _perform_frames(frames: int) -> void:
	var incomes := _rates.duplicate()
	for frame in frames:
		if frame % 60 == 0:
			_save.advance_time(1.0)
		for index in COUNT:
			incomes[index] = _rates[index] * DELTA
		_save.perform_frame(_frame, incomes)


func _move_clock(frames: int) -> void:
	for index in COUNT:
		_save.set_rate(_ids[index], _rates[index])
	for frame in frames:
		_save.advance_time(DELTA)
		_save.balance(_ids[0])
	for index in COUNT:
		_save.set_rate(_ids[index], 0)


func _sum_immutable(frames: int) -> void:
	for frame in frames:
		for index in COUNT:
			var income := _big_rates[index].times(DELTA)
			_balances[index] = _balances[index].plus(income)
			_earned[index] = _earned[index].plus(income)


func _sum_in_place(frames: int) -> void:
	for frame in frames:
		for index in COUNT:
			var rate := _big_rates[index]
			_balances[index].increase(rate.mantissa * DELTA, rate.exponent)
			_earned[index].increase(rate.mantissa * DELTA, rate.exponent)


func _save_json(frames: int) -> void:
	for frame in frames:
		var state := {}
		for index in COUNT:
			state[_ids[index]] = {
				"balance": [_balances[index].mantissa, _balances[index].exponent],
				"earned": [_earned[index].mantissa, _earned[index].exponent],
			}
		var file := FileAccess.open("user://bench.json", FileAccess.WRITE)
		file.store_string(JSON.stringify(state))
		file.close()
