@tool
extends RefCounted
# In a web export, joins the extension to the page's script, which stores the saves and runs the searches.

# The tab is being hidden or closed, and may not run again.
signal hiding
# This commit and all before it are in IndexedDB.
signal stored(commit: int)
signal health_changed

# Null except in a browser.
static var current: RefCounted

# A WaymarkPage, which is a class that only the web's library has.
var native: Object = ClassDB.instantiate(&"WaymarkPage")
var browser := JavaScriptBridge.get_interface("WaymarkPage")
# Why storing is failing, and whether trying again can help.
var failure_code := &"ok"
var failure_message := ""
var may_recover := false

var _listener := JavaScriptBridge.create_callback(_hear)


static func _static_init() -> void:
	if OS.has_feature("web") and JavaScriptBridge.get_interface("WaymarkPage") != null:
		current = new()


func _init() -> void:
	_on_fetched()
	browser.attach(_listener)


func _hear(told: Array) -> void:
	callv(told[0], told.slice(1))


func _on_fetched() -> void:
	_log(native.restore())


func _on_commit(must_sync: bool) -> void:
	_log(native.commit(must_sync))


func _on_stored(commit: int) -> void:
	stored.emit(commit)


func _on_hiding() -> void:
	hiding.emit()


func _on_health(code: StringName, message: String, is_passing: bool) -> void:
	failure_code = code
	failure_message = message
	may_recover = is_passing
	health_changed.emit()


static func _log(code: int) -> void:
	if code != 0:
		push_error("Waymark: ", WaymarkNative.invoke("error_message", [])[1])
