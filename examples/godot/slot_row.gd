extends HBoxContainer
## One slot in the load menu.

signal played
signal named(new_name: String)
signal deleted

@onready var _play: Button = %Play
@onready var _name: LineEdit = %Name


func _ready() -> void:
	_play.pressed.connect(played.emit)
	_name.text_submitted.connect(named.emit)
	(%Rename as Button).pressed.connect(_rename)
	(%Delete as Button).pressed.connect(deleted.emit)


func show_slot(slot: Dictionary, picture: Texture2D) -> void:
	(%Picture as TextureRect).texture = picture
	_play.text = "%s\n%s" % [slot.name, _describe(slot.summary) if slot.has("summary") else "Needs repair"]
	_name.text = slot.name


## The first press asks for the name, and the second takes it.
func _rename() -> void:
	if _name.visible:
		named.emit(_name.text)
		return
	_play.hide()
	_name.show()
	_name.grab_focus()
	_name.select_all()


static func _describe(summary: Dictionary) -> String:
	var glow: Variant = summary.fields.get("currency:glow")
	return "%s glow  ·  %d min  ·  %d of %d chapters" % [
		WaymarkAmount.of(glow if glow != null else 0).floor().display(),
		summary.time / 60000.0, summary.chapters_completed, summary.chapters_total
	]
