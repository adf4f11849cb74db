@tool
extends RefCounted
# Finishes a report of progress for Godot: ids become StringNames, and texts are translated.


static func localize(progress: Dictionary) -> Dictionary:
	if progress:
		progress.id = StringName(progress.id)
		progress.requirements.map(localize_requirement)
	return progress


static func localize_requirement(requirement: Dictionary) -> String:
	requirement.id = StringName(requirement.id)
	var parts := PackedStringArray(requirement.get("parts", []).map(localize_requirement))
	var words := ["waymark", requirement.measure]
	if requirement.comparison != "at_least":
		words.append(requirement.comparison)
	if requirement.has("since"):
		words.append("since")
	var key := "_".join(words).to_upper()
	var pattern := _translate(key)
	if pattern != key:
		requirement.text = pattern.format({
			"current": requirement.current.display(),
			"needed": requirement.needed.display_price(),
			"name": _translate(requirement.name if requirement.get("name") else str(requirement.id)),
			"since": _translate(requirement.get("since", "")),
			"detail": _translate(requirement.get("detail", "")),
			"parts": "; ".join(parts),
		})
	return requirement.text


static func _translate(text: String) -> String:
	return TranslationServer.translate(text)
