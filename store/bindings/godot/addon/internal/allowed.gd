@tool
extends RefCounted
# The classes and files that the game has named, which are all that a save may bring back.

# By the name that a save knows them by: a script's path, a weak reference to an inner class, or null for Godot's own.
static var _classes := {}
# Files, and folders with their last slash.
static var _paths: Dictionary[String, bool] = {}
# By a script's instance id.
static var _needs_arguments: Dictionary[int, bool] = {}


# See WaymarkSave.allow.
static func add(thing: Variant) -> void:
	if thing is Array:
		for one: Variant in thing:
			add(one)
	elif thing is Script:
		add_script(thing)
	elif thing is Resource:
		add(thing.resource_path)
	elif thing is String or thing is StringName:
		var path: String = ResourceUID.get_id_path(ResourceUID.text_to_id(thing)) if str(thing).begins_with("uid://") else thing
		if path.begins_with("res://"):
			_paths[path.simplify_path()] = true
			_paths[path.simplify_path().path_join("")] = true
		else:
			_add_class(path)


# With the global classes that extend it, and the scripts that its variables are declared with.
static func add_script(script: Script) -> void:
	var name := name_of(script)
	if _classes.has(name) and script_named(name) == script:
		return
	_classes[name] = script.resource_path if _is_file(script) else weakref(script)
	for property in script.get_script_property_list():
		add_declared(property)
	for global in ProjectSettings.get_global_class_list():
		if global.base == name:
			add_script(load(global.path))


# The global classes in a property's type, such as Dictionary[Slot, Item].
static func add_declared(property: Dictionary) -> void:
	if property.type not in [TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]:
		return
	var words: PackedStringArray = ("%s:%s" % [property.class_name, property.hint_string]).replace(";", ":").split(":")
	for global in ProjectSettings.get_global_class_list():
		if global["class"] in words and not _classes.has(str(global["class"])):
			add_script(load(global.path))


# An inner class has no name that a script can read, so its variables stand for one.
static func name_of(script: Script) -> String:
	if script.get_global_name():
		return script.get_global_name()
	if _is_file(script):
		return script.resource_path
	var variables := script.get_script_property_list().filter(func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE)
	return "class of " + ", ".join(variables.map(func(property: Dictionary) -> String: return property.name))


static func has_class(name: String) -> bool:
	return _classes.has(name)


# Null unless it is an allowed script.
static func script_named(name: String) -> Script:
	var found: Variant = _classes.get(name)
	if found is String:
		return load(found)
	return found.get_ref() if found != null else null


# Null unless it is an allowed class that holds data.
static func make(name: String) -> RefCounted:
	var script := script_named(name)
	var base: String = script.get_instance_base_type() if script != null else StringName(name)
	if not has_class(name) or not holds_data(base) or (script != null and needs_arguments(script)):
		return null
	return script.call(&"new") if script != null else ClassDB.instantiate(base)


static func needs_arguments(script: Script) -> bool:
	var id := script.get_instance_id()
	if not _needs_arguments.has(id):
		var found := script.get_script_method_list().filter(func(method: Dictionary) -> bool: return method.name == "_init")
		_needs_arguments[id] = not found.is_empty() and found[0].args.size() > found[0].default_args.size()
	return _needs_arguments[id]


static func holds_data(engine_class: String) -> bool:
	var is_a := func(parent: String) -> bool: return ClassDB.is_parent_class(engine_class, parent)
	return ClassDB.class_exists(engine_class) and is_a.call("RefCounted") and not ["Script", "PackedScene"].any(is_a)


static func has_file(path: String) -> bool:
	if path != path.simplify_path() or ".." in path.split("/") or not path.begins_with("res://"):
		return false
	var place := path
	while not _paths.has(place) and place != "res://":
		place = place.trim_suffix("/").get_base_dir().path_join("")
	return _paths.has(place)


static func _add_class(name: String) -> void:
	if ClassDB.class_exists(name):
		_classes[name] = null
	add_declared({"type": TYPE_OBJECT, "class_name": name, "hint_string": ""})


static func _is_file(script: Script) -> bool:
	return not script.resource_path.is_empty() and "::" not in script.resource_path
