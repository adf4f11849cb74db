extends "suite.gd"
# Prints each of Waymark's files, which are known by their dates, once the page has stored them.


func test_listing_the_files() -> void:
	var save := new_save()
	same([save.open(":memory:/inventory", RULES), save.close()], [OK, OK])
	await save.stored
	_list("user://")


func _list(folder: String) -> void:
	var entries := DirAccess.open(folder)
	entries.include_hidden = true
	for file in entries.get_files():
		var file_path := folder.path_join(file)
		if FileAccess.get_modified_time(file_path) < 10 and FileAccess.get_file_as_bytes(file_path):
			print("file ", file_path, " ", FileAccess.get_md5(file_path))
	for inner in entries.get_directories():
		_list(folder.path_join(inner))
