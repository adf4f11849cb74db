extends "suite.gd"
# Runs the scripts of docs/profile.md, which the runner copies into the project, against stand-ins for the services.


@warning_ignore_start("unused_signal")
class StandInSteam:
	var is_running := false
	var unlocked := {}
	var stored := []

	func getAchievement(id: String) -> Dictionary:
		return {"ret": is_running, "achieved": unlocked.has(id)}

	func setAchievement(id: String) -> bool:
		if is_running:
			unlocked[id] = true
		return is_running

	func storeStats() -> bool:
		stored = unlocked.keys()
		return is_running


# As real shops do, it delivers an order again and again until it is told that it is finished.
class StandInShop:
	signal purchased(order_id: String, product: String)

	var unfinished := {}

	func deliver() -> void:
		for order: String in unfinished.keys():
			purchased.emit(order, unfinished[order])

	func finish(order_id: String) -> void:
		unfinished.erase(order_id)


func _rules(version: int) -> Dictionary:
	var goal := func(kills: int) -> Dictionary:
		return {"id": "g%d" % kills, "shared": true, "requires": [{"stat": "kills", "at_least": kills}], "data": {"steam": "ACH_%d" % kills}}
	return {
		"game": {"id": "dungeon", "version": str(version)},
		"currency": [{"id": "gems", "rewind": false}],
		"flag": [{"id": "no_ads", "shared": true}],
		"stat": [{"id": "kills", "shared": true}],
		"goal": ([1, 50] if version == 1 else [1, 5, 50]).map(goal) + [{"id": "plain", "shared": true, "requires": [{"flag": "no_ads"}]}],
	}


func _launch(steam: StandInSteam, version: int) -> Array[Node]:
	var profile := new_save()
	profile.open_profile(path().get_base_dir(), _rules(version))
	var recipe: Node = load("res://conformance/steam_achievements.gd").new()
	add_child(recipe)
	recipe.start(steam, profile)
	return [recipe, opened(_rules(version)), profile]


func test_steam_hears_of_what_was_earned_offline_or_by_an_update() -> void:
	var steam := StandInSteam.new()
	var game := _launch(steam, 1)
	game[1].note("kills", 7)
	await frames()
	same(steam.stored, [])
	for node in game:
		node.free()

	steam.is_running = true
	game = _launch(steam, 2)
	await frames()
	same(steam.stored, ["ACH_1", "ACH_5"])
	game[1].note("kills", 50)
	game[1].set_flag("no_ads")
	await frames()
	same(steam.stored, ["ACH_1", "ACH_5", "ACH_50"])


func test_an_order_is_paid_once_however_often_it_is_delivered() -> void:
	var shop := StandInShop.new()
	var save := new_save()
	var recipe: Node = load("res://conformance/purchases.gd").new()
	add_child(recipe)
	recipe.start(shop, save)
	var orders := {"order-1": "gems_500", "order-2": "no_ads", "order-3": "from_a_later_version"}
	shop.unfinished = orders.duplicate()
	shop.deliver()
	same(shop.unfinished.size(), 3)

	save.open(path(), _rules(1))
	save.checkpoint("before")
	for attempt in 2:
		shop.unfinished = orders.duplicate()
		shop.deliver()
		save.rewind("before")
		same([str(save.balance("gems")), shop.unfinished.keys()], ["500", ["order-3"]])
	check(opened(_rules(1), {}, "2").has_flag("no_ads"))
