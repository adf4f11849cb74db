@tool
extends RefCounted
# Downloads and uploads. An object of it is one upload that is awaited.

signal chosen(path: String)

const Page := preload("page.gd")
const ONLY_IN_A_BROWSER := "only a browser has downloads and uploads; use a FileDialog, export_to and import_from"

var _listener: JavaScriptObject


# `export` gives the bytes, or tells `caller` why not.
static func offer_download(export: Callable, file_name: String, caller: WaymarkObject) -> Error:
	if Page.current == null:
		return caller._fail(&"not_allowed", ONLY_IN_A_BROWSER)
	var bytes: PackedByteArray = export.call()
	if bytes.is_empty():
		return caller.get_error()
	JavaScriptBridge.download_buffer(bytes, file_name if "." in file_name else file_name + ".waymark")
	return OK


func request_upload(caller: WaymarkObject) -> Signal:
	if Page.current == null:
		caller._fail(&"not_allowed", ONLY_IN_A_BROWSER)
		chosen.emit.call_deferred("")
	else:
		_listener = JavaScriptBridge.create_callback(_hear)
		Page.current.browser.upload(_listener)
	return chosen


func _hear(reply: Array) -> void:
	chosen.emit.call_deferred(reply[0])
