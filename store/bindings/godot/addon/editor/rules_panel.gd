@tool
extends "panel.gd"
# Checks a rules file, and shows what it finds.

const ProjectFiles := preload("project_files.gd")
const COMPILED := ".compiled.json"

var report := make_report()

var _files := ProjectFiles.new()
var _guide := WaymarkGuide.new()
var _compile_button := make_button("Compile", "Write a copy with its chapters derived, for the game to open", _compile)
var _checks := 0


func _init() -> void:
	super("Rules", "Check again")
	size_flags_stretch_ratio = 0.3
	add_child(report)
	add_child(_guide)
	add_child(_compile_button)


func refresh() -> void:
	var labels: Dictionary[String, String] = {}
	for path: String in _files.find_rules(["toml", "json", "tres"]):
		labels[path] = path.trim_prefix("res://")
	offer(labels)


func show_chosen() -> void:
	_guide.cancel()
	_checks += 1
	report.clear()
	_compile_button.hide()
	if get_chosen().is_empty():
		say(report, "No rules yet. Add a rules.toml to the project, or create a WaymarkRules resource.")
	else:
		say(report, "Checking…")
		_guide.check(get_chosen()).connect(_show_answer.bind(_checks))


func _show_answer(findings: Dictionary, check: int) -> void:
	if check != _checks:
		return
	report.clear()
	if findings.is_empty():
		say(report, _guide.get_error_message(), &"error_color")
	else:
		_show_findings(findings)


func _compile() -> void:
	var path := get_chosen().get_basename() + COMPILED
	if await _guide.compile(get_chosen(), path):
		say(report, "Wrote " + path, &"success_color")
	else:
		say(report, _guide.get_error_message(), &"error_color")


func _show_findings(findings: Dictionary) -> void:
	_compile_button.visible = findings.winnable != null and not get_chosen().ends_with(COMPILED)
	var flaws := PackedStringArray()
	for warning: Dictionary in findings.warnings:
		var has_line: bool = warning.get("line") and get_chosen().get_extension() != "tres"
		flaws.append(("Line %d: " % warning.line if has_line else "") + warning.message)
	if is_same(findings.winnable, false):
		flaws.append("The game cannot be won.")
	if findings.missing:
		flaws.append("It could be, if the player were given " + " and ".join(findings.missing[0]) + ".")
	for key: String in ["unobtainable", "unreachable"]:
		if findings.get(key):
			flaws.append("%s: %s" % [key.capitalize(), ", ".join(findings[key])])
	for cycle: Array in findings.cycles:
		flaws.append("Each of these needs the next: " + ", ".join(cycle))
	for softlock: Dictionary in findings.softlocks:
		if not softlock.get("intended"):
			flaws.append("A player can get stuck by " + JSON.stringify(softlock.fatal))
	for flaw in flaws:
		say(report, flaw, &"warning_color")
	if flaws.is_empty():
		say(report, "No warnings." + (" The game can be won." if findings.winnable else ""), &"success_color")
	if findings.chapters:
		say(report, "Chapters: " + ", ".join(findings.chapters))
	if findings.unknown:
		say(report, "Left open by the search: " + ", ".join(findings.unknown))
