// What `waymark replay` wrote. No game logic runs in the page: every state and every verdict comes ready-made.
//
// The data is a list of parts, each of them JSON in Zstandard in base64, and unpacked when it is needed. The last part
// is the `Index`. All that changes over time is a numbered track, and blocks.js gives its value after any event.

/** @import { Amount } from "./amount.js" */

/**
 * @typedef {{seq: number, time: number}} Instant
 *
 * @typedef {object} Index
 * @property {string} game
 * @property {Instant} first
 * @property {Instant} last
 * @property {string[]} thinning What the page leaves out, a sentence each.
 * @property {[kind: string, ids: string[], name: string, amounts: number[], lasting: boolean][]} things See `Thing`.
 * @property {Record<string, {gained: string, lost: string}>} verbs By kind.
 * @property {{row: number, time: number, last: number, rows: number, changes: number}[]} blocks
 *   The place and time of each one's first row, the seq of its last, and its two parts.
 * @property {number} rows
 * @property {{mark: string, part: number}[]} lanes Each part has the steps in seq and time between milestones.
 * @property {{thing: number, part: number}[]} curves
 * @property {{first: Instant, last: Instant}[]} abandoned The play that did not survive the rewinds, in order.
 * @property {{first: Instant, last: Instant}[]} gaps The stretches of which no state is known. Each is one row, at its `last`.
 * @property {PackedList} accounts An `Account` for each thing.
 * @property {PackedList} checks
 *
 * @typedef {{first: number, part: number}[]} PackedList A list in parts, each with the place of its first entry.
 *
 * @typedef {object} Thing
 * @property {number} index Also the track of its `Status`, which has no value until the thing exists.
 * @property {string} kind
 * @property {string[]} ids All that it ever had, the latest first.
 * @property {string} name
 * @property {number[]} amounts The tracks of a currency's balance, earned and spent, or of a stat.
 * @property {boolean} lasting Whether no rewind changes it.
 *
 * @typedef {object} Status
 * @property {string} id
 * @property {string} text
 * @property {{base: number, front: number, back: number}} [splice]
 *   Of a long value: `text` only replaces all but the first and last bytes of the text after the event `base`.
 * @property {boolean} [has] Whether it is unlocked, set, carried, completed or the like.
 * @property {string} [rate] "rising by 12.5 a second"
 * @property {boolean} [dormant]
 * @property {number} [chapter] Its place among the chapters, from 1.
 * @property {number} [gained] The event that last gave it.
 * @property {Instant} [trimmed] When a goal was completed, if trimming has removed that event.
 * @property {number} [lost] The event that last took it.
 * @property {{goal: number, completed: number, seq: number, check?: number}} [met]
 *   The goal behind `gained`, its completion, and when it held.
 *
 * @typedef {{version: string, chapter: string, place?: number}} Summary The track after those of the things.
 * @typedef {{name: string, seq: number}[]} Checkpoints The latest, in the track after that.
 *
 * @typedef {object} Account What `waymark why` knows of a thing, beyond its status.
 * @property {{from: number, ways: Way[]}[]} [rules] The ways to it, from each event that changed them.
 * @property {{title: string, entries: Entry[]}[]} [lists] A currency's falls, rises, sources and sinks.
 * @typedef {{sentence: string, check: number, via?: number, afterwards?: boolean}} Way
 *   `via` is the goal or recipe. With `afterwards` it matters once the thing is had, as installing an item does.
 * @typedef {{amount: string, text: string, seq?: number}} Entry
 *
 * @typedef {object} Check Conditions that must hold at one moment.
 * @property {number} track Its value is a `Verdict`.
 * @property {Line[]} lines
 * @property {string} [on] The action that it is judged just before.
 * @property {Attempt[]} attempts From the start, and from each time that the goal opened again.
 * @property {Record<number, PastLine[]>} meetings By the event of completion, where the tracks do not have them.
 *
 * @typedef {{met: number[], obstacle?: string}} Verdict A 0 or 1 for each line, and what keeps a goal open even so.
 * @typedef {{from: number, since?: string, bar?: string, closest: number, abandoned?: boolean,
 *   lines?: PastLine[], best?: PastLine[]}} Attempt
 *   `since` is what `from` is, and `bar` why earlier play does not count. Without `lines`, all held at `closest`.
 *
 * @typedef {{depth: number, text: string[], amounts: (string | Figure)[], thing?: number}} Line
 *   Between the pieces of `text` go `amounts`.
 * @typedef {{track: number, unit: string, absent: string}} Figure An amount and its unit, or `absent` if it has none.
 * @typedef {Line & {met: boolean, seq?: number}} PastLine
 *
 * @typedef {Amount | Status | Summary | Checkpoints | Verdict | null} Value
 */

const parts = document.querySelectorAll("#data script");

/** @param {number} number */
export function unpackPart(number) {
  const text = atob(parts[number].textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return JSON.parse(new TextDecoder().decode(fzstd.decompress(bytes)));
}

/**
 * `make`, remembering the answers that were asked for last.
 * @template T
 * @param {(key: number) => T} make
 * @returns {(key: number) => T}
 */
export function remembered(make, most = Infinity) {
  /** @type {Map<number, T>} */
  const known = new Map();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.delete(key);
    known.set(key, value);
    if (known.size > most) known.delete(known.keys().next().value ?? key);
    return value;
  };
}

/**
 * The first index below `length` that passes `test`, or else `length`. All after it must pass too.
 * @param {number} length
 * @param {(index: number) => boolean} test
 */
export function firstWhere(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Turns steps into their running totals, in place.
 * @param {number[]} steps
 */
export function accumulate(steps) {
  for (let i = 1; i < steps.length; i++) steps[i] += steps[i - 1];
  return steps;
}

/** @param {PackedList} list */
function entriesOf(list) {
  const part = remembered(unpackPart);
  return (/** @type {number} */ at) => {
    const holder = list[firstWhere(list.length, (i) => list[i].first > at) - 1];
    return part(holder.part)[at - holder.first];
  };
}

/** @type {Index} */
export const replay = unpackPart(parts.length - 1);
/** @type {Thing[]} */
export const things = replay.things.map(([kind, ids, name, amounts, lasting], index) =>
  ({ index, kind, ids, name, amounts, lasting }));
/** @type {(thing: number) => Account} */
export const accountOf = entriesOf(replay.accounts);
/** @type {(check: number) => Check} */
export const checkOf = entriesOf(replay.checks);
/** @type {{mark: string, seq: number[], time: number[]}[]} */
export const lanes = replay.lanes.map(({ mark, part }) => {
  const { seq, time } = unpackPart(part);
  return { mark, seq: accumulate(seq), time: accumulate(time) };
});

/** @param {Thing} thing */
export function keyOf(thing) {
  return `${thing.kind}:${thing.ids[0]}`;
}

/** @param {string} key "currency:gold", with any id that the thing ever had. */
export function thingCalled(key) {
  const [kind] = key.split(":", 1);
  const id = key.slice(kind.length + 1);
  const candidates = things.filter((thing) => thing.kind === kind && thing.ids.includes(id));
  return candidates.find((thing) => thing.ids[0] === id) ?? candidates.at(0);
}

/**
 * @param {Thing} thing
 * @param {number} seq
 */
export function waysTo(thing, seq) {
  return accountOf(thing.index).rules?.filter(({ from }) => from <= seq).at(-1)?.ways ?? [];
}

/** @param {number} seq A moment. What its event did may still be kept: a row's `fate` says. */
export function isAbandoned(seq) {
  const { abandoned } = replay;
  const stretch = abandoned.at(firstWhere(abandoned.length, (i) => abandoned[i].last.seq >= seq));
  return stretch !== undefined && stretch.first.seq <= seq;
}
