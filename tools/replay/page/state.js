// The state at one frame, with what changed since the frame before picked out.
import { LEVELS, rowsAt } from "./data.js";
import { brief, byId, element, grouped } from "./view.js";

/** @import { Change, Replay } from "./data.js" */
/** @typedef {{id: string, change: Change, changed: boolean}} Row */

const MOST_ROWS = 60;
const KIND_ORDER = ["currency", "generator", "goal", "flag", "knowledge", "item", "place", "recipe", "value"];

/**
 * @param {string} kind
 * @param {Row[]} rows
 */
function table(kind, rows) {
  const made = element("table");
  const headings = kind === "currency" ? [kind, "balance", "earned", "spent"] : [kind, ""];
  made.createTHead().insertRow().append(...headings.map((heading) => element("th", "", heading)));
  const body = made.createTBody();
  const ordered = rows.length > MOST_ROWS ? [...rows].sort((a, b) => Number(b.changed) - Number(a.changed)) : rows;
  for (const { id, change: [, level, ...cells], changed } of ordered.slice(0, MOST_ROWS)) {
    const line = body.insertRow();
    line.className = LEVELS[level] + (changed ? " changed" : "");
    line.append(element("td", "", LEVELS[level] === "dormant" ? `${id} (dormant)` : id));
    for (const cell of cells) {
      line.append(Object.assign(element("td", "", kind === "currency" ? brief(cell) : cell), { title: cell }));
    }
  }
  if (rows.length > MOST_ROWS) {
    const rest = element("td", "", `and ${grouped(rows.length - MOST_ROWS)} more: filter to see them`);
    Object.assign(body.insertRow(), { className: "lacking" }).append(Object.assign(rest, { colSpan: headings.length }));
  }
  return made;
}

/**
 * @param {Replay} replay
 * @param {number} index
 */
export function showState(replay, index) {
  const frame = replay.frames[index];
  const known = rowsAt(replay.frames, index);
  const changed = new Set(index > 0 ? frame.changes.map(([row]) => row) : []);
  const wanted = byId("state-search", HTMLInputElement).value.toLowerCase();
  let row = 0;
  const sections = replay.things.map(([kind, ids]) => {
    /** @type {Row[]} */
    const rows = [];
    for (const id of ids) {
      const change = known.get(row);
      if (change && id.toLowerCase().includes(wanted)) rows.push({ id, change, changed: changed.has(row) });
      row++;
    }
    return { kind, rows };
  });
  sections.sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  const tables = sections.filter(({ rows }) => rows.length > 0).map(({ kind, rows }) => table(kind, rows));
  byId("state", HTMLElement).replaceChildren(...tables);
  byId("summary", HTMLElement).textContent = frame.summary;
}
