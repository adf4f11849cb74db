@tool
extends "panel.gd"
# Lists the project's slots, shows the state of one, and answers why for what is chosen in it.

# Of user://, those that are Godot's own.
const ENGINE_FOLDERS: Array[String] = ["logs", "shader_cache", "vulkan", "objectdb_snapshots"]
const MOST_ROWS := 2000
const SaveTools := preload("save_tools.gd")

var tree := Tree.new()
var report := make_report()
var tools := SaveTools.new()

var _history := WaymarkHistory.new()
var _subject: String


# `get_rules` gives the path of the rules that an update would bring.
func _init(get_rules: Callable) -> void:
	super("Saves", "Read the saves again")
	tree.columns = 2
	tree.hide_root = true
	tree.select_mode = Tree.SELECT_ROW
	tree.size_flags_vertical = SIZE_EXPAND_FILL
	tree.size_flags_stretch_ratio = 2.0
	tree.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	tree.set_column_expand_ratio(0, 3)
	tree.set_column_expand_ratio(1, 2)
	tree.item_selected.connect(func() -> void: explain(str(tree.get_selected().get_metadata(0))))
	add_child(tree)
	tools.get_rules = get_rules
	tools.changed.connect(refresh)
	tools.answered.connect(func(text: String, color: StringName) -> void:
		report.clear()
		say(report, text, color))
	add_child(tools)
	add_child(report)


func refresh() -> void:
	var labels: Dictionary[String, String] = {}
	_find_slots("user://", 3, labels)
	offer(labels)


func show_chosen() -> void:
	tree.clear()
	report.clear()
	tools.choose(get_chosen(), _subject)
	if get_chosen().is_empty():
		say(report, "No saves in user:// yet. Run the game, and they appear here.")
		return
	_history.open(get_chosen())
	var state := _history.get_state_at(_history.get_last_seq()) if _history._handle != null else null
	if state == null:
		say(report, _history.get_error_message(), &"error_color")
		return
	_show_state(state)
	explain(_subject)


# `subject` is "kind:id". Anything else clears the answer.
func explain(subject: String) -> void:
	_subject = subject
	tools.choose(get_chosen(), subject)
	report.clear()
	var answer := _history.why(subject) if ":" in subject else {}
	say(report, "\n".join(answer.get("description", ["Choose a goal, generator or flag to see why it is as it is."])))


func _find_slots(folder: String, depth: int, labels: Dictionary[String, String]) -> void:
	for slot in WaymarkSlots.new(folder).list():
		var path: String = slot.path
		if slot.has("summary"):
			labels[path] = "%s  (%s)" % [path.trim_prefix("user://"), _duration(slot.summary.time)]
		elif FileAccess.file_exists(path):
			labels[path] = "%s  (%s)" % [path.trim_prefix("user://"), slot.problem.code]
	if depth == 0 or not DirAccess.dir_exists_absolute(folder):
		return
	for inner in DirAccess.get_directories_at(folder):
		if inner not in ENGINE_FOLDERS and not inner.ends_with(".wm-aside"):
			_find_slots(folder.path_join(inner), depth - 1, labels)


func _show_state(state: WaymarkState) -> void:
	# With values as the command shows them, since the editor makes no object that a save names.
	var all: Dictionary = state._ask("state_describe", [], {})
	var root := tree.create_item()
	_add_row(root, "Version", str(all.game.version) if all.game else "")
	_add_row(root, "Played", _duration(all.time))
	_add_kind(state, WaymarkState.Kind.GOAL, "Goals", func(id: StringName) -> String:
		return "completed" if state.is_completed(id) else "%d%%" % (state.get_progress(id).get("fraction", 0.0) * 100.0))
	_add_kind(state, WaymarkState.Kind.CURRENCY, "Currencies", func(id: StringName) -> String:
		return state.balance(id).display())
	_add_kind(state, WaymarkState.Kind.GENERATOR, "Generators", func(id: StringName) -> String:
		return "%d owned" % state.get_owned(id) if state.get_generator(id).unlocked else "locked")
	_add_kind(state, WaymarkState.Kind.FLAG, "Flags", func(id: StringName) -> String:
		return "set" if state.has_flag(id) else "not set")
	_add_kind(state, WaymarkState.Kind.KNOWLEDGE, "Knowledge", func(id: StringName) -> String:
		return "known" if state.knows(id) else "not known")
	_add_kind(state, WaymarkState.Kind.ITEM, "Items", func(id: StringName) -> String:
		return "%d carried%s" % [state.get_carried(id), ", installed" if state.is_installed(id) else ""])
	for key: String in ["stats", "values", "checkpoints", "place", "dormant"]:
		if all.get(key):
			_add_value(root, key.capitalize(), all[key])


func _add_kind(state: WaymarkState, kind: WaymarkState.Kind, title: String, describe: Callable) -> void:
	var names := state.get_names(kind)
	if names.is_empty():
		return
	var section := _add_row(tree.get_root(), title, "")
	for id in names:
		var row := _add_row(section, names[id], describe.call(id))
		row.set_metadata(0, "%s:%s" % [str(WaymarkState.Kind.find_key(kind)).to_lower(), id])


func _add_value(parent: TreeItem, title: String, value: Variant) -> void:
	if value is not Dictionary:
		_add_row(parent, title, str(value).left(200))
		return
	var table: Dictionary = value
	var row := _add_row(parent, title, "%d entries" % table.size() if table.size() > MOST_ROWS else "")
	row.collapsed = parent != tree.get_root()
	for key: Variant in table.keys().slice(0, MOST_ROWS):
		_add_value(row, str(key), table[key])


func _add_row(parent: TreeItem, title: String, value: String) -> TreeItem:
	var row := parent.create_child()
	row.set_text(0, title)
	row.set_text(1, value)
	return row


static func _duration(msec: int) -> String:
	var seconds := floori(msec / 1000.0)
	return "%d:%02d:%02d" % [floori(seconds / 3600.0), floori(seconds / 60.0) % 60, seconds % 60]
