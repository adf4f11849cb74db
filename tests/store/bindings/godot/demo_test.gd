extends "suite.gd"
# Plays examples/godot by its buttons.

const Main := preload("res://main.gd")


func test_the_update_tells_the_player_what_they_gained() -> void:
	var main: Main = load("res://main.tscn").instantiate()
	add_child(main)
	_press(main, "New game")
	var save := main.hollow.save
	for click in 12:
		_press(main, "Catch")
	await frames()
	says(_text_of(main), "Jars   0 / 5")
	_press(main, "Buy for 10")
	same(save.get_owned("jar"), 1)
	save.earn("glow", 30000)
	for jar in 7:
		main.hollow.buy("jar")
	await frames()
	says(_text_of(main), "silk net: done")
	_press(main, "+5")
	same([save.get_owned("jar"), str(save.balance("moonstones"))], [0, "5"])
	var save_code: Main.SaveCode = main.get_node("%SaveCode")
	var code := save_code.copy()
	save.earn("moonstones", 1)
	save_code.paste(code.left(100))
	says(_text_of(main), "cut short")
	save_code.paste(code)
	same(str(save.balance("moonstones")), "5")
	_press(main, "Continue")
	_press(main, "Plant")
	var planted: Vector2 = main.get_node("Garden/Flower").position
	_press(main, "Slots")
	await frames()
	_press(main, "New game")
	check(save.is_completed("feat_first_light"))
	check(not main.has_node("Garden/Flower"))
	_press(main, "Slots")
	await frames()
	(main.get_node("%Update") as CheckButton).button_pressed = true
	_press(main, "Hollow 1")
	for news: String in ["Fill a shelf", "Quick hands", "Unlocked: Moon pool", "A gift"]:
		says(_text_of(main), news)
	same(save.balance("moonstones"), "7")
	same(main.get_node("Garden/Flower").position, planted)

	main.hollow.buy("jar")
	save.close()
	main.hollow.start(save.get_save_path(), "1.1", Time.get_unix_time_from_system() + 1e6)
	same(main.hollow.offline_income, "24480")
	says("".join(Main.News.lines(main.hollow)), "away for 480 min")
	main.free()


func test_the_menu_renames_undoes_and_keeps_settings() -> void:
	var main: Main = load("res://main.tscn").instantiate()
	add_child(main)
	_press(main, "Rename")
	var field: LineEdit = main.get_node("%Slots").get_child(0).get_node("%Name")
	field.text_submitted.emit("Dusk")
	_press(main, "Delete")
	_press(main, "Undo deleting “Dusk”")
	same(WaymarkSlots.new().list()[0].name, "Dusk")
	(main.get_node("%Swarm") as Slider).value = 2.0
	main.free()

	main = load("res://main.tscn").instantiate()
	add_child(main)
	same((main.get_node("%Swarm") as Slider).value, 2.0)
	await frames()
	(main.get_node("%Tabs") as TabContainer).current_tab = 1
	await frames()
	for text: String in ["Early riser", "Fireflies   12 / 250", "Moonflowers   1 / 5"]:
		says(_text_of(main), text)


func _press(main: Node, text: String) -> void:
	for button: Button in main.find_children("", "Button", true, false):
		if button.is_visible_in_tree() and not button.disabled and button.text.begins_with(text):
			button.pressed.emit()
			return
	check(false, "no button " + text)


func _text_of(main: Node) -> String:
	var text := ""
	for label: Label in main.find_children("", "Label", true, false):
		text += label.text + "\n" if label.is_visible_in_tree() else ""
	return text
