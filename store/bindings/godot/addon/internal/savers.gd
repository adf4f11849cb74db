@tool
extends RefCounted
# The WaymarkSavers of one open save.

const GROUP := &"_waymark_savers"

# Of the open saves, in the order of their opening.
static var _open: Array[int] = []

var _save: WeakRef
var _by_key: Dictionary[String, Node] = {}


func _init(save: Node) -> void:
	_save = weakref(save)


static func get_open_saves() -> Array:
	return _open.map(instance_from_id)


# Gives a saver to its save, if that is open.
static func offer(saver: Variant) -> void:
	var save := _save_of(saver) if is_instance_valid(saver) and saver.is_inside_tree() else null
	if save != null and saver._savers == null:
		save._savers._add(saver)


static func reporter_for(saver: Node) -> WaymarkObject:
	var save := _save_of(saver)
	return save.state if save != null else WaymarkObject.new()


func get_save() -> Node:
	return _save.get_ref()


func start() -> void:
	_open.append(get_save().get_instance_id())
	var tree := Engine.get_main_loop() as SceneTree
	for saver: Variant in tree.get_nodes_in_group(GROUP) if tree != null else []:
		offer(saver)


func stop(save: Node) -> void:
	_open.erase(save.get_instance_id())
	_by_key.values().map(remove)


# Calls a method of each.
func tell(method: StringName) -> void:
	for saver: Variant in _by_key.values():
		if is_instance_valid(saver) and saver._savers == self:
			saver.call(method)


func remove(saver: Node) -> void:
	_by_key.erase(saver._key)
	saver._savers = null


static func _save_of(saver: Node) -> Node:
	if saver.save != null:
		return saver.save if saver.save.is_open() else null
	for save: Node in get_open_saves():
		if not save._is_profile:
			return save
	return null


func _add(saver: Node) -> void:
	var holder: Node = _by_key.get(saver._key)
	if holder != null and not is_leaving(holder):
		saver._warn("another WaymarkSaver has this key, so this one keeps nothing. Give it a key of its own, or list its scene under spawns")
		return
	if holder != null:
		holder.store()
		remove(holder)
	_by_key[saver._key] = saver
	saver._savers = self
	if not get_save().value_changed.is_connected(_follow):
		get_save().value_changed.connect(_follow)
	saver.restore()


# A scene that is freed with queue_free lives until the end of the frame, beside its successor.
static func is_leaving(node: Node) -> bool:
	return node != null and (node.is_queued_for_deletion() or is_leaving(node.get_parent()))


func _follow(key: StringName) -> void:
	if _by_key.has(key):
		_by_key[key]._follow()
