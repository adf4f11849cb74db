extends "suite.gd"


# With the warnings that the runner makes errors.
func test_every_script_compiles() -> void:
	_load_scripts("res://")


func test_every_native_method_has_help() -> void:
	for native: String in ["WaymarkActions", "WaymarkAmount"]:
		var page := FileAccess.get_file_as_string("res://help/%s.xml" % native)
		for method in ClassDB.class_get_method_list(native, true):
			check(str(method.name).begins_with("_") or '<method name="%s"' % method.name in page, method.name)


func _load_scripts(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			check(load(folder.path_join(file)) != null, file)
	for inner in DirAccess.get_directories_at(folder):
		_load_scripts(folder.path_join(inner))
