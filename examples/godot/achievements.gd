extends VBoxContainer
## The shared goals as the profile has them, so no slot needs to be open.

const Card := preload("card.gd")
const CARD := preload("card.tscn")


func show_profile(state: WaymarkState) -> void:
	for card in get_children():
		card.free()
	for id in state.get_names(WaymarkState.Kind.GOAL):
		if not id.begins_with("feat_"):
			continue
		var goal := state.get_progress(id)
		var card: Card = CARD.instantiate()
		add_child(card)
		var is_secret: bool = goal.hidden and not goal.completed
		card.show_text("A secret" if is_secret else goal.name, "Keep playing." if is_secret else goal.description)
		card.show_button("Earned" if goal.completed else "")
		card.show_needs([] if is_secret or goal.completed else goal.requirements, state)
