@tool
class_name WaymarkFile
extends WaymarkObject
## A save as it lies on disk: checking, repairing and syncing it.
##
## Repairing, importing and trimming fail while the save is open.
## [codeblock]
## var file := WaymarkFile.new("user://slot1.waymark")
## if file.import_from(cloud_path).is_empty() and file.get_error_code() == &"diverged":
##     file.import_from(cloud_path, await ask_player(file.compare(cloud_path)))
## [/codeblock]

## Which side wins when the save and another file have each gone their own way. The loser is kept
## beside the save.
enum Keep {
	UNDECIDED, ## Neither: importing fails.
	SAVE, ## This save.
	FILE, ## The other file.
	RESTORE, ## The other file, even if it is only behind.
}

const _Inputs := preload("internal/inputs.gd")
const _Paths := preload("internal/paths.gd")
const _Transfer := preload("internal/transfer.gd")

## Where the save is, or would be.
var path: String

var _upload: _Transfer


func _init(save_path := "") -> void:
	path = save_path


## [code]game[/code], [code]seq[/code], [code]time[/code], [code]chapter[/code],
## [code]chapters_completed[/code], [code]chapters_total[/code], [code]last_played[/code],
## [code]history_hash[/code], and the [code]fields[/code] that the rules list in
## [code]game.summary[/code]. Times are in milliseconds.
func get_summary() -> Dictionary:
	return _call("summarize", [_Paths.for_reading(path)], {})


## Reads everything. Damage is listed in [code]problems[/code], beside [code]summary[/code] and
## [code]digest[/code].
func verify() -> Dictionary:
	return _call("verify", [_Paths.for_reading(path)], {})


## Mends what can be. The report has [code]problems[/code], whether the repair is
## [code]complete[/code], what was lost, and English [code]text[/code]. With [param shorten], a
## history that has lost old events ends before them, instead of keeping the present.
## [br][code]forks[/code], [code]passed_over[/code] and [code]binned[/code] name files that
## [method import_from] can restore. [code]gathered[/code] lists the rescue files and conflicted
## copies that were found, and [code]taken[/code] is the one whose play the save took.
func repair(shorten := false) -> Dictionary:
	var save := _Paths.for_writing(path, self)
	return _call("repair", [save, shorten], {}) if save else {}


## See [method WaymarkSave.export_to].
func export_to(other: String, overwrite := false, limit := -1, text := false) -> Error:
	var file := _Paths.for_writing(other, self)
	if file.is_empty():
		return get_error()
	return _run("export_small", [_Paths.for_reading(path), file, limit, text, overwrite])


## See [method WaymarkSave.export_bytes].
func export_bytes(limit := -1) -> PackedByteArray:
	return _call("export_bytes", [_Paths.for_reading(path), limit], PackedByteArray())


## See [method WaymarkSave.export_code].
func export_code() -> String:
	return _call("export_code", [_Paths.for_reading(path)], "")


## See [method WaymarkSave.trim].
func trim(limit: int) -> Dictionary:
	var save := _Paths.for_writing(path, self)
	return _call("trim", [save, limit], {}) if save else {}


## See [method WaymarkSave.offer_download].
func offer_download(file_name := "") -> Error:
	return _Transfer.offer_download(export_bytes, file_name if file_name else path.get_file(), self)


## In a browser, asks the player for a file. Awaited, a path at which it lies until the game ends, to
## compare or import, or else empty. Call it when the player presses something, as browsers require.
func request_upload() -> Signal:
	_upload = _Transfer.new()
	return _upload.request_upload(self)


## How another file stands to this save. It has [code]relation[/code], [code]common_seq[/code],
## [code]common_time[/code], and the summaries [code]file[/code] and [code]save[/code].
func compare(other: String) -> Dictionary:
	return _call("compare", [_Paths.for_reading(other), _Paths.for_reading(path)], {})


## The same for the bytes of an export, or those of a save code.
func compare_bytes(bytes: PackedByteArray) -> Dictionary:
	return _call("compare_bytes", [bytes, bytes.size(), _Paths.for_reading(path)], {})


## Takes the other file's history if it is ahead. The report has [code]outcome[/code],
## [code]comparison[/code] and [code]loser[/code]. With [param rules], a file that they could not
## open, such as that of a newer game, is refused.
func import_from(other: String, keep := Keep.UNDECIDED, rules: Variant = null) -> Dictionary:
	return _import("import", [_Paths.for_reading(other)], keep, rules)


## The same for the bytes of an export.
func import_bytes(bytes: PackedByteArray, keep := Keep.UNDECIDED, rules: Variant = null) -> Dictionary:
	return _import("import_bytes", [bytes, bytes.size()], keep, rules)


## The same for a save code, which leaves the rules out.
func import_code(code: String, rules: Variant, keep := Keep.UNDECIDED) -> Dictionary:
	return import_bytes(code.to_utf8_buffer(), keep, rules)


## The [method WaymarkSave.get_migration_report] that opening would give. It writes nothing.
func preview_migration(rules: Variant, options: Dictionary = {}) -> Dictionary:
	var loaded := _Inputs.rules(rules, self)
	var chosen := _Inputs.open_options(options, self)
	if loaded == null or chosen.is_empty():
		return {}
	return _call("preview_migration", [_Paths.for_reading(path), loaded, chosen], {})


func _import(function: String, source: Array, keep: Keep, rules: Variant) -> Dictionary:
	var loaded := _Inputs.rules(rules, self) if rules != null else null
	if rules != null and loaded == null:
		return {}
	var save := _Paths.for_writing(path, self)
	return _call(function, source + [save, loaded, keep, _STORE_FILE], {}) if save else {}
