class_name Hollow
extends Node
## The game itself: prices, income, the prestige and time away. All that lasts is in [member save].

const PRICE_RATIO := 1.15
const LONGEST_ABSENCE := 8.0 * 3600.0

var save := WaymarkSave.new()
## How long the player was away, in seconds, and what they earned meanwhile.
var absence := 0.0
var offline_income := WaymarkAmount.new()


func _init() -> void:
	add_child(save)
	save.generator_changed.connect(_update_income.unbind(1))
	save.goal_completed.connect(_update_income.unbind(1))


func start(path: String, version: String, now := Time.get_unix_time_from_system()) -> Error:
	var options := {"repair": true, "migrators": {"thanks_for_1.0": _thank} if version == "1.1" else {}}
	var error := save.open(path, "res://rules-%s.tres" % version, options)
	if error == OK:
		_pay_for_absence(save.get_time_away(LONGEST_ABSENCE, now))
	return error


func catch_firefly() -> void:
	var worth := _get_bonus().multiply(5 if save.has_flag(&"silk_net") else 1)
	save.group([
		{"do": "earn", "currency": "glow", "amount": worth},
		{"do": "note", "stat": "catches"},
		{"do": "note", "stat": "all_catches"},
	], "catch")


func buy(generator: StringName) -> Error:
	return save.buy(generator, {"glow": get_price(generator)})


## One group, so that a crash cannot take the glow without paying the moonstones.
func greet_dawn() -> Error:
	var error := save.group([
		{"do": "reset", "reset": "dawn"},
		{"do": "earn", "currency": "moonstones", "amount": get_dawn_reward()},
	])
	_update_income()
	return error


func get_price(generator: StringName) -> WaymarkAmount:
	return WaymarkAmount.geometric_cost(_get_data(generator).price, PRICE_RATIO, save.get_owned(generator)).ceil()


func get_income_of(generator: StringName) -> WaymarkAmount:
	return _get_bonus().multiply(_get_data(generator).income)


func get_income() -> WaymarkAmount:
	return save.state.get_rate(&"glow")


func get_dawn_progress() -> Dictionary:
	return save.get_progress(&"dawn", WaymarkState.Kind.RESET)


func get_dawn_reward() -> WaymarkAmount:
	var earned: WaymarkAmount = get_dawn_progress().requirements[0].current
	return earned.divide(1000).sqrt().floor()


func _get_bonus() -> WaymarkAmount:
	return save.balance(&"moonstones").multiply(0.1).add(1)


func _get_data(generator: StringName) -> Dictionary:
	return save.state.get_data(generator, WaymarkState.Kind.GENERATOR)


## From here on the clock brings the glow in, so no frame has anything to do.
func _update_income() -> void:
	var income := WaymarkAmount.new()
	for generator in save.state.get_names(WaymarkState.Kind.GENERATOR):
		income = income.add(get_income_of(generator).multiply(save.get_owned(generator)))
	save.set_rate(&"glow", income)


func _pay_for_absence(seconds: float) -> void:
	_update_income()
	var before := save.balance(&"glow")
	save.advance_time(seconds)
	absence = seconds
	offline_income = save.balance(&"glow").subtract(before)


func _thank(migration: WaymarkMigration) -> bool:
	if not migration.is_new_save:
		migration.add({"do": "earn", "currency": "glow", "amount": 500, "why": "thanks"})
	return true
