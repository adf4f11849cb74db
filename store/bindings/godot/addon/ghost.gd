@tool
class_name WaymarkGhost
extends WaymarkObject
## A winning walkthrough that plays at any speed. [method WaymarkGuide.plan_ghost] makes one.
##
## [codeblock]
## func _process(delta: float) -> void:
##     for step: Dictionary in ghost.advance(delta * speed).due:
##         if step.action:
##             save.perform(step.action)
## [/codeblock]
## For a game that takes its own time over each step, see [method WaymarkGuide.follow].

## What the game says of the step that the ghost gave it.
enum Step {
	UNDER_WAY, ## Nothing yet.
	DONE, ## It has been done.
	REFUSED, ## The game would not do it.
}

var _spare_msec := 0.0


## Each has its [code]action[/code], [code]goal[/code], [code]purpose[/code], [code]skill[/code],
## [code]steps[/code], and those as data in [code]details[/code].
func get_moves() -> Array[Dictionary]:
	return _dictionaries(_plan().get("moves", []))


## What the plan could not include.
func get_warnings() -> PackedStringArray:
	return _plan().get("warnings", [])


## Lets time go by. It gives the steps that ended as [code]due[/code], the [code]current[/code] one,
## which is [code]null[/code] at the end, and the [code]fraction[/code] of that which is done.
## A step has [code]text[/code], and the last step of a move has its [code]action[/code].
func advance(seconds: float) -> Dictionary:
	_spare_msec += seconds * 1000.0
	var passed := int(_spare_msec)
	_spare_msec -= passed
	return _ask("ghost_advance", [passed], {})


func _plan() -> Dictionary:
	return _ask("ghost_plan", [], {})
