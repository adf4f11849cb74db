@tool
extends RefCounted
# Fills the inspector's dropdowns with the ids of the entries and rules that the editor has loaded.

static var _loaded: Array[WeakRef] = []


static func enrol(source: Resource) -> void:
	if Engine.is_editor_hint():
		_loaded.append(weakref(source))


# For an id, a list of ids, or a table by id. Any other text can still be typed.
static func suggest(property: Dictionary, section: String) -> void:
	if section.is_empty() or not Engine.is_editor_hint():
		return
	_loaded = _loaded.filter(func(source: WeakRef) -> bool: return source.get_ref() != null)
	var found := {}
	for source in _loaded:
		for id: Variant in source.get_ref()._get_ids(section):
			found[str(id)] = true
	# Godot's hints cannot hold these.
	var ids := ",".join(found.keys().filter(func(id: String) -> bool: return id and "," not in id and ";" not in id))
	var element := "%d/%d:%s" % [TYPE_STRING_NAME, PROPERTY_HINT_ENUM_SUGGESTION, ids]
	property.hint = PROPERTY_HINT_ENUM_SUGGESTION if property.type == TYPE_STRING_NAME else PROPERTY_HINT_TYPE_STRING
	property.hint_string = {TYPE_ARRAY: element, TYPE_DICTIONARY: "%s;%d:" % [element, TYPE_STRING]}.get(property.type, ids)
