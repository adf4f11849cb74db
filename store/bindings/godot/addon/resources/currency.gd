@tool
class_name WaymarkCurrency
extends WaymarkEntry
## Something that the player earns and spends.

## A new player's balance is this times ten to the [member start_exponent].
@export_range(-10, 10, 1e-9, "or_greater", "or_less", "hide_slider") var start_mantissa := 0.0
## See [member start_mantissa].
@export var start_exponent := 0
## Whether the balance may go below zero.
@export var debt := false
## Whether a rewind takes it back too.
@export var rewinds := true


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	entry.start = {"mantissa": start_mantissa, "exponent": start_exponent}
	entry.merge(_filled({"debt": debt}))
	if not rewinds:
		entry.rewind = false
	return entry


func _get_section() -> String:
	return "currency"
