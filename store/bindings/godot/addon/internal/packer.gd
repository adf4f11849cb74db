@tool
extends RefCounted
# Puts stand-ins in the place of what var_to_bytes cannot write, and of each container that leads to such a thing.
# A stand-in is [RID(), description, content]. No game's value looks like one, since an RID is refused.
#
# | description                        | content                                        |
# | "amount"                           | its text                                       |
# | "file"                             | a resource's path                              |
# | ["object", class, number]          | its properties                                 |
# | "again"                            | the number of an object that has come before   |
# | ["array", type]                    | the elements                                   |
# | ["dictionary", key type, type]     | the members                                    |
#
# A type is [Variant.Type, engine class, script's name].

# As WaymarkNative.survey gives it.
enum Content { PLAIN, REFERENCES, UNREADABLE }

const Allowed := preload("allowed.gd")
const Properties := preload("properties.gd")

const DEEPEST := 48

# By path, the properties of a resource as its file has them.
static var _on_disk: Dictionary[String, PackedByteArray] = {}

# What cannot be stored. Empty if all can.
var refusal: String
# The classes and files that were met, and that the game had not allowed. They are allowed from now on.
var not_allowed := PackedStringArray()

var _numbers: Dictionary[int, int] = {}
var _depth := 0


static func survey(value: Variant) -> Content:
	return WaymarkNative.survey(var_to_bytes(value)) as Content


# Whether a resource is what loading its file would give.
static func is_as_on_disk(resource: Resource) -> bool:
	var path := resource.resource_path
	if not path.begins_with("res://") or not ResourceLoader.exists(path.get_slice("::", 0)):
		return false
	if resource.get_script() == null or "::" in path:
		return resource.get_script() == null
	if not _on_disk.has(path):
		_on_disk[path] = var_to_bytes(new()._describe(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)))
	return _on_disk[path] == var_to_bytes(new()._describe(resource))


# Empty after a refusal.
func to_bytes(value: Variant) -> PackedByteArray:
	var bytes := var_to_bytes(value)
	var content := WaymarkNative.survey(bytes)
	if content == Content.REFERENCES:
		bytes = var_to_bytes(pack(value))
		content = WaymarkNative.survey(bytes)
	if content == Content.UNREADABLE:
		refusal = "it holds itself, or is nested more than 100 deep"
	return bytes if refusal.is_empty() else PackedByteArray()


func pack(value: Variant) -> Variant:
	_depth += 1
	if _depth > DEEPEST:
		refusal = "it holds objects that lie more than %d deep" % DEEPEST
	var packed: Variant = _pack(value) if refusal.is_empty() else null
	_depth -= 1
	return packed


func _pack(value: Variant) -> Variant:
	match typeof(value):
		TYPE_OBJECT:
			return _pack_object(value) if is_instance_valid(value) else null
		TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID:
			refusal = "it holds a " + type_string(typeof(value))
			return null
		TYPE_ARRAY when survey(value) != Content.PLAIN:
			var type := _type(value.get_typed_builtin(), value.get_typed_class_name(), value.get_typed_script())
			return [RID(), ["array", type], value.map(pack)]
		TYPE_DICTIONARY when survey(value) != Content.PLAIN:
			var keys := _type(value.get_typed_key_builtin(), value.get_typed_key_class_name(), value.get_typed_key_script())
			var type := _type(value.get_typed_value_builtin(), value.get_typed_value_class_name(), value.get_typed_value_script())
			var members := {}
			for key: Variant in value:
				var packed_key: Variant = pack(key)
				members[packed_key] = pack(value[key])
			return [RID(), ["dictionary", keys, type], members]
	return value


func _pack_object(object: Object) -> Variant:
	if object is WaymarkAmount:
		return [RID(), "amount", str(object)]
	if _numbers.has(object.get_instance_id()):
		return [RID(), "again", _numbers[object.get_instance_id()]]
	if object is Resource and is_as_on_disk(object):
		_require(object.resource_path, Allowed.has_file(object.resource_path), object.resource_path)
		return [RID(), "file", object.resource_path]
	if not Allowed.holds_data(object.get_class()) or (object is not Resource and object.get_script() == null):
		refusal = "it holds a " + object.get_class()
		return null
	var script: Script = object.get_script()
	var name := Allowed.name_of(script) if script != null else object.get_class()
	if script != null and Allowed.needs_arguments(script):
		refusal = "it holds a %s, which could not be made again, since its _init needs arguments" % name
		return null
	_require(name, Allowed.has_class(name), object.get_script() if script != null else name)
	var number := _numbers.size()
	_numbers[object.get_instance_id()] = number
	return [RID(), ["object", name, number], _describe(object)]


func _describe(object: Object) -> Dictionary:
	var values := {}
	for name in Properties.stored_by(object):
		values[name] = pack(object.get(name))
	return values


func _type(builtin: int, engine_class: StringName, script: Script) -> Array:
	if script != null:
		_require(Allowed.name_of(script), Allowed.has_class(Allowed.name_of(script)), script)
	return [builtin, str(engine_class), Allowed.name_of(script) if script != null else ""]


func _require(name: String, is_allowed: bool, thing: Variant) -> void:
	if not is_allowed:
		not_allowed.append(name)
		Allowed.add(thing)
