@tool
extends RefCounted
# Emits the signals that wait in a save.

# A warning that says this is an error, since the game lacks something that its rules should have.
const SKIPPED := " is skipped"
# Godot 4.5's CONNECT_APPEND_SOURCE_OBJECT.
const APPEND_SOURCE := 16


# A handler's own actions come back here, and leave their signals to the loop that is running.
static func deliver(save: WaymarkSave) -> void:
	if save._delivering:
		return
	save._delivering = true
	while is_instance_valid(save):
		var next: Variant = save._take_signal()
		if next == null:
			save._delivering = false
			return
		var arguments: Array = next
		var name: StringName = arguments.pop_front()
		if name == &"warned":
			warn(arguments[0], SKIPPED in arguments[0], save.get_instance_id())
		elif name == &"health_changed":
			tell_health(save, WaymarkObject._error_of(WaymarkObject._name_of(arguments[0])), arguments[1])
		else:
			emit(Signal(save, name), arguments)


static func tell_health(save: WaymarkSave, error: Error, message: String) -> void:
	if error != OK and not save.health_changed.has_connections():
		push_error("Waymark: ", message)
	emit(save.health_changed, [error, message])


# For a save that is given up before anything made it deliver.
static func log_waiting_warnings(save: WaymarkSave) -> void:
	var next: Variant = null if save.warned.has_connections() else save._take_signal()
	while next:
		if next[0] == &"warned":
			WaymarkObject._log(next[1], SKIPPED in next[1])
		next = save._take_signal()


static func warn(message: String, is_error: bool, instance: int) -> void:
	var save := instance_from_id(instance) as WaymarkSave
	if save != null and save.warned.has_connections():
		emit(save.warned, [message])
	else:
		WaymarkObject._log(message, is_error)


# As Signal.emit, during which Godot would not let a handler free the save.
static func emit(emitted: Signal, arguments: Array) -> void:
	if not emitted.has_connections() or emitted.get_object().is_blocking_signals():
		return
	for connection: Dictionary in emitted.get_connections():
		var handler: Callable = connection.callable
		if emitted.get_object() == null:
			return
		if not handler.is_valid() or not emitted.is_connected(handler):
			continue
		if connection.flags & CONNECT_ONE_SHOT:
			emitted.disconnect(handler)
		var given := arguments + [emitted.get_object()] if connection.flags & APPEND_SOURCE else arguments
		if connection.flags & CONNECT_DEFERRED:
			handler.bindv(given).call_deferred()
		else:
			handler.callv(given)
