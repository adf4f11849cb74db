// The searchable list. Only a window of rows exists as elements, and it moves on as it is scrolled.
import { rowAt } from "./blocks.js";
import { firstWhere, replay, things } from "./data.js";
import { search } from "./search.js";
import { clock } from "./time.js";
import { byId, element, fill, grouped, link, phrase } from "./view.js";

/** @import { Moment, Row } from "./blocks.js" */
/** @import { Query } from "./search.js" */
/** @import { Content } from "./view.js" */

const WINDOW_ROWS = 100;
/** Milliseconds that a search may keep the page waiting. */
const SEARCH_SLICE = 60;

/**
 * A row's text, with the id that it starts with as a link.
 * @param {Row} row
 * @returns {Content[]}
 */
function detailsOf({ shape, amounts }) {
  const [start, ...rest] = shape.text;
  const subject = things.at(shape.things[0] ?? things.length);
  const id = subject?.ids.filter((one) => start.startsWith(one)).sort((a, b) => b.length - a.length)[0];
  if (!subject || !id) return phrase(shape.text, amounts);
  const notes = [id !== subject.ids[0] && `later ${subject.ids[0]}`, subject.kind === "goal" && subject.name].filter(Boolean);
  const note = notes.length > 0 ? element("span", "quiet", ` (${notes.join("; ")})`) : "";
  return [link({ thing: subject.index }, id), note, ...phrase([start.slice(id.length), ...rest], amounts)];
}

/**
 * @param {Row["shape"]["fate"]} fate
 * @returns {Content[]}
 */
export function fateTag(fate) {
  return fate ? [" ", element("span", "tag", fate === "kept" ? "kept through the rewind" : "abandoned")] : [];
}

/** @param {Row} row */
export function rowView(row) {
  const { type, mark = "", why = "", nested, fate, target } = row.shape;
  const what = element("span", "what", element("span", `type ${mark}`, type), " ",
    element("span", "details", ...detailsOf(row)), " ", element("span", "why", why));
  if (target) what.append(" ", link({ seq: target }, "Go there"));
  what.append(...fateTag(fate));
  what.classList.toggle("nested", Boolean(nested));
  const view = element("div", fate === "abandoned" ? "event abandoned" : "event",
    element("span", "seq", String(row.seq)), element("span", "time", clock(row.time)), what);
  view.dataset.row = String(row.index);
  return view;
}

export class EventPane {
  constructor() {
    this.pane = byId("events", HTMLElement);
    /** @type {number[] | undefined} The rows that are listed, if not all are. */
    this.matches = undefined;
    /** @type {Map<number, HTMLElement>} The window, by row. */
    this.views = new Map();
    /** The place in the list of the window's first row. */
    this.start = 0;
    /** @type {Moment | undefined} */
    this.moment = undefined;
    this.searching = 0;
    this.pane.style.setProperty("--seq-width", `${String(replay.last.seq).length}ch`);
    this.pane.style.setProperty("--time-width", `${clock(replay.last.time).length - 1}ch`);
    new ResizeObserver(() => this.follow()).observe(this.pane);
    this.pane.onscroll = () => this.keepWindowAroundView();
    this.pane.onkeydown = (press) => {
      if (press.key !== "Home" && press.key !== "End") return;
      press.preventDefault();
      this.reveal(press.key === "Home" ? 0 : this.length - 1);
    };
  }

  get length() {
    return this.matches?.length ?? replay.rows;
  }

  /** @param {number} place In the list. */
  indexAt(place) {
    return this.matches ? this.matches[place] : place;
  }

  /** @param {number} index The place of the first listed row from this one on. */
  placeOf(index) {
    return firstWhere(this.length, (place) => this.indexAt(place) >= index);
  }

  /** @param {Query} query */
  filter(query) {
    clearTimeout(this.searching);
    this.matches = query.text.trim() || query.milestones || query.surviving ? [] : undefined;
    this.pane.classList.toggle("filtered", query.text.trim() !== "");
    const steps = this.matches ? search(query, this.matches) : [].values();
    const proceed = () => {
      const deadline = performance.now() + SEARCH_SLICE;
      const listed = this.length;
      let step = steps.next();
      while (!step.done && performance.now() < deadline) step = steps.next();
      const found = this.matches ? `${grouped(this.length)} of ${grouped(replay.rows)}` : grouped(replay.rows);
      fill(byId("matches", HTMLElement), [step.done ? found : `${found}, searching: ${Math.floor(step.value * 100)}%`]);
      this.pane.ariaBusy = String(!step.done);
      if (step.done || listed < WINDOW_ROWS) this.follow();
      if (!step.done) this.searching = window.setTimeout(proceed);
    };
    proceed();
  }

  /**
   * The listed row after or before the moment, going around at the ends.
   * @param {1 | -1} direction
   */
  neighbour(direction) {
    if (!this.moment || this.length === 0) return undefined;
    const { index } = this.moment.row;
    const place = direction > 0 ? this.placeOf(index + 1) : this.placeOf(index) - 1;
    return this.indexAt((place + this.length) % this.length);
  }

  /** @param {Moment} moment */
  show(moment) {
    this.moment = moment;
    this.follow();
  }

  /** Makes the rows again, for when amounts are to be spelled differently. */
  forget() {
    this.views.clear();
  }

  follow() {
    if (this.moment) this.reveal(Math.max(0, this.placeOf(this.moment.row.index + 1) - 1));
  }

  /** @param {number} place Scrolls there, unless it is in view. */
  reveal(place) {
    const { pane } = this;
    const known = this.views.get(this.indexAt(place));
    const wellInside = known && Math.abs(place - this.start - WINDOW_ROWS / 2) < WINDOW_ROWS / 4;
    this.moveWindow(wellInside ? this.start + WINDOW_ROWS / 2 : place, known);
    const view = this.views.get(this.indexAt(place));
    if (!view) return;
    const top = view.offsetTop - pane.scrollTop;
    const room = Math.max(0, pane.clientHeight - view.offsetHeight);
    if (!known || top < 0 || top > room) pane.scrollTop = view.offsetTop - room / 2;
  }

  keepWindowAroundView() {
    const { scrollTop, scrollHeight, clientHeight } = this.pane;
    const nearTop = scrollTop < clientHeight / 2 && this.start > 0;
    const nearBottom = scrollTop + clientHeight * 1.5 > scrollHeight && this.start + this.views.size < this.length;
    if (!nearTop && !nearBottom) return;
    const views = [...this.views.values()];
    const middle = firstWhere(views.length - 1, (i) => views[i].offsetTop >= scrollTop + clientHeight / 2);
    this.moveWindow(this.start + middle, views[middle]);
  }

  /**
   * @param {number} middle The place to have rows around.
   * @param {HTMLElement} [anchor] A row that stays where it is on the screen.
   */
  moveWindow(middle, anchor) {
    const offset = anchor ? anchor.offsetTop - this.pane.scrollTop : 0;
    this.start = Math.max(0, Math.min(this.length - WINDOW_ROWS, middle - WINDOW_ROWS / 2));
    const indices = Array.from({ length: Math.min(WINDOW_ROWS, this.length) }, (_, i) => this.indexAt(this.start + i));
    this.views = new Map(indices.map((index) => [index, this.views.get(index) ?? rowView(rowAt(index))]));
    const { first = 0, last = -1, row } = this.moment ?? {};
    for (const [index, view] of this.views) {
      view.classList.toggle("in-action", index >= first && index <= last);
      view.classList.toggle("current", index === row?.index);
    }
    const views = [...this.views.values()];
    const same = views.length === this.pane.children.length && views.every((view, i) => view === this.pane.children[i]);
    if (!same) fill(this.pane, views);
    if (anchor) this.pane.scrollTop = anchor.offsetTop - offset;
  }
}
