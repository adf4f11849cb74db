// The reports about a history.
// projections/text/report_table.hpp explains the rows.

WAYMARK_REPORT(Explanation, Explanation, "An answer of the debugger: what the command of the same name prints with --json.")
WAYMARK_EXTENDS(Json, it.json)
WAYMARK_KEY(description, List<Text>, "In English, a line at a time.", it.lines)
WAYMARK_END

WAYMARK_REPORT(ReplayPage, ReplayPage, "A web page that replays a save.")
WAYMARK_KEY(html, Text, "One file, which works offline.", it.html)
WAYMARK_KEY(events, Integer, "", it.events)
WAYMARK_KEY(thinning, List<Text>, "What the page leaves out or could not, a sentence each.", it.thinning)
WAYMARK_END
