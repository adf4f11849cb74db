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
	TIME, ## Game time, in milliseconds or as in [code]1h30m[/code].
	FLAGS, ## How many of a family of flags are set.
	HAS, ## How many of an item are carried or installed.
	OF, ## How many of [member parts] hold.
	FLAG, ## The flag is set.
	KNOWS, ## The thing is known.
	GOAL, ## The goal is completed.
	ANY, ## One of [member parts] holds.
	ALL, ## Each of [member parts] holds.
	INSTALLED, ## The item is installed.
	AT, ## The player is at the place.
	VISITED, ## The player has been there.
	LYING, ## How many of an item lie at [member place].
	CONDITION, ## The named condition holds.
	SUM, ## The total of what [member parts] measure. Their comparisons and amounts are ignored.
}

const _Amounts := preload("../internal/amounts.gd")
const _Ids := preload("../internal/ids.gd")

# For each: the key that takes its id or parts, the section of that id, and the other properties that it uses.
const _FORMS := {
	Measure.BALANCE: ["currency", "currency", "id amount"],
	Measure.EARNED: ["currency", "currency", "id amount since measure"],
	Measure.SPENT: ["currency", "currency", "id amount since measure"],
	Measure.OWNED: ["generator", "generator", "id amount"],
	Measure.PURCHASED: ["generator", "generator", "id amount since measure"],
	Measure.STAT: ["stat", "stat", "id amount since"],
	Measure.VALUE: ["value", "", "id amount"],
	Measure.RESETS: ["resets", "reset", "id amount since"],
	Measure.TIME: ["", "", "amount since measure"],
	Measure.FLAGS: ["flags", "flag", "id amount"],
	Measure.HAS: ["has", "item", "id amount"],
	Measure.OF: ["of", "", "parts amount"],
	Measure.FLAG: ["flag", "flag", "id"],
	Measure.KNOWS: ["knows", "knowledge", "id"],
	Measure.GOAL: ["goal", "goal", "id"],
	Measure.ANY: ["any", "", "parts"],
	Measure.ALL: ["all", "", "parts"],
	Measure.INSTALLED: ["installed", "item", "id"],
	Measure.AT: ["at", "place", "id"],
	Measure.VISITED: ["visited", "place", "id"],
	Measure.LYING: ["lying", "item", "id amount place"],
	Measure.CONDITION: ["condition", "condition", "id"],
	Measure.SUM: ["sum", "", "parts amount"],
}
const _SIGNS := {"at_least": "≥", "above": ">", "at_most": "≤", "below": "<", "exactly": "="}

## The inspector shows only the properties that this uses.
@export var measure := Measure.BALANCE:
	set(value):
		measure = value
		_retitle()
		notify_property_list_changed()
## The currency, generator, flag or other thing that is measured.
@export var id: StringName:
	set(value):
		id = value
		_retitle()
## Where the items lie.
@export var place: StringName:
	set(value):
		place = value
		_retitle()
## How the measure must compare to the amount.
@export_enum("at_least", "above", "at_most", "below", "exactly") var comparison := "at_least":
	set(value):
		comparison = value
		_retitle()
## Such as [code]130[/code] or [code]1.5e400[/code].
@export var amount := "1":
	set(value):
		amount = value
		_retitle()
# A property of the script's own class would keep the script from ever being freed.
## If given, the amount is multiplied by what this measures.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "WaymarkRequirement") var times: Resource:
	set(value):
		times = value
		_retitle()
## If given, only what happened since this reset counts.
@export var since: StringName:
	set(value):
		since = value
		_retitle()
## The requirements inside.
@export_custom(PROPERTY_HINT_TYPE_STRING, "24/17:WaymarkRequirement") # Objects, which are resources.
var parts: Array:
	set(value):
		parts = value
		_retitle()
## Whether it must not hold.
@export var negated := false:
	set(value):
		negated = value
		_retitle()

## Setting it or [member exponent] sets [member amount] to this times ten to that power.
var mantissa := 1.0:
	set(value):
		mantissa = value
		amount = _Amounts.to_text(mantissa, exponent)
## See [member mantissa].
var exponent := 0:
	set(value):
		exponent = value
		amount = _Amounts.to_text(mantissa, exponent)


func _validate_property(property: Dictionary) -> void:
	var needs: String = "amount" if property.name in ["comparison", "times"] else property.name
	if needs in ["id", "place", "amount", "since", "parts"] and not _uses(needs):
		property.usage &= ~PROPERTY_USAGE_EDITOR
	_Ids.suggest(property, {"id": _FORMS[measure][1], "place": "place", "since": "reset"}.get(property.name, ""))


## The condition as in a rules file.
func to_dictionary() -> Dictionary:
	var condition := _get_quantity()
	if _uses("amount"):
		condition[comparison] = amount
		if times != null:
			condition[comparison] = times._get_quantity().merged({"times": amount})
	return {"not": condition} if negated else condition


func _get_quantity() -> Dictionary:
	var quantity := {}
	if _uses("id"):
		quantity[_FORMS[measure][0]] = id
	if _uses("parts"):
		quantity[_FORMS[measure][0]] = _list(parts, &"_get_quantity" if measure == Measure.SUM else &"to_dictionary")
	if _uses("measure"):
		quantity.measure = _get_measure_name()
	if _uses("place"):
		quantity["in"] = place
	if _uses("since") and since:
		quantity.since = since
	return quantity


func _uses(property: String) -> bool:
	return property in _FORMS[measure][2].split(" ")


func _get_measure_name() -> String:
	return str(Measure.find_key(measure)).to_lower()


func _describe_quantity() -> String:
	var words := PackedStringArray([] if measure == Measure.BALANCE else [_get_measure_name()])
	if _uses("id"):
		words.append(id)
	if _uses("parts"):
		words.append("%d parts" % parts.size())
	if _uses("place"):
		words.append("in " + place)
	if _uses("since") and since:
		words.append("since " + since)
	return " ".join(words)


# The inspector shows a resource's name in its row.
func _retitle() -> void:
	var title := ("not " if negated else "") + _describe_quantity()
	if _uses("amount"):
		title += " %s %s" % [_SIGNS.get(comparison, comparison), amount]
		title += " × " + times._describe_quantity() if times != null else ""
	resource_name = title


# An empty element stays as a mistake, since leaving it out would make the goal easier.
static func _list(requirements: Array, writer := &"to_dictionary") -> Array[Dictionary]:
	var conditions: Array[Dictionary] = []
	for requirement: Resource in requirements:
		conditions.append(requirement.call(writer) if requirement != null else {})
	return conditions
