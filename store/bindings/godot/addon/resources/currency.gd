@tool
class_name WaymarkCurrency
extends WaymarkEntry
## Something that the player earns and spends.

const _Amounts := preload("../internal/amounts.gd")

## A new player's balance, such as [code]130[/code] or [code]1.5e400[/code].
@export var start := "0"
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
	entry.merge(_filled({"debt": debt}))
	if not rewinds:
		entry.rewind = false
	return entry


func _get_section() -> String:
	return "currency"
