@tool
extends RefCounted
# Reads and writes the properties of objects, for resources and for nodes alike.


# By name, what Godot's own files would hold of a resource, and the variables of another object.
static func stored_by(object: Object) -> Dictionary[String, Dictionary]:
	var wanted := PROPERTY_USAGE_STORAGE if object is Resource else PROPERTY_USAGE_SCRIPT_VARIABLE
	var found: Dictionary[String, Dictionary] = {}
	for property in object.get_property_list():
		var is_default_of_resource: bool = property.name in ["resource_name", "resource_local_to_scene"] and not object.get(property.name)
		if property.usage & wanted and property.name not in ["script", "metadata/_custom_type_script"] and not is_default_of_resource:
			found[property.name] = property
	return found


# Returns whether the property took it. The save may be from when it had another type.
static func assign(object: Object, path: NodePath, value: Variant) -> bool:
	var before: Variant = object.get_indexed(path)
	if before is Array and value is Array and not before.is_same_typed(value) and before.is_typed():
		if not value.all(fits.bind(before.get_typed_builtin(), before.get_typed_class_name(), before.get_typed_script())):
			return false
		value = Array(value, before.get_typed_builtin(), before.get_typed_class_name(), before.get_typed_script())
	elif before is Dictionary and value is Dictionary and not before.is_same_typed(value) and before.is_typed():
		if not value.keys().all(func(key: Variant) -> bool: return fits_table(before, key, value[key])):
			return false
		var table: Dictionary = before.duplicate()
		table.assign(value)
		value = table
	elif before != null and before is not Object and not fits(value, typeof(before)) and _is_typed(object, path):
		return false
	object.set_indexed(path, value)
	return value is not Object or object.get_indexed(path) != null


static func fits_table(table: Dictionary, key: Variant, value: Variant) -> bool:
	return (fits(key, table.get_typed_key_builtin(), table.get_typed_key_class_name(), table.get_typed_key_script())
			and fits(value, table.get_typed_value_builtin(), table.get_typed_value_class_name(), table.get_typed_value_script()))


# Whether Godot would take the value where this type is declared, and lose nothing.
static func fits(value: Variant, type: int, engine_class := &"", script: Script = null) -> bool:
	match type:
		TYPE_NIL:
			return true
		TYPE_OBJECT:
			return value == null or value is Object and (is_instance_of(value, script) if script else value.is_class(engine_class))
		TYPE_FLOAT:
			return value is float or value is int
		TYPE_STRING, TYPE_STRING_NAME:
			return value is String or value is StringName
	return typeof(value) == type


static func _is_typed(object: Object, path: NodePath) -> bool:
	var name := str(path).trim_prefix(":")
	return not object.get_property_list().any(func(property: Dictionary) -> bool: return property.name == name and property.type == TYPE_NIL)
