// Ties the chart, the state, the explanation, the list and the address to one moment.
import { keepAddress, onAddress, readAddress, writeAddress } from "./address.js";
import { Moment, gapAt, indexOfSeq, rowAt } from "./blocks.js";
import { Chart, NATURAL_AXIS } from "./chart.js";
import { indexOfPosition } from "./curves.js";
import { keyOf, replay, thingCalled, things } from "./data.js";
import { EventPane, fateTag } from "./events.js";
import { milestoneBeyond } from "./lanes.js";
import { StatePane } from "./state.js";
import { clock, parseMoment } from "./time.js";
import { byId, fill, grouped, printable } from "./view.js";
import { showWhy, thingLink } from "./why.js";

/** @import { Thing } from "./data.js" */

const searchBox = byId("search", HTMLInputElement);
const goToBox = byId("go-to", HTMLInputElement);
/** Under their names in the address. */
const switches = Object.fromEntries(["milestones", "surviving", "inside", "digits"].map((id) => [id, byId(id, HTMLInputElement)]));
const chart = new Chart({ goTo, changed: remember });
const statePane = new StatePane();
const eventPane = new EventPane();
/** @type {Moment} */
let moment;
/** @type {Thing | undefined} */
let explained;

function remember() {
  const { axis, zoom, legend } = chart;
  writeAddress({
    seq: moment.row.seq,
    axis: axis !== NATURAL_AXIS && axis,
    zoom: zoom && `${zoom.min}-${zoom.max}`,
    search: searchBox.value,
    why: explained && keyOf(explained),
    filter: statePane.filter.value,
    curves: !legend.isAsAtFirst() && (legend.chosen().join(".") || "none"),
    ...Object.fromEntries(Object.entries(switches).map(([name, box]) => [name, Number(box.checked)])),
  });
}

function recall() {
  const address = readAddress();
  const zoom = /^(\d+)-(\d+)$/.exec(address.get("zoom") ?? "");
  const wanted = parseMoment(address.get("seq") ?? "") ?? { axis: "seq", position: replay.last.seq };
  chart.select.value = ["seq", "time"].find((axis) => axis === address.get("axis")) ?? NATURAL_AXIS;
  chart.legend.choose(address.get("curves")?.split(".").map(Number));
  searchBox.value = address.get("search") ?? "";
  statePane.filter.value = address.get("filter") ?? "";
  explained = thingCalled(address.get("why") ?? "");
  for (const [name, box] of Object.entries(switches)) box.checked = address.get(name) === "1";
  chart.setZoom(zoom ? { min: Number(zoom[1]), max: Number(zoom[2]) } : undefined);
  eventPane.forget();
  goTo(indexOfPosition(wanted.axis, wanted.position), false);
  filterEvents();
  warnIfOutside(wanted);
}

/** @param {NonNullable<ReturnType<typeof parseMoment>>} wanted */
function warnIfOutside({ axis, position }) {
  const spell = (/** @type {number} */ at) => (axis === "seq" ? `event ${grouped(at)}` : clock(at));
  const [first, last] = [replay.first[axis], replay.last[axis]];
  if (position < first || position > last) warn(`This page runs from ${spell(first)} to ${spell(last)}, and has no ${spell(position)}.`);
  const gap = replay.gaps.find((one) => one.first[axis] - Number(axis === "seq") < position && position < one.last[axis]);
  if (gap) warn(`The history has a gap until ${spell(gap.last[axis])}, so nothing is known of ${spell(position)}.`);
}

/** @param {string} problem */
function warn(problem) {
  fill(byId("problem", HTMLElement), [problem]);
}

function showPosition() {
  const { row, first, last, merged, inside } = moment;
  const position = `Event ${grouped(row.seq)}, at ${clock(row.time)}`;
  fill(byId("position", HTMLElement), [position, ...fateTag(row.shape.fate)]);
  chart.scrubber.ariaValueText = position;

  const [start, end] = [first > 0 ? rowAt(first - 1).seq + 1 : replay.first.seq, rowAt(last).seq].map(grouped);
  const extent = gapAt(row.seq) ? `After a gap, events ${start} to ${end}.`
    : merged ? `After a merged run of income, events ${start} to ${end}.`
    : inside && row.index < last ? `Partway through events ${start} to ${end}.`
    : first < last ? `After its action, events ${start} to ${end}.` : "After this event.";
  fill(byId("extent-of-state", HTMLElement), [extent]);

  const { version, chapter, place } = moment.summary();
  fill(byId("chapter", HTMLElement), [chapter]);
  const where = place === undefined ? [] : [version ? ", at " : "at ", thingLink(things[place], moment)];
  fill(byId("summary", HTMLElement), [version ? `version ${version}` : "", ...where]);
}

/**
 * @param {number} index A row.
 * @param {boolean} follow Whether a zoomed chart moves there.
 */
function goTo(index, follow = true) {
  moment = new Moment(Math.max(0, Math.min(replay.rows - 1, index)), switches.inside.checked);
  warn("");
  showPosition();
  chart.show(moment.row, follow);
  statePane.show(moment);
  showWhy(explained, moment);
  eventPane.show(moment);
  remember();
}

/** @param {1 | -1} direction */
function goToMilestone(direction) {
  const seq = milestoneBeyond(moment.row.seq, direction);
  if (seq) goTo(indexOfSeq(seq));
}

function goToTyped() {
  const wanted = parseMoment(goToBox.value);
  if (!wanted) return warn("Type an event's number, or a game time such as 1:02:03, 90s or 1h30m.");
  keepAddress();
  goTo(indexOfPosition(wanted.axis, wanted.position));
  warnIfOutside(wanted);
}

/** @param {Thing | undefined} thing */
function explain(thing) {
  explained = thing;
  showWhy(thing, moment);
  if (thing) byId("why", HTMLElement).querySelector(".title")?.scrollIntoView({ block: "nearest" });
  remember();
}

function filterEvents() {
  eventPane.filter({ text: searchBox.value, milestones: switches.milestones.checked, surviving: switches.surviving.checked });
  remember();
}

/** @param {MouseEvent} click On a `link`, a row of the list or a row of the state. */
function followLink({ target }) {
  const source = target instanceof Element && target.closest("[data-seq], [data-thing], [data-query], [data-row]");
  if (!(source instanceof HTMLElement) || (source.tagName !== "BUTTON" && getSelection()?.isCollapsed === false)) return;
  const { seq, thing, query } = source.dataset;
  const row = /** @type {HTMLElement | null} */ (source.closest("[data-row]"))?.dataset.row;
  if (!source.matches("#events > *")) keepAddress();
  if (seq) goTo(indexOfSeq(Number(seq)));
  else if (row) goTo(Number(row));
  if (thing) explain(things[Number(thing)]);
  if (query) {
    searchBox.value = query;
    filterEvents();
    searchBox.scrollIntoView({ block: "nearest" });
  }
}

/** @param {KeyboardEvent} press */
function steer(press) {
  const { target, key } = press;
  if (!(target instanceof Element) || press.altKey || press.ctrlKey || press.metaKey) return;
  if (target.matches("select, [type=search], [type=text]")) return;
  // In a pane, these keys scroll it.
  if (target.closest("#state, #events, #legend") && ["Home", "End", "PageUp", "PageDown"].includes(key)) return;
  const stride = press.shiftKey ? 10 : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    ArrowLeft: () => goTo(moment.row.index - stride),
    ArrowRight: () => goTo(moment.row.index + stride),
    Home: () => goTo(0),
    End: () => goTo(replay.rows - 1),
    PageUp: () => goToMilestone(-1),
    PageDown: () => goToMilestone(1),
    Escape: () => explain(undefined),
    "/": () => searchBox.select(),
    g: () => goToBox.select(),
  };
  if (target === chart.scrubber) Object.assign(moves, { ArrowDown: moves.ArrowLeft, ArrowUp: moves.ArrowRight });
  const move = moves[key];
  if (!move) return;
  press.preventDefault();
  move();
}

function introduce() {
  const { game, first, last, thinning, abandoned } = replay;
  document.title = `${printable(game)}: Waymark replay`;
  fill(byId("game", HTMLElement), [game]);
  fill(byId("extent", HTMLElement), [`events ${grouped(first.seq)} to ${grouped(last.seq)}, ${clock(first.time)} to ${clock(last.time)}`]);
  fill(byId("thinning", HTMLElement), [thinning.join(" ").replace(/\d+/g, (digits) => grouped(Number(digits)))]);
  byId("rewound", HTMLElement).hidden = abandoned.length === 0;
}

byId("previous", HTMLElement).onclick = () => goTo(moment.row.index - 1);
byId("next", HTMLElement).onclick = () => goTo(moment.row.index + 1);
byId("previous-mark", HTMLElement).onclick = () => goToMilestone(-1);
byId("next-mark", HTMLElement).onclick = () => goToMilestone(1);
goToBox.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") goToTyped();
});
searchBox.oninput = switches.milestones.onchange = switches.surviving.onchange = filterEvents;
searchBox.addEventListener("keydown", ({ key, shiftKey }) => {
  const match = key === "Enter" ? eventPane.neighbour(shiftKey ? -1 : 1) : undefined;
  if (match !== undefined) goTo(match);
});
statePane.filter.oninput = () => {
  statePane.show(moment);
  remember();
};
switches.inside.onchange = switches.digits.onchange = () => {
  eventPane.forget();
  goTo(moment.row.index);
};
document.addEventListener("click", followLink);
document.addEventListener("keydown", steer);
onAddress(recall);
introduce();
recall();
