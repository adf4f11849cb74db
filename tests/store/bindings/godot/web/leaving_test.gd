extends "suite.gd"
# The first of two visits. returning_test.gd is the second.


func test_playing() -> void:
	var save := new_save()
	same(save.open("user://visits.waymark", RULES), OK)
	save.earn("gold", 60)
	save.flush()
	same(await save.stored, save.state.get_seq())
