extends "suite.gd"


func test_threads_use_saves_and_amounts_at_once() -> void:
	var saves := range(3).map(func(number: int) -> WaymarkSave: return opened(RULES, {}, str(number)))
	var play := func(save: WaymarkSave) -> void:
		for action in 300:
			save.earn("gold", WaymarkAmount.of("1e400").divide("1e400"))
			save.spend("gems", 1)
	var threads := saves.map(func(_save: WaymarkSave) -> Thread: return Thread.new())
	for number in 3:
		threads[number].start(play.bind(saves[number]))
	await until(func() -> bool: return not threads.any(func(thread: Thread) -> bool: return thread.is_alive()))
	for number in 3:
		threads[number].wait_to_finish()
		same([saves[number].close(), str(opened(RULES, {}, str(number)).balance("gold"))], [OK, "300"])
