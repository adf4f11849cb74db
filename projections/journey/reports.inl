// The reports of searches.
// projections/text/report_table.hpp explains the rows.

WAYMARK_REPORT(SkillStep, SkillStep, "One of a skill's steps, as it applies to one move.")
WAYMARK_KEY(id, Maybe<Text>, "Null for plain text. A move without steps has one, named after its verb.", it.id)
WAYMARK_KEY(text, Text, "", it.text)
WAYMARK_KEY(place, Maybe<Text>, "Where the move is made, or where travel leads.", it.place)
WAYMARK_KEY(from, Maybe<Text>, "Where travel starts.", it.from)
WAYMARK_KEY(item, Maybe<Text>, "", it.item)
WAYMARK_KEY(count, Integer, "Of the item.", it.count)
WAYMARK_KEY(recipe, Maybe<Text>, "", it.recipe)
WAYMARK_KEY(duration, Maybe<Integer>, "In milliseconds.", it.duration)
WAYMARK_KEY(done, bool, "The player has been followed past it.", it.done)
WAYMARK_END

WAYMARK_REPORT(journey::Lesson, Lesson, "How far a player has come through the steps of a hint.")
WAYMARK_KEY(details, List<SkillStep>, "", it.hint.details)
WAYMARK_KEY(step, Maybe<SkillStep>, "The first that is not done.", it.hint.step())
WAYMARK_END

WAYMARK_REPORT(Hint, Hint, "What a player could do next. Ids and actions are null where they do not apply.")
WAYMARK_KEY(status, HintStatus, "", it.status)
WAYMARK_KEY(topic, HintTopic, "What the hint points at, and so which sentence a translation needs.", it.topic)
WAYMARK_KEY(chapter, Maybe<Text>, "", it.chapter)
WAYMARK_KEY(text, Text, "In English.", it.text)
WAYMARK_KEY(place, Maybe<Text>, "", it.place)
WAYMARK_KEY(teach, Maybe<Text>, "A skill that the player does not know.", it.teach)
WAYMARK_KEY(steps, List<Text>, "Of that skill.", it.steps)
WAYMARK_KEY(details, List<SkillStep>, "The same steps as data.", it.details)
WAYMARK_KEY(step, Maybe<SkillStep>, "The first of them that is not done.", it.step())
WAYMARK_KEY(subject, Maybe<Action>, "The step that the hint speaks of, which may be some way ahead.", it.subject)
WAYMARK_KEY(next, Maybe<Action>, "What to do right now.", it.next)
WAYMARK_KEY(tiers, List<Text>, "Three ever plainer hints in English: the objective, the obstacle and the action.",
            it.tiers)
WAYMARK_KEY(needs, List<Text>, "What stands in the way, as \"kind:id\".", it.needs)
WAYMARK_KEY(first, Maybe<Action>, "The next step that is more than a walk, or else the subject.", it.first)
WAYMARK_KEY(fatal, bool, "Finishing the begun recipe would leave the game unwinnable.", it.fatal)
WAYMARK_KEY(last_winnable, Maybe<Integer>, "When stuck: the last event from which the game could be won, if looked for.",
            it.last_winnable)
WAYMARK_END

WAYMARK_REPORT(GhostMove, GhostMove, "One move of a walkthrough.")
WAYMARK_KEY(action, Action, "", it.action)
WAYMARK_KEY(goal, Blank, "The goal that it works toward.", it.goal)
WAYMARK_KEY(purpose, Text, "In English.", it.purpose)
WAYMARK_KEY(skill, Blank, "", it.skill)
WAYMARK_KEY(steps, List<Text>, "Of that skill.", it.steps)
WAYMARK_KEY(details, List<SkillStep>, "The same steps as data. There is at least one.", it.details)
WAYMARK_END

WAYMARK_REPORT(Ghost, GhostPlan, "A winning walkthrough.")
WAYMARK_KEY(moves, List<GhostMove>, "", it.moves())
WAYMARK_KEY(warnings, List<Text>, "Items that had to be left out.", it.warnings())
WAYMARK_END

WAYMARK_REPORT(GhostStep, GhostStep, "One of a move's steps, or the whole of a move that has none.")
WAYMARK_KEY(move, int, "An index into the ghost's moves.", static_cast<int>(it.move))
WAYMARK_KEY(step, int, "", static_cast<int>(it.step))
WAYMARK_KEY(text, Text, "", it.text)
WAYMARK_KEY(start, Integer, "", it.start)
WAYMARK_KEY(end, Integer, "", it.end)
WAYMARK_KEY(action, Maybe<Action>, "With the last step of a move: what to perform when it is due.", it.action)
WAYMARK_KEY(detail, SkillStep, "The step as data.", it.detail)
WAYMARK_END

WAYMARK_REPORT(StateDifference, StateDifference, "Something that is not as the rules say.")
WAYMARK_KEY(what, Text, "Such as \"place\" or \"carried:lamp\".", it.what)
WAYMARK_KEY(expected, Text, "", it.expected)
WAYMARK_KEY(found, Text, "", it.found)
WAYMARK_END

WAYMARK_REPORT(Disagreement, Disagreement, "A move on which a game and its rules disagree.")
WAYMARK_KEY(kind, DisagreementKind, "", it.kind)
WAYMARK_KEY(move, int, "How many moves the ghost had made before it.", static_cast<int>(it.move))
WAYMARK_KEY(action, Action, "", it.action)
WAYMARK_KEY(step, SkillStep, "", it.step)
WAYMARK_KEY(differences, List<StateDifference>, "", it.differences)
WAYMARK_KEY(text, Text, "In English.", it.text)
WAYMARK_END

WAYMARK_REPORT(GhostFrame, GhostFrame, "Where a ghost stands, after some game time or a report from the game.")
WAYMARK_KEY(due, List<GhostStep>, "The steps that have ended since the last frame.", it.due)
WAYMARK_KEY(current, Maybe<GhostStep>, "The step under way. Null unless the ghost is playing.", it.current)
WAYMARK_KEY(fraction, double, "How far along that step is, from 0 to 1.", it.fraction)
WAYMARK_KEY(status, GhostStatus, "", it.status)
WAYMARK_KEY(cause, Blank, "When stuck: why, in English.", it.cause)
WAYMARK_KEY(disagreement, Maybe<Disagreement>, "The first so far.", it.disagreement)
WAYMARK_END

WAYMARK_REPORT(Warning, RulesWarning, "A problem in the rules that stopped nothing.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(line, int, "", it.line)
WAYMARK_KEY(message, Text, "", it.message)
WAYMARK_END

WAYMARK_REPORT(journey::SoftlockExample, SoftlockCause, "A way in which a player can get stuck.")
WAYMARK_KEY(actions, List<Action>, "They play from a new game, and end with the fatal one.", it.actions)
WAYMARK_KEY(fatal, Action, "", it.fatal)
WAYMARK_KEY(lost, List<Text>, "The needed things that are then out of reach, as \"kind:id\".", it.lost)
WAYMARK_KEY(intended, bool, "The rules mark its route or recipe as fatal.", it.intended)
WAYMARK_END

WAYMARK_REPORT(GoalRule, DerivedChapter, "A chapter that was derived from the world.")
WAYMARK_KEY(id, Text, "", it.self.id)
WAYMARK_KEY(name, Text, "In English.", it.name)
WAYMARK_END

WAYMARK_REPORT(journey::Findings, CheckReport, "What is proved about a game's rules.")
WAYMARK_KEY(warnings, List<Warning>, "", it.warnings)
WAYMARK_KEY(winnable, Maybe<bool>, "Null if the budget ran out, or the rules have no win.", it.winnable)
WAYMARK_KEY(chapters, List<Text>, "", it.chapters)
WAYMARK_KEY(derived, List<GoalRule>, "Those of them that nobody wrote.", it.derived)
WAYMARK_KEY(unobtainable, List<Text>, "Items that no play ever has.", it.unobtainable)
WAYMARK_KEY(unreachable, List<Text>, "Places and goals that no play ever reaches, as \"kind:id\".", it.unreachable)
WAYMARK_KEY(missing, List<List<Text>>, "If the game cannot be won: the smallest gifts that would each let it be.",
            it.missing_subjects())
WAYMARK_KEY(cycles, List<List<Text>>, "Things as \"kind:id\", of which each needs the next, and the last the first.",
            it.cycles)
WAYMARK_KEY(softlocks, List<journey::SoftlockExample>, "", it.softlocks)
WAYMARK_KEY(assumptions, List<Text>, "What only the game can bring about, as \"kind:id\".", it.assumed_subjects())
WAYMARK_KEY(unknown, List<Text>, "The questions that the budget left open.", it.unknown)
WAYMARK_KEY(exhaustive, bool, "", it.unknown.empty())
WAYMARK_END

WAYMARK_REPORT(Way, Way, "One way to win: the recipes used and the items taken, in file order.")
WAYMARK_KEY(recipes, List<Text>, "", it.recipes)
WAYMARK_KEY(items, List<Text>, "", it.items)
WAYMARK_KEY(minimal, bool, "False if the budget ran out before each part was proved necessary.", it.minimal)
WAYMARK_END

WAYMARK_REPORT(Ways, WaysReport, "The distinct ways to win.")
WAYMARK_KEY(ways, List<Way>, "", it.ways)
WAYMARK_KEY(exhaustive, bool, "Whether there is no other.", it.exhaustive)
WAYMARK_END

WAYMARK_REPORT(WorldMap, WorldMap, "A picture of what depends on what.")
WAYMARK_KEY(dot, Text, "For Graphviz.", it.dot)
WAYMARK_KEY(mermaid, Text, "", it.mermaid)
WAYMARK_KEY(nodes, Integer, "", it.nodes)
WAYMARK_KEY(arrows, Integer, "", it.arrows)
WAYMARK_KEY(abridged, bool, "It leaves out what no goal needs, and later alternatives.", it.abridged)
WAYMARK_KEY(warnings, List<Text>, "Goals that the budget could not settle.", it.warnings)
WAYMARK_END
