// The state at one moment, with what its action changed picked out.
import { checklistView } from "./checklist.js";
import { accountOf, checkOf, things, waysTo } from "./data.js";
import { amountView, byId, element, fill, grouped, link, printable } from "./view.js";
import { momentLink, thingLink } from "./why.js";

/** @import { Moment } from "./blocks.js" */
/** @import { Status, Thing } from "./data.js" */
/** @import { Content } from "./view.js" */
/** @typedef {{thing: Thing, status: Status, changed: boolean}} Standing */

const MOST_ROWS = 60;
/** The sections in order, with their headings. */
const SECTIONS = {
  inventory: ["Inventory", ""],
  currency: ["Currency", "Balance", "Earned", "Spent", "Largest"],
  stat: ["Stats", ""],
  generator: ["Generators", ""],
  chapter: ["Chapters", ""],
  goal: ["Goals", ""],
  flag: ["Flags", ""],
  knowledge: ["Knowledge", ""],
  value: ["Values", ""],
  place: ["Places", ""],
  recipe: ["Recipes", ""],
  item: ["Other items", ""],
  reset: ["Resets", ""],
};

/** @param {Standing} standing */
function sectionOf({ thing, status }) {
  if (thing.kind === "item" && status.has) return "inventory";
  return status.chapter ? "chapter" : thing.kind;
}

/** @param {Standing} standing Chapters go in their order, open goals first, and otherwise empty things last. */
function rankOf({ thing, status }) {
  return status.chapter ?? (status.dormant ? 2 : Number(Boolean(status.has) === (thing.kind === "goal")));
}

/** @param {Thing} currency Buttons for its largest fall and rise. */
function extremesOf(currency) {
  return [["Largest falls", "↓"], ["Largest rises", "↑"]].flatMap(([title, arrow]) => {
    const seq = accountOf(currency.index).lists?.find((list) => list.title === title)?.entries[0].seq;
    const label = `${title} of ${printable(currency.ids[0])}`;
    return seq ? [Object.assign(link({ seq, thing: currency.index }, arrow), { title: label, ariaLabel: label })] : [];
  });
}

/**
 * @param {Standing} standing
 * @param {Moment} moment
 * @returns {Content[][]}
 */
function cellsOf({ thing, status }, moment) {
  const amounts = thing.amounts.map((track) => [amountView(moment.amount(track))]);
  if (amounts.length > 0) return thing.kind === "currency" ? [...amounts, extremesOf(thing)] : amounts;
  const text = element("div", "clamped", status.text);
  if (status.has || !["goal", "generator", "flag", "knowledge", "reset"].includes(thing.kind)) return [[text]];
  const ways = waysTo(thing, moment.end.seq);
  if (thing.kind === "goal" || thing.kind === "reset") return [ways.length > 0 ? [checklistView(checkOf(ways[0].check), moment)] : [text]];
  const sources = ways.flatMap(({ via }) => (via === undefined ? [] : [things[via]])).slice(0, 3);
  text.append(...sources.flatMap((source, i) => [i === 0 ? `, needs the ${source.kind} ` : " or ", thingLink(source, moment)]));
  return [[text]];
}

/**
 * @param {Standing} standing
 * @param {Moment} moment
 */
function standingView(standing, moment) {
  const { thing, status, changed } = standing;
  const others = thing.ids.filter((id) => id !== status.id);
  const notes = [
    thing.name,
    others.length > 0 ? `${status.id === thing.ids[0] ? "was" : "later"} ${others.join(", ")}` : "",
    status.rate ?? "",
    status.dormant ? "dormant" : "",
  ].filter(Boolean);
  const label = element("td", "", status.chapter ? `${status.chapter}. ` : "", thingLink(thing, moment));
  if (notes.length > 0) label.append(" ", element("span", "note", notes.join("; ")));
  const view = element("tr", status.has ? "" : "lacking", label, ...cellsOf(standing, moment).map((cell) => element("td", "", ...cell)));
  view.classList.toggle("changed", changed);
  view.dataset.thing = String(thing.index);
  return view;
}

/**
 * @param {Moment} moment
 * @param {string} wanted
 */
function checkpointsView(moment, wanted) {
  const rows = moment.checkpoints().filter(({ name }) => name.toLowerCase().includes(wanted))
    .map(({ name, seq }) => element("tr", "", element("td", "", name), element("td", "", momentLink(seq))));
  const head = element("thead", "", element("tr", "", element("th", "", "Latest checkpoints")));
  return rows.length > 0 ? [element("table", "of-checkpoint", head, element("tbody", "", ...rows))] : [];
}

export class StatePane {
  constructor() {
    this.filter = byId("state-search", HTMLInputElement);
    /** @type {Map<string, number>} How many rows a section shows, once it was asked for more. */
    this.lengths = new Map([["inventory", 2000], ["currency", 200]]);
    this.slots = Object.keys(SECTIONS).map(() => byId("tables", HTMLElement).appendChild(element("div")));
    this.checkpoints = byId("tables", HTMLElement).appendChild(element("div"));
    /** @type {Moment | undefined} */
    this.moment = undefined;
  }

  /** @param {Moment} moment */
  show(moment) {
    this.moment = moment;
    const wanted = this.filter.value.trim().toLowerCase();
    /** @type {Record<string, Standing[]>} */
    const sections = Object.fromEntries(Object.keys(SECTIONS).map((name) => [name, []]));
    for (const thing of things) {
      const status = moment.status(thing);
      if (!status) continue;
      if (wanted && !printable([...thing.ids, thing.name, status.text].join(" ")).toLowerCase().includes(wanted)) continue;
      const standing = { thing, status, changed: moment.changed(thing) };
      sections[sectionOf(standing)].push(standing);
    }
    Object.entries(SECTIONS).forEach(([name, headings], i) => {
      const table = sections[name].length > 0 ? this.table(name, headings, sections[name], moment) : null;
      // Laying a table out again takes far longer than making it.
      if (!this.slots[i].firstChild?.isEqualNode(table)) fill(this.slots[i], table ? [table] : []);
    });
    fill(this.checkpoints, checkpointsView(moment, wanted));
  }

  /**
   * @param {string} name
   * @param {string[]} headings
   * @param {Standing[]} all
   * @param {Moment} moment
   */
  table(name, headings, all, moment) {
    const most = this.lengths.get(name) ?? MOST_ROWS;
    all.sort((a, b) => rankOf(a) - rankOf(b));
    const shown = [...all.slice(0, most), ...all.slice(most).filter(({ changed }) => changed).slice(0, most)];
    const body = element("tbody", "", ...shown.map((standing) => standingView(standing, moment)));
    if (shown.length < all.length) {
      const more = element("button", "link", `Show more: ${grouped(all.length - shown.length)} follow`);
      more.onclick = () => {
        this.lengths.set(name, most + 500);
        this.show(this.moment ?? moment);
      };
      body.append(element("tr", "", Object.assign(element("td", "", more), { colSpan: headings.length })));
    }
    const head = element("thead", "", element("tr", "", ...headings.map((heading) => element("th", "", heading))));
    return element("table", `of-${name}`, head, body);
  }
}
