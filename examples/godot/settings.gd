extends GridContainer
## Settings are values of the profile. So they hold in every slot, and nothing that a slot does undoes them.


static func get_swarm(profile: WaymarkSave) -> float:
	return profile.get_value(&"swarm", 1.0)


static func has_toasts(profile: WaymarkSave) -> bool:
	return profile.get_value(&"toasts", true)


func edit(profile: WaymarkSave) -> void:
	var swarm: Slider = %Swarm
	swarm.value = get_swarm(profile)
	swarm.value_changed.connect(func(value: float) -> void: profile.set_value(&"swarm", value))
	var toasts: CheckButton = %Toasts
	toasts.button_pressed = has_toasts(profile)
	toasts.toggled.connect(func(on: bool) -> void: profile.set_value(&"toasts", on))
