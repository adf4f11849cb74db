@tool
class_name WaymarkSaver
extends Node
## Keeps its parent's properties in the save, and the scenes that were spawned under that parent.
##
## Add it to a scene, and tick the properties under Keep in the inspector. They are restored once the
## parent is ready and a save is open, and again after a rewind. They are stored every
## [member interval], before each checkpoint and flush, and when the parent leaves the tree.

## The parent has been brought into line with the save.
signal restored

const _Allowed := preload("internal/allowed.gd")
const _Packer := preload("internal/packer.gd")
const _Properties := preload("internal/properties.gd")
const _Savers := preload("internal/savers.gd")
const _Spawns := preload("internal/spawns.gd")
const _Unpacker := preload("internal/unpacker.gd")

const _TICK := "keep/"

## The node to keep, in the parent's place. Use it if the game loops over that node's children.
@export var target: Node:
	set(value):
		target = value
		notify_property_list_changed()
## What is kept: the name of a property of the parent, or a path from it, such as
## [code]Sprite2D:frame[/code]. Ticking a property under Keep adds it here.
@export var properties: PackedStringArray
## Children of the parent that are made from these scenes are kept too: which exist, and all that
## the savers inside them keep. No other scene is ever made.
@export var spawns: Array[PackedScene]
## The name that each property had before, and the one that it has now.
@export var renames: Dictionary[String, String]
## The value that holds it all. Empty means [code]"scene:"[/code], the scene's file and the parent's
## path in it. Set it to be free to move the parent, or if the scene is loaded twice.
@export var key: String
## Seconds between two looks for changes. A look that finds none adds nothing to the save. With 0,
## there are only the other occasions, and [method store].
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var interval := 1.0
## Empty means the save that is open, other than the profile.
@export var save: WaymarkSave

var _spawns: _Spawns
# What the scene itself gives, for a save that has nothing yet.
var _initial: PackedByteArray
# Those of its save. Null while it has none, and for a saver inside a spawned scene.
var _savers: _Savers
var _key: String
# The value as this last stored or restored it.
var _seen: Variant
var _is_busy := false
var _waited := 0.0


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE when _spawns == null:
			_spawns = _Spawns.new(_get_target(), spawns)
		NOTIFICATION_ENTER_TREE when _key != "":
			_Savers.offer.call_deferred(self)
		NOTIFICATION_READY when _get_target().is_node_ready():
			_start()
		NOTIFICATION_READY:
			_get_target().ready.connect(_start, CONNECT_ONE_SHOT)
		NOTIFICATION_INTERNAL_PROCESS:
			_waited += get_process_delta_time()
			if _spawns.has_changed or (interval > 0.0 and _waited >= interval):
				store()
		NOTIFICATION_EXIT_TREE when _savers != null:
			if is_queued_for_deletion() and not _Savers.is_leaving(get_parent()) and spawns:
				_warn("the WaymarkSaver was freed, so nothing more is kept. If that was a loop over the children, move it out and set its target")
			store()
			if _savers != null:
				_savers.remove(self)


## Puts the present state in the save now. Call it beside an action that must not outlast it.
func store() -> Error:
	var outer: Node = _Spawns.saver_around(self)
	if outer != null:
		return outer.store()
	_waited = 0.0
	if _savers == null:
		return ERR_UNCONFIGURED
	if _is_busy or _follow():
		return OK
	_is_busy = true
	var held := _savers.get_save()
	var error: Error = held.set_value(_key, _capture())
	_is_busy = false
	if error == OK and is_instance_valid(held):
		_seen = held.state._get_stored(_key)
	return error


## Goes back to what the save has, or else to what the scene gave.
func restore() -> void:
	if _savers == null or _is_busy:
		return
	var state: WaymarkState = _savers.get_save().state
	_seen = state._get_stored(_key)
	var stored: Variant = state._get_value(_key, _get_initial())
	_is_busy = true
	_apply(stored if stored is Dictionary else _get_initial())
	_is_busy = false


func _get_property_list() -> Array[Dictionary]:
	var ticks: Array[Dictionary] = []
	if not Engine.is_editor_hint() or _get_target() == null:
		return ticks
	var script: Script = _get_target().get_script()
	var offered := {}
	# In the editor, a node lacks the variables of its script that are not exported.
	for property in (script.get_script_property_list() if script != null else []) + _get_target().get_property_list():
		var is_state: bool = property.usage & (PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_SCRIPT_VARIABLE) and property.name != "script"
		if is_state and property.hint != PROPERTY_HINT_NODE_TYPE and not ClassDB.is_parent_class(property.class_name, "Node"):
			offered[property.name] = true
	for property: String in offered:
		ticks.append({"name": _TICK + property, "type": TYPE_BOOL, "usage": PROPERTY_USAGE_EDITOR})
	return ticks


func _get(property: StringName) -> Variant:
	if property.begins_with(_TICK):
		return property.trim_prefix(_TICK) in properties
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property.begins_with(_TICK):
		var others := Array(properties).filter(func(one: String) -> bool: return one != property.trim_prefix(_TICK))
		properties = others + ([property.trim_prefix(_TICK)] if value else [])
	return property.begins_with(_TICK)


func _get_target() -> Node:
	return target if is_instance_valid(target) else get_parent()


func _start() -> void:
	for property in _get_target().get_property_list():
		if property.name in properties:
			_Allowed.add_declared(property)
	_spawns.start(self)
	# Packing also allows the classes and files in it, which the scene has named.
	_initial = _Packer.new().to_bytes(_capture())
	if not _spawns.join_outer(self):
		_key = key if key else _default_key()
		add_to_group(_Savers.GROUP)
		set_process_internal(true)
		_Savers.offer(self)


func _default_key() -> String:
	var scene := _get_target()
	while scene.owner != null:
		scene = scene.owner
	if scene.scene_file_path.is_empty():
		return "scene:" + (str(_get_target().get_path()) if _get_target().is_inside_tree() else str(_get_target().name))
	return "scene:%s:%s" % [scene.scene_file_path.trim_prefix("res://"), scene.get_path_to(_get_target())]


func _get_initial() -> Dictionary:
	var initial: Variant = _Unpacker.new().unpack(bytes_to_var(_initial)) if _initial else null
	return initial if initial is Dictionary else {}


# Restores if something else, such as a reset, has changed the value. Returns whether it has.
func _follow() -> bool:
	var is_behind: bool = not _is_busy and [_savers.get_save().state._get_stored(_key)] != [_seen]
	if is_behind:
		restore()
	return is_behind


func _capture() -> Dictionary:
	var values := {}
	for property in properties:
		var place := _locate(property)
		if place:
			values[property] = place[0].get_indexed(place[1])
	_spawns.capture(values)
	return values


func _apply(stored: Dictionary) -> void:
	# A property that is new since then starts as the scene has it.
	var values := {} if stored.has_all(properties) else _get_initial()
	for old: Variant in stored:
		var property: String = renames.get(str(old), str(old))
		if property in properties or property in _Spawns.KEYS:
			values[property] = stored[old]
		else:
			_warn('the save has the property "%s", which is no longer kept' % property)
	for property in properties:
		var place := _locate(property)
		if place and values.has(property) and not _Properties.assign(place[0], place[1], values[property]):
			_warn('the property "%s" no longer takes a %s' % [property, type_string(typeof(values[property]))])
	_spawns.apply(values, _warn)
	restored.emit()


# The node and the path within it. Empty if there is no such property.
func _locate(property: String) -> Array:
	var parts := property.split(":", true, 1)
	if parts[0] in _get_target():
		return [_get_target(), NodePath(":" + property)]
	var node := _get_target().get_node_or_null(parts[0]) if parts.size() == 2 else null
	if node != null and parts[1].get_slice(":", 0) in node:
		return [node, NodePath(":" + parts[1])]
	_warn('there is no property "%s" to keep' % property)
	return []


func _warn(message: String) -> void:
	_Savers.reporter_for(self)._warn("%s: %s" % [key if key else _default_key(), message])
