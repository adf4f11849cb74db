class_name Hollow
extends Node
## The game itself: prices, income, the prestige and time away. All that lasts is in [member save].

const PRICE_RATIO := 1.15
const LONGEST_ABSENCE := 8.0 * 3600.0
const SHORTEST_ABSENCE := 10.0

var save := WaymarkSave.new()
## What the player earned while away.
var offline_income := WaymarkAmount.new()

var _income := WaymarkAmount.new()


func _init() -> void:
	add_child(save)
	save.generator_changed.connect(_update_income.unbind(1))


func _process(delta: float) -> void:
	if save.is_open() and _income.is_above(0):
		save.accrue(&"glow", _income.multiply(delta))


func start(path: String, version: String, now := Time.get_unix_time_from_system()) -> Error:
	var last_played: float = WaymarkFile.new(path).get_summary().get("last_played", now * 1000.0) / 1000.0
	var options := {"repair": true, "migrators": {"thanks_for_1.0": _thank} if version == "1.1" else {}}
	var error := save.open(path, "res://rules-%s.tres" % version, options)
	if error == OK:
		_update_income()
		_pay_for_absence(minf(now - last_played, LONGEST_ABSENCE))
	return error


func catch_firefly() -> void:
	var worth := _get_bonus().multiply(5 if save.has_flag(&"silk_net") else 1)
	save.group([{"do": "earn", "currency": "glow", "amount": worth}, {"do": "note", "stat": "catches"}], "catch")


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
	return _income


func get_dawn_progress() -> Dictionary:
	return save.get_progress(&"dawn", WaymarkState.Kind.RESET)


func get_dawn_reward() -> WaymarkAmount:
	var earned: WaymarkAmount = get_dawn_progress().requirements[0].current
	return earned.divide(1000).sqrt().floor()


func _get_bonus() -> WaymarkAmount:
	return save.balance(&"moonstones").multiply(0.1).add(1)


func _get_data(generator: StringName) -> Dictionary:
	return save.state.get_data(generator, WaymarkState.Kind.GENERATOR)


func _update_income() -> void:
	_income = WaymarkAmount.new()
	for generator in save.state.get_names(WaymarkState.Kind.GENERATOR):
		_income = _income.add(get_income_of(generator).multiply(save.get_owned(generator)))


func _pay_for_absence(seconds: float) -> void:
	offline_income = _income.multiply(floorf(seconds) if seconds >= SHORTEST_ABSENCE else 0.0)
	if offline_income.is_above(0):
		save.advance_time(seconds)
		save.earn(&"glow", offline_income, "offline")


func _thank(migration: WaymarkMigration) -> bool:
	if not migration.is_new_save:
		migration.add({"do": "earn", "currency": "glow", "amount": 500, "why": "thanks"})
	return true
