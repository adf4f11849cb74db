extends "suite.gd"

const SHARING := {
	"game": {"id": "dungeon"},
	"currency": [{"id": "gems", "rewind": false}],
	"stat": [{"id": "kills", "shared": true}],
	"goal": [{"id": "slayer", "shared": true, "requires": [{"stat": "kills", "at_least": 10}], "gives": {"gems": 5}}],
}


func test_an_open_profile_hears_of_slots_and_keeps_settings() -> void:
	var profile := new_save()
	profile.keeps_clock = true
	same(profile.open_profile(path().get_base_dir(), SHARING), OK)
	var earned: Array[StringName] = []
	profile.set_value("volume", 0.5)
	profile.goal_completed.connect(earned.append)
	var saver := WaymarkSaver.new()
	saver.key = "kept"
	saver.properties = ["editor_description"]
	add_child(saver)
	var one := opened(SHARING)
	one.note("kills", 10)
	await frames()
	same(earned, [&"slayer"] as Array[StringName])
	same(profile.get_time_msec(), 0)
	saver.store()
	same([one.get_value("kept") != null, profile.get_value("kept")], [true, null])
	saver.free()

	var two := opened(SHARING, {}, "2")
	same([two.is_completed("slayer"), str(two.balance("gems"))], [true, "0"])
	var alone := opened(SHARING, {"profile": ""}, "3")
	same(alone.get_stat("kills"), "0")
	same(alone.take_shared(path("2")), OK)
	same(alone.get_stat("kills"), "10")
	profile.open_profile(path().get_base_dir(), SHARING)
	same(profile.get_value("volume"), 0.5)


func test_a_receipt_is_paid_once() -> void:
	var save := opened(SHARING)
	var gems := [{"do": "earn", "currency": "gems", "amount": 500}]
	same([save.redeem("order-17", gems), save.redeem("order-17", gems)], [OK, ERR_ALREADY_EXISTS])
	same([save.state.is_redeemed("order-17"), save.state.is_redeemed("order-18")], [true, false])
	check(save.redeem("", gems) != OK)
	same(save.balance("gems"), "500")
