extends RefCounted
## What to tell a player who has just opened their save.

const SHORTEST_ABSENCE := 60.0


static func lines(hollow: Hollow) -> PackedStringArray:
	var told := PackedStringArray()
	var state := hollow.save.state
	var report := hollow.save.get_migration_report()
	if not report.created and report.version_before != report.version_after:
		told.append("Version %s looked back over your nights here." % report.version_after)
		for goal: Dictionary in report.gained:
			told.append("•  You had already earned “%s”. %s" % [goal.name, state.get_progress(goal.id).description])
		for unlock: String in report.unlocked:
			var kind: WaymarkState.Kind = WaymarkState.Kind[unlock.get_slice(":", 0).to_upper()]
			told.append("•  Unlocked: %s." % state.get_names(kind)[unlock.get_slice(":", 1)])
		if report.migrators_run:
			told.append("•  A gift of 500 glow, with our thanks.")
	if hollow.absence >= SHORTEST_ABSENCE and hollow.offline_income.is_above(0):
		told.append("You were away for %d min, and the fireflies gathered %s glow." % [hollow.absence / 60.0, hollow.offline_income.display()])
	var repair := hollow.save.get_repair_report()
	if repair.problems:
		told.append(repair.text)
	return told
