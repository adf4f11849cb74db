@tool
extends RefCounted
# Godot's values as JSON. What JSON has no form for is an object with one of these keys.

const PAIRS := "$pairs"
const ENGINE_VALUE := "$godot"
const NOT_SAVED: Array[Variant.Type] = [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]


# For actions, whose values `restore` brings back. An empty result is a failure, told to `caller`.
static func of_action(action: Variant, caller: WaymarkObject) -> String:
	if action is String:
		return action
	var refused: Array[String] = []
	var json := WaymarkNative.to_json(action, _tag.bind(refused))
	if refused.is_empty():
		return json
	caller._fail(&"invalid_input", "a value of type %s cannot be saved" % refused[0])
	return ""


# For rules, maps and old saves, which are read by JSON Pointers: keys become text, packed arrays
# lists, and an object its script's variables.
static func of_document(document: Variant) -> String:
	return WaymarkNative.to_json(document, _flatten)


static func restore(value: Variant) -> Variant:
	if value is Array:
		var list: Array = value
		return list.map(restore)
	if value is not Dictionary:
		return value
	var table: Dictionary = value
	if table.size() == 1 and table.has(ENGINE_VALUE):
		return JSON.to_native(table[ENGINE_VALUE], false)
	var restored := {}
	if table.size() == 1 and table.get(PAIRS) is Array:
		for pair: Variant in table[PAIRS]:
			if pair is not Array or len(pair) != 2:
				return table
			restored[restore(pair[0])] = restore(pair[1])
		return restored
	for key: String in table:
		restored[key] = restore(table[key])
	return restored


static func _tag(value: Variant, refused: Array[String]) -> Variant:
	if value is Dictionary:
		var table: Dictionary = value
		return {PAIRS: table.keys().map(func(key: Variant) -> Array: return [key, table[key]])}
	if typeof(value) in NOT_SAVED:
		if typeof(value) != TYPE_OBJECT or value != null:
			refused.append(type_string(typeof(value)))
		return null
	return {ENGINE_VALUE: JSON.from_native(value)}


static func _flatten(value: Variant) -> Variant:
	if value is Dictionary:
		return value
	if typeof(value) >= TYPE_PACKED_BYTE_ARRAY:
		return Array(value)
	if typeof(value) not in NOT_SAVED:
		return {ENGINE_VALUE: JSON.from_native(value)}
	if not is_instance_valid(value):
		return null
	var object: Object = value
	var variables := {}
	for property in object.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			var member: Variant = object.get(property.name)
			# A node leads to the whole game.
			variables[property.name] = null if is_instance_valid(member) and member is Node else member
	return variables
