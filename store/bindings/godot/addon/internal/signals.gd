@tool
extends RefCounted
# Turns a save's notices into its signals.

enum Topic { CURRENCY, GENERATOR, FLAG, KNOWLEDGE, GOAL, CHAPTER, WARNING, HEALTH, OVERFLOW, STAT }

# Godot 4.5's CONNECT_APPEND_SOURCE_OBJECT.
const APPEND_SOURCE := 16


# A handler's own actions come back here, and leave their notices to the loop that is running.
static func deliver(save: WaymarkSave) -> void:
	if save._delivering:
		return
	save._delivering = true
	while is_instance_valid(save):
		var notice: Variant = WaymarkNative.invoke("poll", [save.state._handle])[1]
		if notice == null:
			save._delivering = false
			return
		_announce(save, notice)


static func _announce(save: WaymarkSave, notice: Dictionary) -> void:
	var id: StringName = notice.id
	match notice.topic:
		Topic.CURRENCY:
			_emit(save.currency_changed, [id, notice.balance])
		Topic.GENERATOR:
			_emit(save.generator_changed, [id])
		Topic.FLAG:
			_emit(save.flag_changed, [id, notice.on])
		Topic.KNOWLEDGE:
			_emit(save.knowledge_changed, [id, notice.on])
		Topic.GOAL:
			_emit(save.goal_completed if notice.on else save.goal_reopened, [id])
		Topic.CHAPTER:
			_emit(save.chapter_changed, [id, notice.on])
		Topic.STAT:
			_emit(save.stat_changed, [id, save.state.get_stat(id)])
		Topic.OVERFLOW:
			_emit(save.signals_dropped, [])
		Topic.WARNING:
			if not save.warned.has_connections():
				push_warning("Waymark: ", notice.message)
			_emit(save.warned, [notice.message])
		Topic.HEALTH:
			var error := WaymarkObject._error_of(WaymarkObject._name_of(notice.code))
			if error != OK and not save.health_changed.has_connections():
				push_error("Waymark: ", notice.message)
			_emit(save.health_changed, [error, notice.message])


# As Signal.emit, during which Godot would not let a handler free the save.
static func _emit(emitted: Signal, arguments: Array) -> void:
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
