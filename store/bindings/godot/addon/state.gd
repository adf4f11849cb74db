@tool
class_name WaymarkState
extends WaymarkObject
## What a player has, now or at a past moment.
##
## It comes from [member WaymarkSave.state], [method WaymarkHistory.get_state_at] or
## [member WaymarkMigration.state]. An id that the save has never had gives zero, and an open save
## reports that mistake once.

## What an id names.
enum Kind { CURRENCY, GENERATOR, FLAG, KNOWLEDGE, GOAL, RESET, ITEM, PLACE, RECIPE, VALUE, STAT }

enum _Fact { CARRIED = 4, USED = 6, WORKING }

const _Json := preload("internal/json.gd")
const _Packer := preload("internal/packer.gd")
const _Parts := preload("internal/parts.gd")
const _Progress := preload("internal/progress.gd")
const _Unpacker := preload("internal/unpacker.gd")

# By "section:id", each in an Array: the data of the entries that the game gave as its own values.
var _data: Dictionary


## A state that keeps this moment, and may go to another thread.
func duplicate() -> WaymarkState:
	var copy := _of(_ask("state_copy"))
	if copy != null:
		copy._data = _data
	return copy


## The number of the last event.
func get_seq() -> int:
	return _ask("state_seq", [], 0)


## The game time of the last event.
func get_time_msec() -> int:
	return _ask("state_time", [], 0)


## What the player can spend.
func balance(currency: StringName) -> WaymarkAmount:
	return WaymarkNative.read_balance(_handle, currency)


## [code]balance[/code], and the lifetime totals [code]earned[/code] and [code]spent[/code], each a
## [WaymarkAmount].
func get_currency(id: StringName) -> Dictionary:
	return _call("state_currency", [_handle, _known(id, Kind.CURRENCY)])


## What a currency or a stat changes by in a second. See [method WaymarkActions.set_rate].
func get_rate(id: StringName, kind := Kind.CURRENCY) -> WaymarkAmount:
	return _call("state_rate", [_handle, kind, _known(id, kind)])


## What the currency's maximum comes to, or [code]null[/code] if it has none.
func get_cap(currency: StringName) -> WaymarkAmount:
	var cap: WaymarkAmount = _call("state_cap", [_handle, _known(currency, Kind.CURRENCY)])
	return cap if cap.is_valid() else null


## The seconds until the balance is at least [param amount] at the present rates, or
## [constant @GDScript.INF] if it never will be.
func time_until(currency: StringName, amount: Variant) -> float:
	return _seconds(_ask("state_time_until", [_known(currency, Kind.CURRENCY), amount], -1))


## The same for the first goal that time alone will complete.
func time_until_next_goal() -> float:
	return _seconds(_ask("state_time_until_next_goal", [], -1))


## [code]owned[/code], [code]purchased_count[/code], [code]unlocked[/code] and [code]available[/code].
func get_generator(id: StringName) -> Dictionary:
	return _call("state_generator", [_handle, _known(id, Kind.GENERATOR)])


## How many of a generator the player owns.
func get_owned(generator: StringName) -> int:
	return WaymarkNative.read_owned(_handle, generator)


## [code]null[/code] before the first note, except that a sum starts at 0.
func get_stat(id: StringName) -> WaymarkAmount:
	return WaymarkNative.read_stat(_handle, id)


## Whether the flag is set.
func has_flag(flag: StringName) -> bool:
	return WaymarkNative.read_flag(_handle, flag)


## Whether the player has learned this.
func knows(knowledge: StringName) -> bool:
	return WaymarkNative.read_knows(_handle, knowledge)


## Whether the goal is completed.
func is_completed(goal: StringName) -> bool:
	return WaymarkNative.read_goal(_handle, goal)


## The game's own value, exactly as [method WaymarkActions.set_value] took it. Each call makes a new
## copy. The classes and files in [param default] count as allowed; see [method WaymarkSave.allow].
func get_value(key: StringName, default: Variant = null) -> Variant:
	if typeof(default) >= TYPE_OBJECT:
		_Packer.new().pack(default)
	var value: Variant = _get_value(key, default)
	return default if value == null else value


## The game's own value with all 18 digits, or [code]null[/code] if it is no number.
func get_amount(key: StringName) -> WaymarkAmount:
	return WaymarkNative.read_value(_handle, key)


## How far the player is toward a goal, or toward what a reset, recipe, place or item requires:
## [code]id[/code], [code]name[/code], [code]completed[/code], [code]fraction[/code],
## [code]log_fraction[/code], [code]requirements[/code] and [code]data[/code]. A goal also has its
## [code]description[/code], the path of its [code]icon[/code], and whether it is [code]hidden[/code].
## [br][br]A requirement has [code]measure[/code], [code]id[/code], [code]met[/code], both
## fractions, [code]current[/code] and [code]needed[/code] as [WaymarkAmount]s, and
## [code]text[/code]. That is English, unless the game translates a key such as
## [code]WAYMARK_BALANCE[/code].
func get_progress(id: StringName, kind := Kind.GOAL) -> Dictionary:
	return _finish_progress(_ask("state_progress_of", [kind, _known(id, kind)], {}), kind)


## The [method get_progress] of each goal that unlocks a generator, flag or knowledge.
func get_unlocked_by(id: StringName, kind := Kind.GENERATOR) -> Array[Dictionary]:
	var goals: Array = _ask("state_unlocked_by", [kind, _known(id, kind)], [])
	return _dictionaries(goals.map(_finish_progress.bind(Kind.GOAL)))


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
	var section := str(Kind.find_key(kind)).to_lower()
	var given: Array = _data.get("%s:%s" % [section, _known(id, kind)], [])
	return given.duplicate(true)[0] if given else _Json.restore(WaymarkNative.invoke("state_data", [_handle, section, id])[1])


## Whether [method WaymarkActions.redeem] has been done with this receipt.
func is_redeemed(receipt: String) -> bool:
	return _ask("state_redeemed", [receipt], 0) != 0


## The event that each checkpoint names.
func get_checkpoints() -> Dictionary[StringName, int]:
	return _counts(_ask("state_checkpoints", [], {}))


## Where the player is. Empty in a game without places.
func get_place() -> StringName:
	return _ask("state_place", [], &"")


## Whether the player has ever been there.
func has_visited(place: StringName) -> bool:
	return WaymarkNative.read_visited(_handle, place)


## How many the player carries, an installed one aside.
func get_carried(item: StringName) -> int:
	return _fact(_Fact.CARRIED, _known(item, Kind.ITEM))


## Whether the item is installed.
func is_installed(item: StringName) -> bool:
	return WaymarkNative.read_installed(_handle, item)


## Whether a recipe that works once is spent.
func is_used(recipe: StringName) -> bool:
	return _fact(_Fact.USED, _known(recipe, Kind.RECIPE)) != 0


## Whether the recipe is begun.
func is_working(recipe: StringName) -> bool:
	return _fact(_Fact.WORKING, _known(recipe, Kind.RECIPE)) != 0


## How many of each item lie at a place.
func get_lying(place: StringName) -> Dictionary[StringName, int]:
	return _counts(_ask("state_lying", [_known(place, Kind.PLACE)], {}))


## All that [code]waymark state --json[/code] prints, the [code]digest[/code] included. Amounts are
## exact [String]s.
func to_dictionary() -> Dictionary:
	var all: Dictionary = WaymarkNative.read_state(_handle) if _require_open() == OK else {}
	for key: String in all.get("values", {}):
		all["values"][key] = get_value(key)
	return all


static func _of(handle: WaymarkNative) -> WaymarkState:
	if handle == null:
		return null
	var state := WaymarkState.new()
	state._handle = handle
	return state


func _fact(fact: _Fact, id: StringName) -> int:
	return _call("state_fact", [_handle, fact, id])


func _known(id: StringName, kind: Kind) -> StringName:
	WaymarkNative.check_id(_handle, id, kind)
	return id


# Bytes, or else a value that came from JSON.
func _get_stored(key: StringName) -> Variant:
	return WaymarkNative.read_stored(_handle, key)


func _get_value(key: StringName, like: Variant) -> Variant:
	var stored: Variant = _get_stored(key)
	# The first byte is the type, and only an Array can stand in for something else.
	if stored is PackedByteArray and stored and stored[0] != TYPE_ARRAY:
		return bytes_to_var(stored)
	var unpacker := _Unpacker.new()
	var value: Variant = _decode(stored, unpacker, like)
	for problem in unpacker.problems:
		_warn('in the value "%s", %s' % [key, problem])
	return value


static func _decode(stored: Variant, unpacker: _Unpacker, like: Variant = null) -> Variant:
	if stored is not PackedByteArray:
		return _Json.restore(stored)
	return unpacker.unpack(bytes_to_var(stored), like) if stored else null


# The extension calls this for each `set`. It returns the bytes to store, which are none for a removal, or else the
# code and the message of a failure. `pending` is null outside a group, and has the bytes that earlier members stored.
func _encode(key: String, value: Variant, path: String, pending: Variant) -> Variant:
	# The types before an RID hold nothing that needs packing.
	if typeof(value) < TYPE_RID and value != null and path.is_empty() and pending == null:
		return var_to_bytes(value)
	if path:
		var unpacker := _Unpacker.new()
		var whole: Variant = _decode(pending[key] if pending and key in pending else _get_stored(key), unpacker)
		var failure: Array = [&"not_allowed", unpacker.problems[0]] if unpacker.problems else _Parts.replace(whole, path, value)
		if failure:
			return [_code_of(failure[0]), 'the path "%s" in "%s" cannot be set: %s' % [path, key, failure[1]]]
		value = whole
	var packer := _Packer.new()
	var bytes := packer.to_bytes(value) if value != null else PackedByteArray()
	for thing in packer.not_allowed:
		_warn('the value "%s" holds %s, which a later run will bring back only if the game allows it; see WaymarkSave.allow' % [key, thing])
	if packer.refusal:
		var message := 'the value "%s" cannot be saved: %s' % [key, packer.refusal]
		_warn(message, true)
		return [_code_of(&"invalid_input"), message]
	if pending != null:
		pending[key] = bytes
	return bytes


func _finish_progress(progress: Dictionary, kind: Kind) -> Dictionary:
	if progress.get("data") != null:
		progress.data = get_data(progress.id, kind)
	return _Progress.localize(progress)


static func _seconds(msec: int) -> float:
	return msec / 1000.0 if msec >= 0 else INF


static func _counts(table: Dictionary) -> Dictionary[StringName, int]:
	var counts: Dictionary[StringName, int] = {}
	counts.assign(table)
	return counts
