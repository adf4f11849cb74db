@tool
extends RefCounted
# Follows a JSON Pointer through Godot's containers, whose keys need not be text.

const Properties := preload("properties.gd")


# Changes `whole` in place, where null removes. Returns nothing, or the name and the cause of a failure.
static func replace(whole: Variant, path: String, part: Variant) -> Array:
	if not path.begins_with("/") or path.replace("~0", "").replace("~1", "").contains("~"):
		return [&"invalid_input", 'it is no JSON Pointer such as "/party/0/name"']
	var steps := path.substr(1).split("/")
	var parent: Variant = whole
	for depth in steps.size():
		var reached := '"/%s"' % "/".join(steps.slice(0, depth)) if depth > 0 else "the value"
		if parent is not Array and parent is not Dictionary:
			return [&"not_found", reached + (" is missing" if parent == null else " is neither an Array nor a Dictionary")]
		var step := steps[depth].replace("~1", "/").replace("~0", "~")
		var is_last := depth == steps.size() - 1
		if parent is Dictionary:
			if is_last:
				return _put_member(parent, _key_for(parent, step), part)
			parent = parent.get(_key_for(parent, step))
		elif step == str(step.to_int()) and step.to_int() >= 0 and step.to_int() < parent.size():
			if is_last:
				return _put_element(parent, step.to_int(), part)
			parent = parent[step.to_int()]
		elif step == "-" and is_last:
			return _put_element(parent, parent.size(), part)
		else:
			return [&"not_found", reached + ' is an Array without that element; "-" appends']
	return []


# A new key is an integer where the others are.
static func _key_for(table: Dictionary, step: String) -> Variant:
	var keys := table.keys()
	if step in keys:
		return step
	var found := keys.find_custom(func(key: Variant) -> bool: return str(key) == step)
	if found >= 0:
		return keys[found]
	var has_integers := table.get_typed_key_builtin() == TYPE_INT or (keys and keys.all(func(key: Variant) -> bool: return key is int))
	return type_convert(step, TYPE_INT if has_integers and step == str(step.to_int()) else table.get_typed_key_builtin() if table.get_typed_key_builtin() == TYPE_STRING_NAME else TYPE_STRING)


static func _put_member(table: Dictionary, key: Variant, part: Variant) -> Array:
	if part == null:
		table.erase(key)
	elif Properties.fits_table(table, key, part):
		table[key] = part
	else:
		return [&"invalid_input", "the Dictionary is of other types"]
	return []


static func _put_element(list: Array, index: int, part: Variant) -> Array:
	if part == null:
		if index < list.size():
			list.remove_at(index)
	elif not Properties.fits(part, list.get_typed_builtin(), list.get_typed_class_name(), list.get_typed_script()):
		return [&"invalid_input", "the Array is of another type"]
	elif index < list.size():
		list[index] = part
	else:
		list.append(part)
	return []
