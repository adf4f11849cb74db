@tool
class_name WaymarkRules
extends Resource
## A game's rules, for editing in the inspector. [method WaymarkSave.open] takes it or its path.

const _Ids := preload("../internal/ids.gd")

## A save refuses rules with another id, so never change it. Empty means the project's name.
@export var game_id: String
## A save refuses a lower one. Empty means the project's version.
@export var version: String
## The goal that ends the game, if there is one.
@export var win: StringName
## What each slot's summary shows, such as [code]currency:gold[/code].
@export var summary: PackedStringArray
## What the player earns and spends.
@export var currencies: Array[WaymarkCurrency]
## What the player buys.
@export var generators: Array[WaymarkGenerator]
## What is set or not.
@export var flags: Array[WaymarkFlag]
## What the game counts.
@export var stats: Array[WaymarkStat]
## Those that are due together complete in this order.
@export var goals: Array[WaymarkGoal]
## Prestiges.
@export var resets: Array[WaymarkReset]
## The other sections of a rules file, such as [code]place[/code] and [code]recipe[/code].
@export var extra: Dictionary


func _init() -> void:
	_Ids.enrol(self)


func _validate_property(property: Dictionary) -> void:
	_Ids.suggest(property, "goal" if property.name == "win" else "")


## Rules of these entries, or [code]null[/code] if one is no entry.
static func of(entries: Array) -> WaymarkRules:
	var rules := WaymarkRules.new()
	for entry: Variant in entries:
		if entry is not WaymarkEntry:
			return null
		_add(rules.extra, entry)
	return rules


## The rules as in a rules file.
func to_dictionary() -> Dictionary:
	var document := extra.duplicate(true)
	document.game = WaymarkEntry._filled({
		"id": game_id if game_id else ProjectSettings.get_setting("application/config/name"),
		"version": version if version else ProjectSettings.get_setting("application/config/version"),
		"win": win,
		"summary": Array(summary),
	})
	for entries: Array in [currencies, generators, flags, stats, goals, resets]:
		for entry: WaymarkEntry in entries:
			if entry != null:
				_add(document, entry)
	return document


func _get_ids(section: String) -> Array:
	var entries: Array = extra[section] if extra.get(section) is Array else []
	return entries.map(func(entry: Variant) -> Variant: return entry.get("id", "") if entry is Dictionary else "")


static func _add(document: Dictionary, entry: WaymarkEntry) -> void:
	var section: Array = document.get_or_add(entry._get_section(), [])
	section.append(entry.to_dictionary())
