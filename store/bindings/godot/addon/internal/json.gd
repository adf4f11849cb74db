@tool
extends RefCounted
# Godot's values in the JSON of rules, maps and old saves. What JSON has no form for is an object with one of these
# keys. Values that the first releases stored have them too.

const PAIRS := "$pairs"
const ENGINE_VALUE := "$godot"


# Keys become text, packed arrays lists, a resource that has a file its path, and another object its variables.
static func of_document(document: Variant) -> String:
	return WaymarkNative.to_json(document, _flatten.bind(document))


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


static func _flatten(value: Variant, document: Variant) -> Variant:
	if typeof(value) >= TYPE_PACKED_BYTE_ARRAY:
		return Array(value)
	if typeof(value) not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
		return {ENGINE_VALUE: JSON.from_native(value)}
	if not is_instance_valid(value):
		return null
	if value is ConfigFile:
		return _sections_of(value)
	if value is JSON:
		return value.data
	var object: Object = value
	if object.get_script() == null and object is Resource and object.resource_path and not is_same(object, document):
		return object.resource_path
	if object.get_script() == null:
		return null
	var variables := {}
	for property in object.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			var member: Variant = object.get(property.name)
			# A node leads to the whole game.
			variables[property.name] = null if is_instance_valid(member) and member is Node else member
	return variables


static func _sections_of(file: ConfigFile) -> Dictionary:
	var sections := {}
	for section in file.get_sections():
		# Keys that come before the first section are at the top.
		var values: Dictionary = sections.get_or_add(section, {}) if section else sections
		for key in file.get_section_keys(section):
			values[key] = file.get_value(section, key)
	return sections
