@tool
extends EditorExportPlugin
# Fails an export for which the addon has no library. Godot would only warn, and the game would not start.

const EXTENSION := "res://addons/waymark/waymark.gdextension"
const ARCHITECTURES: Array[String] = ["x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc64", "wasm32", "loongarch64"]


func _get_name() -> String:
	return "Addon Waymark's libraries"


# A preset may leave the whole addon out.
func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	if path != EXTENSION:
		return
	var general := Array(features).filter(func(feature: String) -> bool: return feature not in ARCHITECTURES)
	for architecture in ARCHITECTURES:
		if architecture in features:
			_require(general + [architecture], architecture)
	if "universal" in features:
		_require(general, "both architectures")


func _require(features: Array, architecture: String) -> void:
	var library := _library_for(features)
	if FileAccess.file_exists(library) or (library and DirAccess.dir_exists_absolute(library)):
		return
	var cause := library + " is missing" if library else EXTENSION + " names none"
	var message := "Waymark has no library for %s on %s: %s." % [get_export_platform().get_os_name(), architecture, cause]
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Waymark", message)
	# A plugin cannot fail an export, but a library that cannot be copied does.
	add_shared_object("res://addons/waymark/bin/missing-library", [], "")


# As Godot chooses: of the entries whose every tag is a feature, the one with the most.
static func _library_for(features: Array) -> String:
	var extension := ConfigFile.new()
	extension.load(EXTENSION)
	var best := ""
	for key in extension.get_section_keys("libraries"):
		var tags := Array(key.split("."))
		if tags.all(features.has) and tags.size() > best.split(".", false).size():
			best = key
	return extension.get_value("libraries", best) if best else ""
