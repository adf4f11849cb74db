extends "suite.gd"
# Only for an exported game.


func test_the_pack_has_what_waymark_reads_and_no_other_toml() -> void:
	check(OS.has_feature("template") and FileAccess.file_exists(RULES))
	check(not FileAccess.file_exists("res://data/private.toml"))
	same(new_save().open("res://slot.waymark", RULES), ERR_FILE_CANT_WRITE)
