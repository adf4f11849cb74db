extends RefCounted
# Emits a save's `stored`. In a browser that waits for the page, whose failures are the save's too.

const Page := preload("page.gd")
const Signals := preload("signals.gd")

var _save: WeakRef
# The last event that has been told of, or will be once the page has stored `_awaited_commit`.
var _seq := 0
var _awaited_commit := 0


func _init(save: Node) -> void:
	_save = weakref(save)
	if Page.current != null:
		Page.current.hiding.connect(_flush)
		Page.current.stored.connect(_hear_stored)
		Page.current.health_changed.connect(_tell_health)


func start() -> void:
	_seq = 0
	if Page.current != null and Page.current.failure_code != &"ok":
		_tell_health.call_deferred()


# After a flush or a closing, which has put everything so far into the save's files.
func expect_all() -> void:
	_seq = _save.get_ref().state.get_seq()
	if Page.current != null:
		_awaited_commit = Page.current.browser.flush()
	else:
		_tell_stored.call_deferred()


# Each frame, for play that is stored by itself.
func look() -> void:
	var save: WaymarkSave = _save.get_ref()
	if _awaited_commit != 0 or not save.stored.has_connections():
		return
	var health := WaymarkNative.invoke("health", [save.state._handle])
	if health[0] != 0 or health[1] == _seq:
		return
	_seq = health[1]
	if Page.current != null:
		_awaited_commit = Page.current.browser.nextCommit()
	else:
		_tell_stored()


# Takes the health of the save's files.
func add_page_health(error: Error) -> Error:
	if error != OK or Page.current == null or Page.current.failure_code == &"ok":
		return error
	return _save.get_ref().state._fail(Page.current.failure_code, Page.current.failure_message)


# While play may yet be stored, its save stays open.
func check_closing() -> Error:
	return add_page_health(OK) if Page.current != null and Page.current.may_recover else OK


func _flush() -> void:
	var save: WaymarkSave = _save.get_ref()
	if save.is_open():
		save.flush()


func _hear_stored(commit: int) -> void:
	if _awaited_commit != 0 and commit >= _awaited_commit:
		_awaited_commit = 0
		_tell_stored()


func _tell_stored() -> void:
	Signals.emit(_save.get_ref().stored, [_seq])


func _tell_health() -> void:
	var save: WaymarkSave = _save.get_ref()
	if save.is_open():
		Signals.tell_health(save, WaymarkObject._error_of(Page.current.failure_code), Page.current.failure_message)
