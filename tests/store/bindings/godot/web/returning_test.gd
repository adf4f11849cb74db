extends "suite.gd"


func test_finding_the_first_visit() -> void:
	check(FileAccess.file_exists("user://visits.waymark"))
	var save := new_save()
	same([save.open("user://visits.waymark", RULES), str(save.balance("gold"))], [OK, "60"])
