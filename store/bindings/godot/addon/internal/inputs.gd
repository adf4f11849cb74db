@tool
extends RefCounted
# Rules and the options of an opening, as the extension takes them. A failure is told to `caller`.

const Json := preload("json.gd")
const Paths := preload("paths.gd")

const SWITCHES := ["create", "allow_downgrade", "check_winnable", "hear_everything", "repair", "is_profile"]


# Broken or missing rules still give a handle, since a save can open on its own copy. `data` gets the data of each
# entry as the game has it, by "section:id".
static func rules(source: Variant, caller: WaymarkObject, data := {}) -> WaymarkNative:
	if source is String or source is StringName:
		var path := Paths.resolve(source)
		if path.get_extension().to_lower() in ["tres", "res"] and ResourceLoader.exists(path):
			var loaded := load(path) as WaymarkRules
			return rules(loaded, caller, data) if loaded != null else WaymarkNative.unusable_rules(path + ": Godot cannot load it as a WaymarkRules")
		if not FileAccess.file_exists(path):
			return caller._call("rules_load", [path])
		return _parse(FileAccess.get_file_as_bytes(path), path, caller)
	if source is JSON:
		var json: JSON = source
		return rules(json.resource_path if json.resource_path else json.data, caller, data)
	if source is Array:
		source = WaymarkRules.of(source)
	if source is not Dictionary and source is not WaymarkRules:
		caller._fail(&"invalid_input", "rules are a path, a Dictionary, a WaymarkRules or an Array of WaymarkEntry")
		return null
	var document: Dictionary = source if source is Dictionary else source.to_dictionary()
	for section: Variant in document:
		for entry: Variant in document[section] if document[section] is Array else []:
			if entry is Dictionary and entry.has("data"):
				data.get_or_add("%s:%s" % [section, entry.get("id")], [entry.data].duplicate(true))
	var name: String = source.resource_path if source is WaymarkRules and source.resource_path else "the rules"
	return _parse(Json.of_document(document).to_utf8_buffer(), name, caller)


# Empty on failure.
static func open_options(given: Dictionary, caller: WaymarkObject) -> Dictionary:
	var options := {"create": true, "income_sync_msec": 0, "history_limit": 0}
	for key: String in given:
		if key in SWITCHES and given[key] is bool:
			options[key] = given[key]
		elif key in ["income_sync_msec", "history_limit"] and given[key] is int:
			options[key] = given[key] if given[key] != 0 else 1
		elif key == "profile" and given[key] is String:
			options.profile = Paths.to_system(given[key]) as Variant if given[key] else null
		elif key == "migrators" and _are_migrators(given[key]):
			options.migrators = {}
			for name: String in given[key]:
				options.migrators[name] = WaymarkMigration._run_migrator.bind(given[key][name])
		elif key not in ["old_save", "old_save_map"]:
			caller._fail(&"invalid_input", 'the option "%s" is unknown, or has the wrong type' % key)
			return {}
		elif not _add_document(options, key, given[key]):
			caller._fail(&"invalid_input", 'the option "%s" is a path, a Dictionary, a ConfigFile or an object with a script' % key)
			return {}
	if options.has("old_save") and not options.has("old_save_map"):
		caller._fail(&"invalid_input", 'the option "old_save" needs "old_save_map"')
		return {}
	return options


static func _parse(bytes: PackedByteArray, name: String, caller: WaymarkObject) -> WaymarkNative:
	var parsed: WaymarkNative = caller._call("rules_parse", [bytes, bytes.size(), name])
	# For web_search.gd, whose worker has to read them again.
	if parsed != null and OS.has_feature("web"):
		parsed.set_meta(&"bytes", bytes)
		parsed.set_meta(&"name", name)
	return parsed


static func _are_migrators(value: Variant) -> bool:
	if value is not Dictionary:
		return false
	var migrators: Dictionary = value
	return migrators.values().all(func(one: Variant) -> bool: return one is Callable)


# A game's loader gives null or nothing for a player who has no old save. Returns whether it can be read.
static func _add_document(options: Dictionary, key: String, source: Variant) -> bool:
	if not source or (source is ConfigFile and source.get_sections().is_empty()):
		return true
	if source is String or source is StringName:
		options[key] = Paths.for_reading(source)
		return true
	options[key] = "the " + key.replace("_", " ")
	options[key + "_text"] = Json.of_document(source)
	return options[key + "_text"][0] in "{["
