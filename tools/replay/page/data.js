// Unpacks what `waymark replay` wrote. No game logic runs here: every state comes ready-made.

/**
 * @typedef {{texts: [mark: number, type: string, details: string, why: string][], rows: number[]}} EventList
 *   `rows` has three numbers an event: the steps in seq and time from the one before, and an index into `texts`.
 *   An event that directly follows the one before, at the same time, is just -1 - index.
 * @typedef {[row: number, level: number, ...cells: string[]]} Change
 *   `level` is an index into `LEVELS`.
 * @typedef {[first: number, seq: number, time: number, changes: Change[], summary?: string]} PackedFrame
 * @typedef {object} Packed
 * @property {{game: string, first: number, last: number, thinning: string[]}} about
 * @property {[kind: string, ids: string[]][]} things Rows are numbered through all kinds, currencies first.
 * @property {(number | string)[][]} curves Three items a point: the steps in seq and time, and the balance.
 * @property {PackedFrame[]} frames
 * @property {EventList} events
 * @property {EventList} milestones
 *
 * @typedef {{seq: number, time: number}} Moment
 * @typedef {Moment & {mark: string, type: string, details: string, why: string, gap: number}} Entry
 *   `gap` counts the events just before it that the page leaves out.
 * @typedef {Moment & {first: number, changes: Change[], summary: string}} Frame
 *   The state after the action that runs from event `first` to `seq`.
 * @typedef {{id: string, points: (Moment & {height: number})[]}} Curve
 * @typedef {ReturnType<typeof unpack>} Replay
 */

export const MARKS = ["", "unlock", "goal", "chapter", "reset", "migration"];
export const LEVELS = ["lacking", "attained", "dormant"];

/**
 * log10(1 + amount), taken from the digits so that 1e400 never becomes a double. Zero is at height 0.
 * @param {string} amount
 */
export function heightOf(amount) {
  const [digits, exponent = "0"] = amount.split("e");
  const power = Math.log10(Number(digits)) + Number(exponent);
  return power > 17 ? power : Math.log10(1 + 10 ** power);
}

/**
 * The index of the first item that passes `test`, or the length. All after it must pass too.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 */
export function firstWhere(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * @template T
 * @param {(number | string)[]} list
 * @param {(seq: number, time: number, third: number | string) => T} make
 */
function unpackSteps(list, make) {
  const items = [];
  for (let i = 0, seq = 0, time = 0; i < list.length; ) {
    const step = Number(list[i++]);
    seq += step < 0 ? 1 : step;
    time += step < 0 ? 0 : Number(list[i++]);
    items.push(make(seq, time, step < 0 ? -1 - step : list[i++]));
  }
  return items;
}

/**
 * @param {EventList} list
 * @returns {Entry[]}
 */
function unpackEvents(list) {
  return unpackSteps(list.rows, (seq, time, text) => {
    const [mark, type, details, why] = list.texts[Number(text)];
    return { seq, time, mark: MARKS[mark], type, details, why, gap: 0 };
  });
}

/** @param {Packed} packed */
export function unpack(packed) {
  const milestones = unpackEvents(packed.milestones);
  const events = unpackEvents(packed.events).concat(milestones).sort((a, b) => a.seq - b.seq);
  events.forEach((event, i) => (event.gap = event.seq - (i > 0 ? events[i - 1].seq + 1 : packed.about.first)));

  let summary = "";
  /** @type {Frame[]} */
  const frames = packed.frames.map(([first, seq, time, changes, newSummary]) => {
    summary = newSummary ?? summary;
    return { first, seq, time, changes, summary };
  });
  /** @type {Curve[]} */
  const curves = packed.curves.map((triples, i) => ({
    id: packed.things[0][1][i],
    points: unpackSteps(triples, (seq, time, balance) => ({ seq, time, height: heightOf(String(balance)) })),
  }));
  return { about: packed.about, things: packed.things, curves, frames, events, milestones };
}

/**
 * By row, the last change up to and including a frame.
 * @param {Frame[]} frames
 * @param {number} index
 */
export function rowsAt(frames, index) {
  /** @type {Map<number, Change>} */
  const rows = new Map();
  for (let i = 0; i <= index; i++) for (const change of frames[i].changes) rows.set(change[0], change);
  return rows;
}
