@tool
class_name WaymarkGoal
extends WaymarkEntry
## A milestone. When its requirements change in an update, it is judged against all past play.

## Whether a goal is a chapter.
enum Chapter {
	DERIVED, ## If the game cannot be won without it. See [method WaymarkGuide.compile].
	YES, ## Always.
	NO, ## Never.
}

## What to tell players about it.
@export_multiline var description: String
## A picture for it, which must be a file of its own. The rules hold its path.
@export var icon: Texture2D
## Whether the game should keep it from players until it is completed.
@export var hidden := false
## All must hold at the same moment.
@export var requirements: Array[WaymarkRequirement]
## Chapters measure a save's progress.
@export var chapter := Chapter.DERIVED
## The currencies that completing it pays. Write an amount as in [code]1.5e400[/code].
@export var gives: Dictionary[StringName, String]
## If given, it is judged only at such an action, as in [code]{"do": "reset", "reset": "ascend"}[/code].
@export var on: Dictionary
## Whether a completion survives any later change of the rules.
@export var keep := false
## Whether a rewind takes it back too.
@export var rewinds := true
## Whether it belongs to the player, in every slot. Nothing then takes it back.
@export var shared := false

@export_group("Unlocks", "unlocks_")
## They become unlocked and available.
@export var unlocks_generators: Array[StringName]
## They are set.
@export var unlocks_flags: Array[StringName]
## It is learned.
@export var unlocks_knowledge: Array[StringName]


func _validate_property(property: Dictionary) -> void:
	var sections := {"gives": "currency", "unlocks_generators": "generator", "unlocks_flags": "flag", "unlocks_knowledge": "knowledge"}
	_Ids.suggest(property, sections.get(property.name, ""))


## The entry as in a rules file.
func to_dictionary() -> Dictionary:
	var entry := super()
	var unlocks := _filled({"generators": unlocks_generators, "flags": unlocks_flags, "knowledge": unlocks_knowledge})
	var requires := WaymarkRequirement._list(requirements)
	entry.merge(_filled({"requires": requires, "unlocks": unlocks, "gives": gives, "on": on, "keep": keep}))
	entry.merge(_filled({"description": description, "icon": icon, "hidden": hidden}))
	if chapter != Chapter.DERIVED:
		entry.chapter = chapter == Chapter.YES
	if shared:
		entry.shared = true
	if not rewinds:
		entry.rewind = false
	return entry


func _get_section() -> String:
	return "goal"
