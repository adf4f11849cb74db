// What `waymark why` says of one thing, at the page's moment.
import { Amount } from "./amount.js";
import { Moment, gapAt, indexOfSeq, isOnPage, rowAt } from "./blocks.js";
import { checklistView, pastChecklistView, verdictOf } from "./checklist.js";
import { accountOf, checkOf, isAbandoned, replay, things, waysTo } from "./data.js";
import { fateTag, rowView } from "./events.js";
import { queryFor } from "./search.js";
import { clock } from "./time.js";
import { amountView, byId, element, fill, grouped, link } from "./view.js";

/** @import { Row } from "./blocks.js" */
/** @import { Attempt, Entry, Status, Thing, Way } from "./data.js" */
/** @import { Content } from "./view.js" */

const MOST_ACTION_ROWS = 6;
const MOST_WAYS = 10;
const MOST_ENTRIES = 12;
/** @type {WeakSet<Entry[]>} The lists that were asked for in full. */
const opened = new WeakSet();

/**
 * @param {number} seq
 * @param {(row: Row) => Row["shape"]["fate"]} fateOf
 */
function linkTo(seq, fateOf) {
  if (!isOnPage(seq)) return element("span", "", `event ${grouped(seq)}, outside this page`);
  const [row, gap] = [rowAt(indexOfSeq(seq)), gapAt(seq)];
  if (gap) return link({ seq }, `the gap from event ${grouped(gap.first.seq)} to ${grouped(gap.last.seq)}`);
  return element("span", "", link({ seq }, `event ${grouped(seq)} (${clock(row.time)})`), ...fateTag(fateOf(row)));
}

/** @param {number} seq How things stood after this event. */
export const momentLink = (seq) => linkTo(seq, () => (isAbandoned(seq) ? "abandoned" : undefined));
/** @param {number} seq What this event did. */
const eventLink = (seq) => linkTo(seq, (row) => row.shape.fate);

/**
 * @param {Thing} thing
 * @param {Moment} moment
 */
export function thingLink(thing, moment) {
  return link({ thing: thing.index }, moment.status(thing)?.id ?? thing.ids[0]);
}

/**
 * When something happened, and the action that did it.
 * @param {string} verb
 * @param {number} seq
 */
function occasionView(verb, seq) {
  if (gapAt(seq)) return [element("p", "", `${verb} in `, eventLink(seq), ".")];
  if (!isOnPage(seq)) return [element("p", "", `${verb} at `, eventLink(seq), ".")];
  const then = new Moment(indexOfSeq(seq));
  const { version } = then.summary();
  const leading = Array.from({ length: Math.min(MOST_ACTION_ROWS, then.row.index - then.first) }, (_, i) => then.first + i);
  const rows = [...leading, then.row.index].map((index) => rowView(rowAt(index)));
  return [element("p", "", `${verb} at `, eventLink(seq), version ? `, in version ${version}:` : ":"),
    element("div", "action", ...rows)];
}

/**
 * @param {string} verb
 * @param {Status} status
 */
function gainView(verb, { gained, trimmed }) {
  if (!trimmed) return gained ? occasionView(verb, gained) : [];
  return [element("p", "", `${verb} at event ${grouped(trimmed.seq)} (${clock(trimmed.time)}), in the history that was trimmed.`)];
}

/**
 * @param {NonNullable<Status["met"]>} met
 * @param {Moment} moment
 */
function completionView({ goal, completed, seq, check }, moment) {
  const subject = ["The goal ", thingLink(things[goal], moment)];
  if (check === undefined) return [element("p", "", ...subject, " was completed already in the imported save.")];
  const lines = checkOf(check).meetings[completed];
  const verb = seq === completed ? " was met at " : " was judged against the history, and held at ";
  const values = lines?.length ? [pastChecklistView(lines)]
    : !lines && isOnPage(seq) ? [checklistView(checkOf(check), new Moment(indexOfSeq(seq), true))] : [];
  const occasion = seq === completed ? eventLink(seq) : momentLink(seq);
  return [element("p", "", ...subject, verb, occasion, values.length > 0 ? ":" : "."), ...values];
}

/**
 * @param {Attempt} attempt
 * @param {Moment} moment
 */
function closestView(attempt, moment) {
  const { from, closest, lines, best } = attempt;
  const since = attempt.since ? [` ${attempt.since} `, eventLink(from)] : [];
  if (closest === 0) return [element("p", "", "There is no such action", ...since, ".")];
  const later = closest > moment.end.seq;
  const verb = lines ? (later ? " comes later, at " : " was ") : later ? " comes later: all of it holds at " : ": all of it held at ";
  const occasion = linkTo(closest, () => (attempt.abandoned ? "abandoned" : undefined));
  const view = element("p", "closest", from === 0 ? "The closest ever" : "The closest", ...since, verb, occasion, lines ? ":" : ".");
  if (!lines || !best) return lines ? [view, pastChecklistView(lines)] : [view];
  const records = pastChecklistView(best);
  best.forEach(({ seq }, i) => seq && records.children[i].append(", at ", momentLink(seq)));
  return [view, pastChecklistView(lines), element("p", "", "The best of each on its own:"), records];
}

/**
 * @param {Way} way
 * @param {Moment} moment
 */
function wayView({ sentence, check: number, via }, moment) {
  const check = checkOf(number);
  const source = via === undefined ? undefined : things[via];
  const heading = element("h4", "", source ? link({ thing: source.index }, sentence) : sentence);
  if (check.lines.length === 0 && !check.on) return element("div", "way", heading, element("p", "", "It needs nothing."));
  const done = source?.kind === "goal" && moment.status(source)?.has;
  const attempt = check.attempts.filter(({ from }) => from <= moment.end.seq).at(-1);
  const note = done ? "That goal is completed already, so it will not unlock anything again." : attempt?.bar;
  return element("div", "way", heading, checklistView(check, moment), note ? element("p", "", note) : "",
    ...(attempt && !done ? closestView(attempt, moment) : []));
}

/**
 * The ways to a thing, those with the most requirements met first.
 * @param {Thing} thing
 * @param {Status} status
 * @param {Moment} moment
 */
function waysView(thing, status, moment) {
  const ways = waysTo(thing, moment.end.seq).filter((way) => !status.has || way.afterwards);
  if (ways.length === 0 && !status.has && ["generator", "flag", "knowledge", "place"].includes(thing.kind)) {
    const verb = thing.kind === "place" ? "leads there" : "unlocks it";
    return [element("p", "", `Nothing in the rules ${verb}: only the game's own code can.`)];
  }
  const share = (/** @type {Way} */ way) => {
    const verdicts = verdictOf(checkOf(way.check), moment).met;
    return (verdicts.filter(Boolean).length + 1) / (verdicts.length + 1);
  };
  const views = ways.sort((a, b) => share(b) - share(a)).slice(0, MOST_WAYS).map((way) => wayView(way, moment));
  const rest = ways.length - views.length;
  return rest > 0 ? [...views, element("p", "quiet", `Ways left out, as they are further off: ${rest}.`)] : views;
}

/**
 * For a thing that came by no goal: the goals and recipes that the rules have for it.
 * @param {Thing} thing
 * @param {Moment} moment
 */
function sourcesView(thing, moment) {
  return waysTo(thing, moment.end.seq).slice(0, MOST_WAYS)
    .flatMap(({ sentence, via }) => (via === undefined ? [] : [element("p", "", link({ thing: via }, sentence))]));
}

/** @param {{title: string, entries: Entry[]}} list */
function listView({ title, entries }) {
  const shown = opened.has(entries) ? entries : entries.slice(0, MOST_ENTRIES);
  const rows = shown.map(({ amount, text, seq }) =>
    element("tr", "", element("td", "", amountView(Amount.parse(amount))),
      element("td", "", ...(seq === undefined ? [] : [eventLink(seq), " "]), text)));
  const view = element("div", "list", element("h4", "", title), element("table", "", ...rows));
  if (shown.length === entries.length) return view;
  const more = element("button", "link", `Show ${grouped(entries.length - shown.length)} more`);
  more.onclick = () => {
    opened.add(entries);
    view.replaceWith(listView({ title, entries }));
  };
  view.append(more);
  return view;
}

/**
 * @param {Thing} thing
 * @param {Moment} moment
 * @returns {Content[]}
 */
function accountView(thing, moment) {
  const status = moment.status(thing);
  if (!status) return [element("p", "", "It does not exist yet at this moment.")];
  const verbs = replay.verbs[thing.kind];
  const labels = thing.amounts.length > 1 ? ["Balance ", ", earned ", ", spent "] : ["Value "];
  const amounts = thing.amounts.flatMap((track, i) => [labels[i], String(moment.amount(track) ?? "unset")]);
  const others = thing.ids.filter((id) => id !== status.id);
  const notes = [
    ...(status.chapter ? [`It is chapter ${status.chapter}.`] : []),
    ...(others.length > 0 ? [`At other times it is called ${others.join(", ")}.`] : []),
    ...(status.dormant ? ["It is dormant: the rules no longer name it. If it was renamed, they lack a `was`."] : []),
  ];
  return [
    element("p", "status", ...(amounts.length > 0 ? amounts : [status.text])),
    ...notes.map((note) => element("p", "", note)),
    ...(status.lost && !status.has ? occasionView(verbs.lost, status.lost) : []),
    ...waysView(thing, status, moment),
    ...gainView(verbs.gained, status),
    ...(status.met ? completionView(status.met, moment) : []),
    ...(status.has && !status.met ? sourcesView(thing, moment) : []),
  ];
}

/**
 * @param {Thing | undefined} thing
 * @param {Moment} moment
 */
export function showWhy(thing, moment) {
  const pane = byId("why", HTMLElement);
  pane.hidden = !thing;
  if (!thing) return;
  const id = moment.status(thing)?.id ?? thing.ids[0];
  const title = element("h3", "", element("span", "quiet", thing.kind), " ", id, thing.name ? ` (${thing.name})` : "");
  const close = Object.assign(link({ thing: -1 }, "Close"), { title: "Escape" });
  fill(pane, [
    element("div", "title", title, link({ query: queryFor(thing) }, "Its events"), close),
    ...accountView(thing, moment),
    ...(accountOf(thing.index).lists ?? []).map(listView),
  ]);
}
