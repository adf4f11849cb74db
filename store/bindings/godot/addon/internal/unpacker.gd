@tool
extends RefCounted
# Turns the stand-ins of packer.gd back into what they stand for. A save may come from anyone, so nothing in it is
# trusted: it makes only the classes and loads only the files that the game has allowed.

const Allowed := preload("allowed.gd")
const Packer := preload("packer.gd")
const Properties := preload("properties.gd")

# What was left out, and why.
var problems := PackedStringArray()

var _objects := {}


# If the class of an object is unknown, as after a rename, it gets that of `like`.
func unpack(value: Variant, like: Variant = null) -> Variant:
	match value:
		[var mark, _, _] when mark is not RID:
			return value
		[_, "amount", var text]:
			return WaymarkAmount.of(str(text))
		[_, "file", var path]:
			return _load(str(path))
		[_, "again", var number]:
			return _objects.get(number)
		[_, ["object", var name, var number], var values] when values is Dictionary:
			return _make(str(name), number, values, like)
		[_, ["array", [_, _, _]], var elements] when elements is Array:
			var list: Array = elements.map(unpack)
			var type := _type(value[1][1], list)
			return Array(list, type[0], type[1], type[2])
		[_, ["dictionary", [_, _, _], [_, _, _]], var members] when members is Dictionary:
			var table := {}
			for key: Variant in members:
				var unpacked_key: Variant = unpack(key)
				table[unpacked_key] = unpack(members[key], like.get(unpacked_key) if like is Dictionary and not like.is_typed_key() else null)
			var keys := _type(value[1][1], table.keys())
			var type := _type(value[1][2], table.values())
			return Dictionary(table, keys[0], keys[1], keys[2], type[0], type[1], type[2])
	return value


func _load(path: String) -> Resource:
	if not Allowed.has_file(path):
		problems.append("%s is left out, since the game has not allowed it; see WaymarkSave.allow" % path)
		return null
	if not ResourceLoader.exists(path):
		problems.append("%s is left out, since the game no longer has it" % path)
		return null
	var shared := load(path)
	# The game may have changed its one copy since.
	return shared if shared == null or Packer.is_as_on_disk(shared) else ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _make(name: String, number: Variant, values: Dictionary, like: Variant) -> RefCounted:
	var object := Allowed.make(name)
	if object == null and like is RefCounted and like.get_script() != null:
		object = Allowed.make(Allowed.name_of(like.get_script()))
		if object != null and not name.begins_with("class of "):
			problems.append("a %s is read as a %s" % [name, Allowed.name_of(like.get_script())])
	if object == null:
		problems.append("a %s is left out, since the game has not allowed that class; see WaymarkSave.allow" % name)
		return null
	_objects[number] = object
	var known := Properties.stored_by(object)
	for key: Variant in values:
		var property := str(key)
		var is_free_form: bool = object is Resource and (property.begins_with("metadata/") or property in ["resource_name", "resource_local_to_scene"])
		# This comes first in any case, since a later stand-in may be this one again.
		var value: Variant = unpack(values[key], object.get(property) if known.has(property) else null)
		if is_free_form:
			object.set(property, value)
		elif not known.has(property):
			problems.append('%s no longer has the property "%s"' % [name, property])
		elif not Properties.assign(object, NodePath(":" + property), value):
			problems.append('the property "%s" of %s no longer takes a %s' % [property, name, type_string(typeof(value))])
	return object


# No type at all, if the stored one is unknown or no longer fits.
static func _type(stored: Array, elements: Array) -> Array:
	var script := Allowed.script_named(str(stored[2]))
	var is_known: bool = stored[0] is int and stored[0] in range(TYPE_MAX) and (script != null) == (str(stored[2]) != "")
	if is_known and (stored[0] == TYPE_OBJECT) == ClassDB.class_exists(str(stored[1])) and elements.all(Properties.fits.bind(stored[0], str(stored[1]), script)):
		return [stored[0], StringName(str(stored[1])), script]
	return [TYPE_NIL, &"", null]
