// The reports about whole saves.
// projections/text/report_table.hpp explains the rows.

WAYMARK_REPORT(GameVersion, GameVersion, "The game that last wrote a save.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(version, Text, "", it.version)
WAYMARK_END

WAYMARK_REPORT(NamedChapter, NamedChapter, "A chapter's id, and the name to show.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(name, Text, "", it.name)
WAYMARK_END

WAYMARK_REPORT(SaveSummary, SaveSummary, "How far a save has come.")
WAYMARK_KEY(game, GameVersion, "", GameVersion{it.game_id, it.game_version})
WAYMARK_KEY(seq, Integer, "The last event.", it.seq)
WAYMARK_KEY(time, Integer, "The play time, in milliseconds.", it.play_time)
WAYMARK_KEY(chapter, Maybe<NamedChapter>, "The first that is not completed.", NamedChapter{it.chapter, it.chapter_name})
WAYMARK_KEY(chapters_completed, int, "", it.chapters_completed)
WAYMARK_KEY(chapters_total, int, "", it.chapters_total)
WAYMARK_KEY(last_played, Date, "By the clock of the device that recorded the last event.", it.last_played)
WAYMARK_KEY(history_hash, Text, "Equal for equal histories.", it.history_hash)
WAYMARK_KEY(fields, Map<Json>, "What `game.summary` lists in the rules, by its keys. Amounts are text.",
            each_of(it.fields, [](const SummaryField& field) { return std::pair(field.key, field.json); }))
WAYMARK_KEY(trimmed, Omitted<Integer>, "The event up to which the history has been trimmed, if it has.",
            it.trimmed == 0 ? std::nullopt : std::optional(it.trimmed))
WAYMARK_END

WAYMARK_REPORT(TrimReport, TrimReport, "What trimming a save did.")
WAYMARK_KEY(bytes_before, Integer, "The size of an export of the save.", it.bytes_before)
WAYMARK_KEY(bytes, Integer, "", it.bytes)
WAYMARK_KEY(summary, SaveSummary, "", it.summary)
WAYMARK_END

WAYMARK_REPORT(SlotInfo, SlotInfo, "One save in a folder of them.")
WAYMARK_KEY(name, Text, "", it.name)
WAYMARK_KEY(summary, Omitted<SaveSummary>, "Unless there is a problem.",
            it.problem ? std::nullopt : std::optional(it.summary))
WAYMARK_KEY(problem, Omitted<Error>, "Why there is no summary. A repair may bring the save back.", it.problem)
WAYMARK_KEY(picture, Blank, "The file that holds its picture, if it has one.", it.picture)
WAYMARK_END

WAYMARK_REPORT(DeletedSlot, DeletedSlot, "A slot in the bin.")
WAYMARK_EXTENDS(SlotInfo, it)
WAYMARK_KEY(id, Text, "Tells it from others of the same name, for restoring or removing it.", it.id)
WAYMARK_KEY(deleted_at, Date, "0 if it was its file that was deleted, by another program.", it.deleted_at)
WAYMARK_END

WAYMARK_REPORT(VerifyReport, VerifyReport, "What reading all of a save found.")
WAYMARK_KEY(problems, List<Text>, "Empty if the save is sound.", it.problems)
WAYMARK_KEY(summary, SaveSummary, "", it.summary)
WAYMARK_KEY(digest, Text, "", it.digest)
WAYMARK_END

WAYMARK_REPORT(Fork, Fork, "Another device's history, found among a save's files.")
WAYMARK_KEY(seq, Integer, "Its last event.", it.seq)
WAYMARK_KEY(file, Blank, "An export of it, unless too little of it is left.", it.file)
WAYMARK_END

WAYMARK_REPORT(RepairReport, RepairReport, "What a repair or an opening did. A file that it names can be restored by importing.")
WAYMARK_KEY(repaired, bool, "", it.repaired())
WAYMARK_KEY(complete, bool, "Whether it is certain that the save has all that was ever played in it.", it.complete)
WAYMARK_KEY(problems, List<Text>, "What was damaged or out of place. If nothing was, nothing has been changed.",
            it.problems)
WAYMARK_KEY(lost_events, Integer, "What is known to be gone from the end.", it.lost_events)
WAYMARK_KEY(lost_time, Integer, "", it.lost_time)
WAYMARK_KEY(gaps, List<Gap>, "", it.gaps)
WAYMARK_KEY(forks, List<Fork>, "", it.forks)
WAYMARK_KEY(set_aside, Blank, "The folder that holds the files as they were, if they were rewritten.", it.set_aside)
WAYMARK_KEY(gathered, List<Text>, "Where the rescue files and conflicted copies now are.", it.gathered)
WAYMARK_KEY(taken, Blank, "The one among those whose play the save took.", it.taken)
WAYMARK_KEY(passed_over, Blank, "An older file that had been put in the save's place.", it.passed_over)
WAYMARK_KEY(binned, Blank, "The game whose file had been deleted or renamed, if opening started a new one.", it.binned)
WAYMARK_KEY(digest, Text, "", it.digest)
WAYMARK_KEY(summary, SaveSummary, "The save as it is now.", it.summary)
WAYMARK_KEY(text, Text, "All of this in English.", it.to_string())
WAYMARK_END

WAYMARK_REPORT(Comparison, SaveComparison, "How the history in a file stands to that of a save.")
WAYMARK_KEY(relation, Relation, "", it.relation)
WAYMARK_KEY(common_seq, Integer, "The last event that both have, or 0.", it.common_seq)
WAYMARK_KEY(common_time, Integer, "", it.common_time)
WAYMARK_KEY(file, SaveSummary, "", it.file)
WAYMARK_KEY(save, SaveSummary, "", it.save)
WAYMARK_END

WAYMARK_REPORT(ImportReport, ImportReport, "What importing a file did.")
WAYMARK_KEY(outcome, ImportOutcome, "", it.outcome)
WAYMARK_KEY(comparison, Comparison, "As it was before.", it.comparison)
WAYMARK_KEY(loser, Blank, "Where a history is kept whose events the save now lacks, as after a fork.", it.loser)
WAYMARK_KEY(repair, RepairReport, "The save is first put in order as by opening, with the file as a third copy.",
            it.repair)
WAYMARK_END
