extends PanelContainer
## Something to buy or to reach: a title, a line of text, a button, and a bar for each requirement.

signal pressed

@onready var _button: Button = %Button
@onready var _needs: Container = %Needs


func _ready() -> void:
	_button.pressed.connect(pressed.emit)


func show_text(title: String, detail: String) -> void:
	(%Title as Label).text = title
	(%Detail as Label).text = detail


## An empty [param text] hides it.
func show_button(text: String, enabled := false) -> void:
	_button.visible = not text.is_empty()
	_button.text = text
	_button.disabled = not enabled


func show_needs(requirements: Array, state: WaymarkState) -> void:
	_needs.visible = not requirements.is_empty()
	for index in _needs.get_child_count():
		var bar: ProgressBar = _needs.get_child(index)
		bar.visible = index < requirements.size()
		if bar.visible:
			var requirement: Dictionary = requirements[index]
			var current: WaymarkAmount = requirement.needed if requirement.met else requirement.current
			var needed: WaymarkAmount = requirement.needed
			bar.value = requirement.fraction
			(bar.get_child(0) as Label).text = "%s   %s / %s" % [
				_subject(requirement, state), current.floor().display(), needed.display_price()
			]


static func _subject(requirement: Dictionary, state: WaymarkState) -> String:
	match requirement.measure:
		"owned":
			return state.get_names(WaymarkState.Kind.GENERATOR)[requirement.id] + "s"
		"stat":
			return state.get_names(WaymarkState.Kind.STAT)[requirement.id]
	var currency := state.get_names(WaymarkState.Kind.CURRENCY)[requirement.id]
	return currency + " gathered" if requirement.measure == "earned" else currency
