@tool
extends RefCounted
# Rules and the options of an opening, as the C API takes them. A failure is told to `caller`.

const Json := preload("json.gd")
const Paths := preload("paths.gd")

const OPEN_ONE_FILE := 32
# Each one's flag in the C API, and the value that sets it.
const SWITCHES := {
	"create": [1, false],
	"allow_downgrade": [2, true],
	"check_winnable": [4, true],
	"hear_everything": [8, true],
	"repair": [16, true],
}


# Broken or missing rules still give a handle, since a save can open on its own copy.
static func rules(source: Variant, caller: WaymarkObject) -> WaymarkNative:
	if source is String or source is StringName:
		var path := Paths.resolve(source)
		if path.get_extension() in ["tres", "res"] and ResourceLoader.exists(path):
			return rules(load(path), caller)
		if not FileAccess.file_exists(path):
			return caller._call("rules_load", [path])
		return _parse(FileAccess.get_file_as_bytes(path), path, caller)
	if source is Dictionary:
		return _parse(Json.of_document(source).to_utf8_buffer(), "the rules", caller)
	if source is JSON:
		var json: JSON = source
		return rules(json.resource_path if json.resource_path else json.data, caller)
	if source is Array:
		source = WaymarkRules.of(source)
	if source is WaymarkRules:
		var resource: WaymarkRules = source
		var name := resource.resource_path if resource.resource_path else "the rules"
		return _parse(Json.of_document(resource.to_dictionary()).to_utf8_buffer(), name, caller)
	caller._fail(&"invalid_input", "rules are a path, a Dictionary, a WaymarkRules or an Array of WaymarkEntry")
	return null


# Empty on failure.
static func open_options(given: Dictionary, caller: WaymarkObject) -> Dictionary:
	var options := {"flags": OPEN_ONE_FILE, "income_sync_msec": 0}
	for key: String in given:
		if SWITCHES.has(key) and given[key] is bool:
			options.flags |= SWITCHES[key][0] if given[key] == SWITCHES[key][1] else 0
		elif key == "income_sync_msec" and given[key] is int:
			options.income_sync_msec = given[key] if given[key] != 0 else 1
		elif key == "migrators" and _are_migrators(given[key]):
			options.migrators = {}
			for name: String in given[key]:
				options.migrators[name] = WaymarkMigration._run_migrator.bind(given[key][name])
		elif key in ["old_save", "old_save_map"]:
			_add_document(options, key, given[key])
		else:
			caller._fail(&"invalid_input", 'the option "%s" is unknown, or has the wrong type' % key)
			return {}
	if options.has("old_save") and not options.has("old_save_map"):
		caller._fail(&"invalid_input", 'the option "old_save" needs "old_save_map"')
		return {}
	return options


static func _parse(bytes: PackedByteArray, name: String, caller: WaymarkObject) -> WaymarkNative:
	return caller._call("rules_parse", [bytes, bytes.size(), name])


static func _are_migrators(value: Variant) -> bool:
	if value is not Dictionary:
		return false
	var migrators: Dictionary = value
	return migrators.values().all(func(one: Variant) -> bool: return one is Callable)


# A game's loader gives null or nothing for a player who has no old save.
static func _add_document(options: Dictionary, key: String, source: Variant) -> void:
	if not source:
		return
	if source is String or source is StringName:
		options[key] = Paths.for_reading(source)
	else:
		options[key] = "the " + key.replace("_", " ")
		options[key + "_text"] = Json.of_document(source)
