extends "suite.gd"


# With the warnings that the runner makes errors.
func test_every_script_compiles() -> void:
	_load_scripts("res://")


func _load_scripts(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			check(load(folder.path_join(file)) != null, file)
	for inner in DirAccess.get_directories_at(folder):
		_load_scripts(folder.path_join(inner))
