extends "suite.gd"

const PLAIN := {"game": {"id": "plain"}, "goal": [{"id": "deep", "requires": [{"value": "depth", "at_least": "1e400"}]}]}

var _random := RandomNumberGenerator.new()


class Coin:
	func _init(_worth: int) -> void:
		pass


class Pet:
	var name := "Rex"
	var friend: RefCounted


func test_every_variant_comes_back_as_it_went_in() -> void:
	_random.seed = 1
	var values := range(TYPE_BOOL, TYPE_MAX).map(_make.bind(0)) + range(300).map(func(_turn: int) -> Variant: return _make(_pick_type(), 0))
	values.append_array([{"hp": 50.0, "max_hp": 100.0}, {"$godot": 1}, {"$pairs": [[1, 2]]}, [1, [2.5, null]], "", [], {}, false, 0])
	var save := opened(PLAIN)
	for index in values.size():
		check(save.set_value(str(index), values[index]) == OK, save.get_error_message())
	var digest: String = save.get_state().digest
	save.open(path())
	var seq := save.state.get_seq()
	for index in values.size():
		identical(save.get_value(str(index)), values[index])
		if values[index] != null:
			save.set_value(str(index), save.get_value(str(index)))
	same([save.state.get_seq(), save.get_state().digest], [seq, digest])
	check("$bytes" not in str(save.state._ask("state_describe")), "the debugger cannot show a value")


func test_amounts_stay_amounts_and_conditions_read_them() -> void:
	var save := opened(PLAIN)
	var prices: Array[WaymarkAmount] = [WaymarkAmount.of("0.123456789012345678"), null]
	save.set_value("shop", {"prices": prices, "open": 1.0})
	var shop: Dictionary = save.get_value("shop")
	same([str(shop.prices[0]), shop.prices[1], shop.prices.is_same_typed(prices), shop.open], ["0.123456789012345678", null, true, 1.0])
	for depth: Variant in [1e300, NAN, "1e500"]:
		save.set_value("depth", depth)
	check(not save.is_completed("deep"))
	for depth: Variant in [WaymarkAmount.of("1.5e400"), INF]:
		var other := opened(PLAIN, {}, str(typeof(depth)))
		other.set_value("depth", depth)
		check(other.is_completed("deep"), depth)


func test_values_of_the_first_releases_still_load() -> void:
	var save := opened(PLAIN)
	save.perform('{"do": "set", "key": "old", "value": {"at": {"$godot": {"type": "Vector2", "args": [1, 2]}}, "belt": {"$pairs": [[1, "rope"]]}}}')
	identical(save.get_value("old"), {"at": Vector2(1, 2), "belt": {1: "rope"}})
	same(save.set_value("old", "lamp", "/belt/2"), OK)
	identical(save.get_value("old"), {"at": Vector2(1, 2), "belt": {1: "rope", 2: "lamp"}})


func test_a_path_changes_its_part_or_is_refused() -> void:
	var save := opened(PLAIN)
	save.set_value("hero", {&"at": Vector2(1, 2), "a/b": [1.0] as Array[float], "belt": {1: "rope", 2: "lamp"}})
	same([save.set_value("hero", 5, "/at/x"), save.set_value("hero", 5, "/none/x"), save.set_value("none", 5, "/x")], [ERR_FILE_NOT_FOUND, ERR_FILE_NOT_FOUND, ERR_FILE_NOT_FOUND])
	same([save.set_value("hero", "x", "/a~1b/0"), save.set_value("hero", 1, "belt")], [ERR_INVALID_PARAMETER, ERR_INVALID_PARAMETER])
	same(save.group([
		{"do": "set", "key": "hero", "path": "/belt/1", "value": "map"},
		{"do": "set", "key": "hero", "path": "/belt/2", "value": null},
		{"do": "set", "key": "hero", "path": "/a~1b/-", "value": 2, "t": 5},
		{"do": "set", "key": "hero", "path": "/at", "value": Vector2.ZERO},
	]), OK)
	identical(save.get_value("hero"), {&"at": Vector2.ZERO, "a/b": [1.0, 2.0] as Array[float], "belt": {1: "map"}})
	save.set_value("hero", null)
	same(save.get_value("hero", "gone"), "gone")


func test_the_save_grows_by_the_change() -> void:
	_random.seed = 2
	var records := range(2000).map(func(id: int) -> Dictionary: return {"id": id, "at": Vector2(_random.randf(), _random.randf()), "name": "goblin"})
	var save := opened(PLAIN)
	save.set_value("records", records)
	save.close()
	var size := FileAccess.get_file_as_bytes(path()).size()
	save.open(path())
	for turn in 20:
		records[_random.randi() % records.size()].name += "!"
		records.remove_at(_random.randi() % records.size())
		save.set_value("records", records)
	save.close()
	check(FileAccess.get_file_as_bytes(path()).size() - size < 4000, FileAccess.get_file_as_bytes(path()).size() - size)
	identical(opened(PLAIN).get_value("records"), records)


func test_what_cannot_be_saved_is_refused_aloud() -> void:
	var save := opened(PLAIN)
	for value: Variant in [self, [print], {1: RID()}, GDScript.new(), RefCounted.new(), Coin.new(1)]:
		same(save.set_value("bad", value), ERR_INVALID_PARAMETER)
		heard("cannot be saved")
	var loop := []
	loop.append_array([loop, loop])
	Engine.print_error_messages = false # Godot's serialiser reports it too.
	var error := save.set_value("bad", loop)
	Engine.print_error_messages = true
	loop.clear()
	same([error, save.get_value("bad")], [ERR_INVALID_PARAMETER, null])
	heard("holds itself")


func test_resources_are_values() -> void:
	WaymarkSave.allow([TestBag, "res://things/sword.tres", "res://things/medal.tres"])
	var sword: TestWeapon = load("res://things/sword.tres")
	var bag := TestBag.new()
	bag.items = [sword, TestWeapon.new()]
	bag.held = bag.items[1]
	bag.held.weight = 2.0
	bag.held.icon = sword.icon
	var save := opened(PLAIN)
	same(save.set_value("bag", bag), OK)
	save.checkpoint("before")
	var back: TestBag = save.get_value("bag")
	check(back != bag and back.items[0] == sword and back.held == back.items[1] and back.held is TestWeapon)
	same([back.held.weight, back.held.icon], [2.0, sword.icon])

	sword.damage = 9
	save.set_value("bag", bag)
	same(save.get_value("bag").items[0].damage, 9)
	save.rewind("before")
	same(save.get_value("bag").items[0].damage, 3)
	sword.damage = 3


func test_an_object_that_was_not_allowed_is_stored_with_a_warning() -> void:
	var save := opened(PLAIN)
	var pet := Pet.new()
	pet.friend = pet
	same(save.set_value("pet", pet), OK)
	heard("only if the game allows it")
	var back: Pet = save.get_value("pet")
	check(back != pet and back.friend == back and back.name == "Rex")
	pet.friend = null
	back.friend = null


func test_a_changed_class_is_read_as_far_as_it_goes() -> void:
	var save := opened(PLAIN)
	forge(save, "item", [RID(), ["object", "OldItem", 0], {"title": "axe", "weight": "heavy", "colour": 1}])
	var item: TestItem = save.get_value("item", TestItem.new())
	same([item.title, item.weight], ["axe", 1.0])
	for warning: String in ["is read as a TestItem", 'no longer has the property "colour"', "no longer takes a String"]:
		heard(warning)


func test_a_save_makes_and_loads_nothing_that_the_game_has_not_named() -> void:
	WaymarkSave.allow(["res://data", TestItem])
	var save := opened(PLAIN)
	for stand_in: Array in [
		[RID(), "file", "res://things/trap.tres"],
		[RID(), "file", "res://data/../things/trap.tres"],
		[RID(), ["object", "res://things/trap.gd", 0], {}],
		[RID(), ["object", "GDScript", 0], {"script/source": "extends Object"}],
	]:
		forge(save, "gift", stand_in)
		same(save.get_value("gift"), null)
		heard("has not allowed")
	forge(save, "gift", [RID(), ["array", [TYPE_OBJECT, "Resource", "res://things/trap.gd"]], [
		[RID(), ["object", "TestItem", 0], {"script": null, "resource_path": "res://things/sword.tres"}]
	]])
	var gift: Array = save.get_value("gift")
	check(gift[0] is TestItem and gift[0].resource_path.is_empty())
	heard('"script"')
	heard('"resource_path"')


func forge(save: WaymarkSave, key: String, value: Variant) -> void:
	same(save.perform({"do": "store", "key": key, "bytes": var_to_bytes(value).hex_encode(), "encoding": "godot"}), OK)


func _pick_type() -> int:
	return [TYPE_ARRAY, TYPE_DICTIONARY][_random.randi() % 2] if _random.randi() % 3 == 0 else _random.randi() % TYPE_MAX


func _make_real() -> float:
	return [0.0, -0.0, 50.0, INF, -INF, NAN, 1e-300, 0.1 + 0.2, _random.randfn(0.0, 1e6)][_random.randi() % 9]


# Null for a type that cannot be saved.
func _make(type: int, depth: int) -> Variant:
	var size := _random.randi() % 5 if depth < 3 else 0
	var element := _pick_type() if _random.randi() % 2 else TYPE_NIL
	element = TYPE_NIL if element in range(TYPE_RID, TYPE_DICTIONARY) else element
	var make_element := func(_index: int) -> Variant: return _make(element if element else _pick_type(), depth + 1)
	match type:
		TYPE_NIL, TYPE_RID, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL:
			return null
		TYPE_BOOL:
			return _random.randi() % 2 == 0
		TYPE_INT:
			return [0, -7, 9223372036854775807, _random.randi() << 31][_random.randi() % 4]
		TYPE_FLOAT:
			return _make_real()
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			return type_convert(["", "a", "/root/b:c", "\"é\\\t😀", "1"][_random.randi() % 5], type)
		TYPE_ARRAY:
			return Array(range(size).map(make_element), element, &"", null)
		TYPE_DICTIONARY:
			var table := Dictionary({}, TYPE_NIL, &"", null, element, &"", null)
			for index in size:
				table[_make(_pick_type(), depth + 1)] = make_element.call(index)
			return table
		TYPE_PACKED_STRING_ARRAY:
			return PackedStringArray(range(size).map(func(_index: int) -> String: return _make(TYPE_STRING, 0)))
	# The rest are numbers and nothing else, so any bytes make one.
	var bytes := var_to_bytes(type_convert(null, type))
	if type >= TYPE_PACKED_BYTE_ARRAY:
		var packed: Variant = type_convert([], type)
		packed.resize(size * 4)
		bytes = var_to_bytes(packed)
	for at in range(8 if type >= TYPE_PACKED_BYTE_ARRAY else 4, bytes.size(), 4):
		bytes.encode_float(at, _make_real())
	return bytes_to_var(bytes)
