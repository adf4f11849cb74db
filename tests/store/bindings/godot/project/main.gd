extends Node
# Runs each test_ method of the scripts that follow "--" on the command line, and fails if none ran.

const Suite := preload("suite.gd")


func _ready() -> void:
	await get_tree().process_frame
	var ran := 0
	for path in OS.get_cmdline_user_args():
		var script: GDScript = load(path)
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_"):
				var suite: Suite = script.new()
				suite.name = test
				add_child(suite)
				await suite.call(test)
				await get_tree().process_frame
				suite.free()
				ran += 1
	print("ran %d tests" % ran)
	get_tree().quit(0 if ran > 0 else 1)
