extends "suite.gd"

const Creature := preload("things/creature.gd")
const CREATURE := preload("things/creature.tscn")
const LEVEL := preload("things/level.tscn")
const WORLD := {"game": {"id": "world"}, "reset": [{"id": "again", "values": ["scene:*"]}]}
const HERO := "scene:things/level.tscn:Hero"

var _level: Node


func test_properties_and_spawned_scenes_outlast_the_scene_and_the_run() -> void:
	var save := opened(WORLD)
	_enter()
	_play()
	var played := _describe()
	_enter()
	same(_describe(), played)
	_level.free()
	save.close()
	_enter()
	check(_describe() != played)
	save.open(path())
	same(_describe(), played)


func test_a_rewind_a_reset_and_another_slot_are_followed() -> void:
	var save := opened(WORLD)
	_enter()
	var fresh := _describe()
	var before_all := save.state.get_seq()
	_play()
	var played := _describe()
	save.checkpoint("quick")
	var rewinds := []
	save.rewound.connect(func() -> void: rewinds.append(_describe()))
	_hero().position.x = 99
	_level.get_node("Enemies").get_child(-1).free()
	save.rewind("quick")
	save.rewind_to(before_all)
	save.rewind("quick")
	same(rewinds, [played, fresh, played])
	save.open(path("other"), WORLD)
	same(_describe(), fresh)
	save.open(path())
	same(_describe(), played)
	save.reset("again")
	same(_describe(), fresh)
	save.rewind("quick")
	var loser: String = save.start_over().loser
	same(_describe(), fresh)
	check(save.import_from(loser, WaymarkFile.Keep.RESTORE), save.get_error_message())
	same(_describe(), played)


func test_changes_are_stored_unasked_and_rest_costs_nothing() -> void:
	var save := opened(WORLD)
	_enter()
	_hero().get_node("Saver").interval = 0.001
	_hero().health = 4.0
	await until(func() -> bool: return save.get_value(HERO, {}).get("health") == 4.0)
	_level.get_node("Enemies/Guard").queue_free()
	await frames(3)
	same(save.get_value("scene:things/level.tscn:Enemies")["$gone"], PackedStringArray(["Guard"]))
	var seq := save.state.get_seq()
	await frames(5)
	save.flush()
	same(save.state.get_seq(), seq)


func test_a_scene_that_has_changed_takes_what_still_fits() -> void:
	var save := opened(WORLD)
	save.set_value(HERO, {"hp": 3.0, "mana": 1, "position": "north", "loot": ["pearl"]})
	save.set_value("scene:things/level.tscn:Enemies", {"$gone": PackedStringArray(), "$spawned": [
		{"name": "Trap", "scene": "res://things/trap.tres", "placed": false, "inside": {}},
		{"name": "Retired", "scene": "res://things/creature.tscn", "placed": true, "inside": {}},
	]})
	_level = LEVEL.instantiate()
	_hero().get_node("Saver").renames["hp"] = "health"
	_hero().get_node("Saver").properties += PackedStringArray(["stamina"])
	add_child(_level)
	same([_hero().health, _hero().position, _hero().loot], [3.0, Vector2.ZERO, [&"pearl"]])
	same(_level.get_node("Enemies").get_children().map(func(child: Node) -> String: return child.name), ["Guard", "Saver"])
	for warning: String in ['"mana", which is no longer kept', "no longer takes a String", 'no property "stamina"', "not listed under spawns"]:
		heard(warning)


func test_a_saver_may_stand_apart_from_its_target_and_says_if_a_loop_frees_it() -> void:
	opened(WORLD)
	for visit in 2:
		var room := Node.new()
		var crowd := Node.new()
		var saver := WaymarkSaver.new()
		saver.key = "crowd"
		saver.target = crowd
		saver.spawns = [CREATURE]
		room.add_child(saver)
		room.add_child(crowd)
		add_child(room)
		same(crowd.get_child_count(), visit)
		crowd.add_child(CREATURE.instantiate())
		room.free()
	_enter()
	for child in _level.get_node("Enemies").get_children():
		child.queue_free()
	await frames()
	heard("set its target")


func test_a_part_that_a_setter_builds_is_restored_too() -> void:
	opened(WORLD)
	_enter()
	var guard: Creature = _level.get_node("Enemies/Guard")
	guard.has_shield = true
	# As if the shield had been there before the guard's own saver was ready.
	var inner: Dictionary = guard.get_meta(&"_waymark_savers")
	guard.set_meta(&"_waymark_savers", {"Shield": inner.Shield, ".": inner["."]})
	guard.get_node("Shield").rotation = 2.0
	_enter()
	same(_level.get_node("Enemies/Guard/Shield").rotation, 2.0)


func test_two_savers_cannot_share_a_key() -> void:
	opened(WORLD)
	add_child(CREATURE.instantiate())
	add_child(CREATURE.instantiate())
	heard("another WaymarkSaver has this key")


func _enter() -> void:
	if is_instance_valid(_level):
		_level.queue_free()
	_level = LEVEL.instantiate()
	add_child(_level)


func _hero() -> Creature:
	return _level.get_node("Hero")


func _play() -> void:
	_hero().position = Vector2(1, 2)
	_hero().health = 7.0
	_hero().loot.append(&"pearl")
	_hero().weapon = TestWeapon.new()
	_hero().get_node("Sprite").flip_h = true
	_level.get_node("Enemies/Guard").free()
	for index in 3:
		var enemy: Creature = CREATURE.instantiate()
		_level.get_node("Enemies").add_child(enemy)
		enemy.health = index


func _describe() -> Array:
	var creatures := [_hero()] + _level.get_node("Enemies").get_children().filter(func(child: Node) -> bool: return child is Creature)
	return creatures.map(func(one: Creature) -> Array: return [one.position, one.health, one.loot.duplicate(), one.weapon is TestWeapon, one.get_node("Sprite").flip_h])
