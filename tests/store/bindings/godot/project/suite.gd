extends Node
# A failed check is an error in Godot's output, as a script error is, and either fails the run.

const RULES := "res://data/rules.toml"
const EXPECTED_WARNINGS := ["not compiled", "was repaired", "deleted or renamed"]
const DEADLINE_MSEC := 30_000

# Each other warning must be claimed by `heard` before the test ends.
var _warnings: Array[String] = []


func _exit_tree() -> void:
	check(_warnings.is_empty(), "with the warnings %s" % [_warnings])


func heard(part: String) -> void:
	var index := _warnings.find_custom(func(warning: String) -> bool: return part in warning)
	check(index >= 0, 'to warn of "%s" in %s' % [part, _warnings])
	if index >= 0:
		_warnings.remove_at(index)


func check(holds: Variant, what: Variant = "") -> void:
	if not holds:
		push_error("%s: failed %s" % [name, what])


# Types count too, at any depth. An amount is compared by its text.
func same(found: Variant, expected: Variant) -> void:
	var shown: Variant = str(found) if found is WaymarkAmount else found
	check(typeof(shown) == typeof(expected) and shown == expected, "%s is not %s" % [var_to_str(shown), var_to_str(expected)])


# So do the order of keys and the types of containers.
func identical(found: Variant, expected: Variant) -> void:
	check(var_to_str(found) == var_to_str(expected) and var_to_bytes(found) == var_to_bytes(expected), "%s is not %s" % [var_to_str(found), var_to_str(expected)])


func says(message: String, part: String) -> void:
	check(part in message, '"%s" lacks "%s"' % [message, part])


func path(suffix := "") -> String:
	return "user://%s/slot%s.waymark" % [name, suffix]


func new_save() -> WaymarkSave:
	var save := WaymarkSave.new()
	save.keeps_clock = false
	save.warned.connect(func(message: String) -> void:
		if not EXPECTED_WARNINGS.any(func(part: String) -> bool: return part in message):
			_warnings.append(message))
	add_child(save)
	return save


func opened(rules: Variant = RULES, options := {}, suffix := "") -> WaymarkSave:
	var save := new_save()
	check(save.open(path(suffix), rules, options) == OK, save.get_error_message())
	return save


func frames(count := 2) -> void:
	for frame in count:
		await get_tree().process_frame


func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + DEADLINE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			return check(false, "to come about in time")
		await frames(1)
