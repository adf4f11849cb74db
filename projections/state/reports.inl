// The reports about rules and progress.
// projections/text/report_table.hpp explains the rows.

WAYMARK_REPORT(Rules, RulesReport, "A game's rules, which can be used.")
WAYMARK_KEY(game_id, Text, "", it.game_id())
WAYMARK_KEY(version, Text, "", it.version())
WAYMARK_KEY(shares, bool, "Whether they share anything between slots.", has_shared_things(inside(it).rules))
WAYMARK_KEY(warnings, List<Text>, "Skipped entries and unknown keys.", it.warnings())
WAYMARK_END

WAYMARK_REPORT(Chapter, Chapter, "A goal that every winning run completes.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(name, Text, "", it.name)
WAYMARK_KEY(completed, bool, "", it.completed)
WAYMARK_END

WAYMARK_REPORT(Limit, Limit, "One bound of a requirement.")
WAYMARK_KEY(comparison, Compare, "", it.comparison)
WAYMARK_KEY(amount, Maybe<Amount>, "Null if it is a quantity that has no value.", it.amount)
WAYMARK_KEY(met, bool, "", it.met)
WAYMARK_KEY(quantity, Text, "If it is a quantity, that in English.", it.quantity)
WAYMARK_END

WAYMARK_REPORT(Requirement, Requirement, "How far the player is toward one condition.")
WAYMARK_KEY(measure, Measure, "", it.measure)
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(name, Text, "What the rules call the thing, or else its id.", it.name)
WAYMARK_KEY(needed, Amount, "The first bound that is not met, or else the first.", it.needed)
WAYMARK_KEY(current, Amount, "", it.current)
WAYMARK_KEY(met, bool, "", it.met)
WAYMARK_KEY(fraction, double, "From 0 to 1, for a progress bar.", it.fraction)
WAYMARK_KEY(log_fraction, double, "The same on a log scale: 1e300 of 1e308 is 0.97.", it.log_fraction)
WAYMARK_KEY(comparison, Compare, "How the current amount must compare to the one needed.", it.comparison)
WAYMARK_KEY(has_value, bool, "False for a stat or a value that has none.", it.has_value)
WAYMARK_KEY(text, Text, "In English, with every bound.", it.to_string())
WAYMARK_KEY(since, Omitted<Text>, "The reset that it counts from.", it.since)
WAYMARK_KEY(detail, Omitted<Text>, "Of \"lying\", the place. Of \"action\", its verb.", it.detail)
WAYMARK_KEY(limits, List<Limit>, "Every bound.", it.limits)
WAYMARK_KEY(parts, Omitted<List<Requirement>>, "Of \"any\", \"all\", \"of\", \"sum\" and \"not\".", it.parts)
WAYMARK_END

WAYMARK_REPORT(GoalProgress, GoalProgress, "How far the player is toward a goal, or toward what something requires.")
WAYMARK_KEY(id, Text, "", it.id)
WAYMARK_KEY(name, Text, "", it.name)
WAYMARK_KEY(completed, bool, "", it.completed)
WAYMARK_KEY(fraction, double, "The mean over the requirements, or 1 once completed.", it.fraction)
WAYMARK_KEY(log_fraction, double, "", it.log_fraction)
WAYMARK_KEY(data, Maybe<Json>, "The goal's data in the rules.", it.data)
WAYMARK_KEY(description, Blank, "What the rules tell players about a goal.", it.description)
WAYMARK_KEY(icon, Blank, "The game's own name for its picture.", it.icon)
WAYMARK_KEY(hidden, bool, "Whether the game should keep it from players until it is completed.", it.hidden)
WAYMARK_KEY(requirements, List<Requirement>, "", it.requirements)
WAYMARK_KEY(time_until, Maybe<Integer>, "In how many ms it is met at the present rates, unless time alone will not do.",
            it.time_until)
WAYMARK_END
