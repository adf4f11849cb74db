@tool
class_name WaymarkState
extends WaymarkObject
## What a player has, now or at a past moment.
##
## It comes from [member WaymarkSave.state], [method WaymarkHistory.get_state_at] or
## [member WaymarkMigration.state]. An id that the save has never had gives zero.

## What an id names.
enum Kind { CURRENCY, GENERATOR, FLAG, KNOWLEDGE, GOAL, RESET, ITEM, PLACE, RECIPE, VALUE, STAT }

enum _Fact { FLAG_SET, KNOWN, COMPLETED, VISITED, CARRIED, INSTALLED, USED, WORKING }

const _Json := preload("internal/json.gd")


## A state that keeps this moment, and may go to another thread.
func duplicate() -> WaymarkState:
	return _of(_ask("state_copy"))


## The number of the last event.
func get_seq() -> int:
	return _ask("state_seq", [], 0)


## The game time of the last event.
func get_time_msec() -> int:
	return _ask("state_time", [], 0)


## What the player can spend.
func balance(currency: StringName) -> WaymarkAmount:
	return get_currency(currency).balance


## [code]balance[/code], and the lifetime totals [code]earned[/code] and [code]spent[/code], each a
## [WaymarkAmount].
func get_currency(id: StringName) -> Dictionary:
	return _call("state_currency", [_handle, id])


## [code]owned[/code], [code]purchased_count[/code], [code]unlocked[/code] and [code]available[/code].
func get_generator(id: StringName) -> Dictionary:
	return _call("state_generator", [_handle, id])


## How many of a generator the player owns.
func get_owned(generator: StringName) -> int:
	return get_generator(generator).owned


## [code]null[/code] before the first note, except that a sum starts at 0.
func get_stat(id: StringName) -> WaymarkAmount:
	return _if_valid(_call("state_stat", [_handle, id]))


## Whether the flag is set.
func has_flag(flag: StringName) -> bool:
	return _fact(_Fact.FLAG_SET, flag) != 0


## Whether the player has learned this.
func knows(knowledge: StringName) -> bool:
	return _fact(_Fact.KNOWN, knowledge) != 0


## Whether the goal is completed.
func is_completed(goal: StringName) -> bool:
	return _fact(_Fact.COMPLETED, goal) != 0


## The game's own value. A whole number comes back as an [int], even if it went in as a [float],
## and one too large for a [float] as a [WaymarkAmount].
func get_value(key: StringName, default: Variant = null) -> Variant:
	var value: Variant = WaymarkNative.invoke("state_value", [_handle, key])[1]
	return default if value == null else _Json.restore(value)


## The game's own value with all 18 digits, or [code]null[/code] if it is no number.
func get_amount(key: StringName) -> WaymarkAmount:
	return _if_valid(_call("state_number", [_handle, key]))


## How far the player is toward a goal, or toward what a reset, recipe, place or item requires:
## [code]id[/code], [code]name[/code], [code]completed[/code], [code]fraction[/code],
## [code]log_fraction[/code] and [code]requirements[/code].
## [br][br]A requirement has [code]measure[/code], [code]id[/code], [code]met[/code], both
## fractions, [code]current[/code] and [code]needed[/code] as [WaymarkAmount]s, and English
## [code]text[/code].
func get_progress(id: StringName, kind := Kind.GOAL) -> Dictionary:
	return _typed_progress(_ask("state_progress_of", [kind, id], {}))


## The [method get_progress] of each goal that unlocks a generator, flag or knowledge.
func get_unlocked_by(id: StringName, kind := Kind.GENERATOR) -> Array[Dictionary]:
	var goals: Array = _ask("state_unlocked_by", [kind, id], [])
	return _dictionaries(goals.map(_typed_progress))


## [code]id[/code], [code]name[/code] and [code]completed[/code] of each chapter, in order.
func get_chapters() -> Array[Dictionary]:
	return _dictionaries(_ask("state_chapters", [], []))


## The name to show for each id of a kind, in the order of the rules.
func get_names(kind: Kind) -> Dictionary[StringName, String]:
	var names: Dictionary[StringName, String] = {}
	names.assign(_ask("state_names", [kind], {}))
	return names


## The [code]data[/code] that the rules give an entry, or [code]null[/code].
func get_data(id: StringName, kind := Kind.GOAL) -> Variant:
	var section: String = Kind.find_key(kind)
	return _Json.restore(WaymarkNative.invoke("state_data", [_handle, section.to_lower(), id])[1])


## The event that each checkpoint names.
func get_checkpoints() -> Dictionary[StringName, int]:
	return _counts(_ask("state_checkpoints", [], {}))


## Where the player is. Empty in a game without places.
func get_place() -> StringName:
	return _ask("state_place", [], &"")


## Whether the player has ever been there.
func has_visited(place: StringName) -> bool:
	return _fact(_Fact.VISITED, place) != 0


## How many the player carries, an installed one aside.
func get_carried(item: StringName) -> int:
	return _fact(_Fact.CARRIED, item)


## Whether the item is installed.
func is_installed(item: StringName) -> bool:
	return _fact(_Fact.INSTALLED, item) != 0


## Whether a recipe that works once is spent.
func is_used(recipe: StringName) -> bool:
	return _fact(_Fact.USED, recipe) != 0


## Whether the recipe is begun.
func is_working(recipe: StringName) -> bool:
	return _fact(_Fact.WORKING, recipe) != 0


## How many of each item lie at a place.
func get_lying(place: StringName) -> Dictionary[StringName, int]:
	return _counts(_ask("state_lying", [place], {}))


## All that [code]waymark state --json[/code] prints, the [code]digest[/code] included. Amounts are
## exact [String]s.
func to_dictionary() -> Dictionary:
	var all: Dictionary = _ask("state_describe", [], {})
	for key: String in all.get("values", {}):
		all["values"][key] = _Json.restore(all["values"][key])
	return all


static func _of(handle: WaymarkNative) -> WaymarkState:
	if handle == null:
		return null
	var state := WaymarkState.new()
	state._handle = handle
	return state


func _fact(fact: _Fact, id: StringName) -> int:
	return _call("state_fact", [_handle, fact, id])


static func _if_valid(amount: WaymarkAmount) -> WaymarkAmount:
	return amount if amount.is_valid() else null


static func _counts(table: Dictionary) -> Dictionary[StringName, int]:
	var counts: Dictionary[StringName, int] = {}
	counts.assign(table)
	return counts


static func _typed_progress(progress: Dictionary) -> Dictionary:
	for key: String in progress:
		var value: Variant = progress[key]
		match key:
			"id":
				progress[key] = StringName(value)
			"fraction", "log_fraction":
				progress[key] = float(value)
			"current", "needed", "amount" when value != null:
				progress[key] = WaymarkAmount.of(value)
			"data":
				progress[key] = _Json.restore(value)
			"requirements", "parts", "limits":
				for part: Dictionary in value:
					_typed_progress(part)
	return progress
