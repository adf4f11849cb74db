extends HBoxContainer
## "Copy save" and "Paste save": the whole game as a line of text on the clipboard.

## The save now has the pasted game.
signal pasted
signal told(title: String, text: String)

var save: WaymarkSave


func _ready() -> void:
	($Copy as Button).pressed.connect(func() -> void: DisplayServer.clipboard_set(copy()))
	($Paste as Button).pressed.connect(func() -> void: paste(DisplayServer.clipboard_get()))


func copy() -> String:
	var code := save.export_code()
	told.emit("Copied" if code else "Not copied", "Keep the text somewhere safe." if code else save.get_error_message())
	return code


## What the code replaces is set aside beside the save, and never lost.
func paste(code: String) -> void:
	if save.import_code(code, WaymarkFile.Keep.RESTORE):
		pasted.emit()
	else:
		told.emit("Nothing was changed", save.get_error_message())
