@tool
extends RefCounted
# The children of a WaymarkSaver's target that are made from the scenes that it lists.

const SPAWNED := "$spawned"
# Those that the scene's author placed there, and that have been freed since.
const GONE := "$gone"
const KEYS := [SPAWNED, GONE]

# Metadata: on the parent, this; on a spawned node, the savers inside it by their paths.
const CONTAINER := &"_waymark_spawns"
const INNER := &"_waymark_savers"

# Whether a child has come or gone since the last capture.
var has_changed := false

var _parent: Node
var _saver: Node
var _scenes: Dictionary[String, PackedScene] = {}
var _placed: Dictionary[String, bool] = {}


func _init(parent: Node, scenes: Array[PackedScene]) -> void:
	_parent = parent
	for scene in scenes:
		if scene != null:
			_scenes[scene.resource_path] = scene
	if _scenes:
		parent.set_meta(CONTAINER, self)
		parent.child_entered_tree.connect(_notice)
		parent.child_exiting_tree.connect(_notice)


# The saver that keeps the spawned scene which this one is in, or null.
static func saver_around(saver: Node) -> Node:
	var spawned := _spawned_around(saver)
	return spawned.get_parent().get_meta(CONTAINER)._saver if spawned != null else null


# Returns whether the saver is in a spawned scene, which another then keeps.
func join_outer(saver: Node) -> bool:
	var spawned := _spawned_around(saver)
	if spawned != null:
		var inner: Dictionary = spawned.get_meta(INNER, {})
		inner[saver.key if saver.key else str(spawned.get_path_to(_parent))] = saver
		spawned.set_meta(INNER, inner)
	return spawned != null


func start(saver: Node) -> void:
	_saver = saver
	for child in _children():
		if child.owner != null:
			_placed[child.name] = true


func capture(values: Dictionary) -> void:
	has_changed = false
	if _scenes.is_empty():
		return
	var gone := _placed.duplicate()
	values[SPAWNED] = _children().map(func(child: Node) -> Dictionary:
		var inside := {}
		var inner: Dictionary = child.get_meta(INNER, {})
		for path: String in inner:
			if is_instance_valid(inner[path]):
				inside[path] = inner[path]._capture()
		var name := str(child.name)
		return {"name": name, "scene": child.scene_file_path, "placed": gone.erase(name), "inside": inside})
	values[GONE] = PackedStringArray(gone.keys())


func apply(values: Dictionary, warn: Callable) -> void:
	if values.get(SPAWNED) is not Array or values.get(GONE) is not PackedStringArray:
		return
	var wanted := {}
	for entry: Variant in values[SPAWNED]:
		match entry:
			{"name": var name, "scene": var scene, "placed": var was_placed, "inside": var inside} when inside is Dictionary:
				if _scene_at(str(scene)) == null:
					warn.call("a %s is left out, since that scene is not listed under spawns" % str(scene))
				elif not was_placed or _placed.has(str(name)):
					wanted[str(name)] = [_scene_at(str(scene)), inside]
	var kept := {}
	for child in _children():
		var name := str(child.name)
		if wanted.has(name) and wanted[name][0].resource_path == child.scene_file_path:
			kept[name] = child
		elif wanted.has(name) or not _placed.has(name) or name in values[GONE]:
			_parent.remove_child(child)
			child.queue_free()
	var last := -1
	for name: String in wanted:
		var child: Node = kept[name] if kept.has(name) else _spawn(wanted[name][0], name)
		if child.get_index() < last:
			_parent.move_child(child, last)
		last = child.get_index()
		_apply_inside(child, wanted[name][1], warn)
	has_changed = false


# A setter may build the node that another saver is in, so each gets its turn once it exists.
static func _apply_inside(child: Node, inside: Dictionary, warn: Callable) -> void:
	var waiting := inside.keys()
	while waiting:
		var inner: Dictionary = child.get_meta(INNER, {})
		var next := waiting.find_custom(func(path: Variant) -> bool: return is_instance_valid(inner.get(path)) and inside[path] is Dictionary)
		if next < 0:
			warn.call('%s no longer has a WaymarkSaver under "%s"' % [child.scene_file_path, waiting.pop_front()])
		else:
			var path: Variant = waiting.pop_at(next)
			inner[path]._apply(inside[path])


static func _spawned_around(saver: Node) -> Node:
	var node := saver.get_parent()
	while node != null and node.get_parent() != null:
		if node.get_parent().has_meta(CONTAINER) and node.get_parent().get_meta(CONTAINER)._scenes.has(node.scene_file_path):
			return node
		node = node.get_parent()
	return null


# A scene may have been moved to another folder.
func _scene_at(path: String) -> PackedScene:
	if _scenes.has(path):
		return _scenes[path]
	var namesakes := _scenes.keys().filter(func(listed: String) -> bool: return listed.get_file() == path.get_file())
	return _scenes[namesakes[0]] if namesakes.size() == 1 else null


func _spawn(scene: PackedScene, name: String) -> Node:
	var child := scene.instantiate()
	# One that is about to be freed may still have the name.
	var namesake := _parent.get_node_or_null(name) if name == name.validate_node_name() and name else null
	if namesake != null and namesake.is_queued_for_deletion():
		_parent.remove_child(namesake)
	if name and not name.begins_with("@"):
		child.name = name
	_parent.add_child(child)
	return child


func _children() -> Array[Node]:
	return _parent.get_children().filter(func(child: Node) -> bool: return _scenes.has(child.scene_file_path) and not child.is_queued_for_deletion())


func _notice(child: Node) -> void:
	has_changed = has_changed or _scenes.has(child.scene_file_path)
