// The reports about migrations.
// projections/text/report_table.hpp explains the rows.

WAYMARK_REPORT(Gap, Gap, "Old events that are gone from the middle of a history.")
WAYMARK_KEY(first, Integer, "", it.first)
WAYMARK_KEY(last, Integer, "", it.last)
WAYMARK_END

WAYMARK_REPORT(GainedGoal, GainedGoal, "A goal that the history earns under the new rules.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(name, Text, "", it.name)
WAYMARK_KEY(chapter, bool, "", it.chapter)
WAYMARK_KEY(seq, Integer, "The end of the action that earned it.", it.seq)
WAYMARK_KEY(time, Integer, "", it.time)
WAYMARK_END

WAYMARK_REPORT(MissedRequirement, MissedRequirement, "A requirement that does not hold, as it stands now.")
WAYMARK_EXTENDS(Requirement, it.requirement)
WAYMARK_KEY(missing, Amount, "What is needed, less what the player has.", it.missing)
WAYMARK_KEY(best, Amount, "The most that the player ever had.", it.best)
WAYMARK_END

WAYMARK_REPORT(LostGoal, LostGoal, "A goal that the history does not earn under the new rules.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(name, Text, "", it.name)
WAYMARK_KEY(chapter, bool, "", it.chapter)
WAYMARK_KEY(misses, List<MissedRequirement>, "", it.misses)
WAYMARK_END

WAYMARK_REPORT(MigrationReport, MigrationReport, "What opening did to a save, for a screen that says what changed.")
WAYMARK_KEY(goals_gained, List<Text>, "", each_of(it.goals_gained, &GainedGoal::id))
WAYMARK_KEY(goals_lost, List<Text>, "", each_of(it.goals_lost, &LostGoal::id))
WAYMARK_KEY(unlocked, List<Text>, "Each as \"kind:id\".", each_of(it.unlocked, kind_and_id))
WAYMARK_KEY(chapters_before, Integer, "How many were completed.", it.chapters_before.size())
WAYMARK_KEY(chapters_after, Integer, "", it.chapters_after.size())
WAYMARK_KEY(chapter_ids_before, List<Text>, "The completed chapters, in order.", it.chapters_before)
WAYMARK_KEY(chapter_ids_after, List<Text>, "", it.chapters_after)
WAYMARK_KEY(gained, List<GainedGoal>, "", it.goals_gained)
WAYMARK_KEY(lost, List<LostGoal>, "", it.goals_lost)
WAYMARK_KEY(version_before, Text, "", it.version_before)
WAYMARK_KEY(version_after, Text, "", it.version_after)
WAYMARK_KEY(changed, bool, "Whether anything was added to the save.", it.changed)
WAYMARK_KEY(created, bool, "Whether the save is new.", it.created)
WAYMARK_KEY(imported, bool, "Whether the new save started from the game's old one.", it.imported)
WAYMARK_KEY(replayed, bool, "Whether the goals had to be judged against the history.", it.replayed)
WAYMARK_KEY(stranded, bool, "The save cannot be won under the new rules. Found only if asked for.", it.stranded)
WAYMARK_KEY(fields_left_out, List<Text>, "The fields of an imported save that its map does not read.",
            it.fields_left_out)
WAYMARK_KEY(migrators_run, List<Text>, "", it.migrators_run)
WAYMARK_KEY(warnings, List<Text>, "", it.warnings)
WAYMARK_KEY(description, List<Text>, "In English, a line for each change.", it.describe())
WAYMARK_END
