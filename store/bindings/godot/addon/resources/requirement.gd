@tool
class_name WaymarkRequirement
extends Resource
## One condition of a [WaymarkGoal] or a [WaymarkReset].

## What a requirement looks at.
enum Measure {
	BALANCE, ## Of a currency.
	EARNED, ## Of a currency, in all.
	SPENT, ## Of a currency, in all.
	OWNED, ## Of a generator.
	PURCHASED, ## Of a generator, in all.
	STAT, ## A stat.
	VALUE, ## The game's own value.
	RESETS, ## How often a reset was done.
	TIME, ## Game time, in milliseconds.
	FLAGS, ## How many of a family of flags are set.
	HAS, ## How many of an item are carried or installed.
	OF, ## How many of [member parts] hold.
	FLAG, ## The flag is set.
	KNOWS, ## The thing is known.
	GOAL, ## The goal is completed.
	ANY, ## One of [member parts] holds.
	ALL, ## Each of [member parts] holds.
}

const _COUNTED_SINCE: Array[Measure] = [
	Measure.EARNED, Measure.SPENT, Measure.PURCHASED, Measure.STAT, Measure.RESETS, Measure.TIME
]

## The inspector shows only the properties that this uses.
@export var measure := Measure.BALANCE:
	set(value):
		measure = value
		notify_property_list_changed()
## The currency, generator, flag or other thing that is measured.
@export var id: StringName
## How the measure must compare to the amount.
@export_enum("at_least", "above", "at_most", "below", "exactly") var comparison := "at_least"
## The amount is this times ten to the [member exponent].
@export_range(-10, 10, 1e-9, "or_greater", "or_less", "hide_slider") var mantissa := 1.0
## See [member mantissa].
@export var exponent := 0
## If given, only what happened since this reset counts.
@export var since: StringName
# An array of the script's own class would keep the script from ever being freed.
## The requirements inside.
@export_custom(PROPERTY_HINT_TYPE_STRING, "24/17:WaymarkRequirement") # Objects, which are resources.
var parts: Array
## Whether it must not hold.
@export var negated := false


func _validate_property(property: Dictionary) -> void:
	if not _uses(property.name):
		property.usage &= ~PROPERTY_USAGE_EDITOR


## The condition as in a rules file.
func to_dictionary() -> Dictionary:
	var key: String = str(Measure.find_key(measure)).to_lower()
	var condition := {}
	match measure:
		Measure.BALANCE:
			condition = {"currency": id}
		Measure.EARNED, Measure.SPENT:
			condition = {"currency": id, "measure": key}
		Measure.OWNED:
			condition = {"generator": id}
		Measure.PURCHASED:
			condition = {"generator": id, "measure": key}
		Measure.TIME:
			condition = {"measure": key}
		Measure.OF, Measure.ANY, Measure.ALL:
			condition = {key: _list(parts)}
		_:
			condition = {key: id}
	if _uses("comparison"):
		condition[comparison] = {"mantissa": mantissa, "exponent": exponent}
	if _uses("since") and since:
		condition.since = since
	return {"not": condition} if negated else condition


func _uses(property: String) -> bool:
	var has_parts := measure in [Measure.OF, Measure.ANY, Measure.ALL]
	match property:
		"id":
			return not has_parts and measure != Measure.TIME
		"comparison", "mantissa", "exponent":
			return measure <= Measure.OF
		"since":
			return measure in _COUNTED_SINCE
		"parts":
			return has_parts
	return true


# An empty element stays as a mistake, since leaving it out would make the goal easier.
static func _list(requirements: Array) -> Array[Dictionary]:
	var conditions: Array[Dictionary] = []
	for requirement: WaymarkRequirement in requirements:
		conditions.append(requirement.to_dictionary() if requirement != null else {})
	return conditions
