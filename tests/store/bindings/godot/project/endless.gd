extends "suite.gd"
# Plays until it is killed. Each start must find whole actions, and all that was flushed.


func test_playing_on() -> void:
	var save := opened()
	check(save.balance("gold").equals(save.balance("gems")))
	print("found ", save.balance("gold"))
	while true:
		for action in 20:
			save.group([{"do": "earn", "currency": "gold", "amount": 1}, {"do": "earn", "currency": "gems", "amount": 1}])
			if action == 10 and save.flush() == OK:
				print("flushed ", save.balance("gold"))
		await frames(1)
