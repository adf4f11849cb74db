@tool
class_name WaymarkCurrency
extends WaymarkEntry
## Something that the player earns and spends.

const _Amounts := preload("../internal/amounts.gd")

## A new player's balance, such as [code]130[/code] or [code]1.5e400[/code].
@export var start := "0"
## The most that rates and earnings bring the balance to. Empty means no limit.
@export var maximum: String
## If given, the maximum is multiplied by what this measures, such as a stat.
@export var maximum_times: WaymarkRequirement
## Whether only the start, recipes and goals provide it, so that hints do not assume more can be had.
@export var finite := false
## Whether the balance may go below zero.
@export var debt := false
## Whether a rewind takes it back too.
@export var rewinds := true

## Setting it or [member start_exponent] sets [member start] to this times ten to that power.
var start_mantissa := 0.0:
	set(value):
		start_mantissa = value
		start = _Amounts.to_text(start_mantissa, start_exponent)
## See [member start_mantissa].
var start_exponent := 0:
	set(value):
		start_exponent = value
		start = _Amounts.to_text(start_mantissa, start_exponent)


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	entry.start = start
	entry.merge(_filled({"debt": debt, "finite": finite, "max": maximum}))
	if maximum_times != null:
		entry.max = maximum_times._get_quantity().merged({"times": maximum if maximum else "1"})
	if not rewinds:
		entry.rewind = false
	return entry


func _get_section() -> String:
	return "currency"
