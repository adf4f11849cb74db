// The events, a row each, in blocks that stand alone: a block has every track's opening value, and each row's changes.
import { Amount } from "./amount.js";
import { accumulate, firstWhere, remembered, replay, things, unpackPart } from "./data.js";

/** @import { Checkpoints, Instant, Status, Summary, Thing, Value } from "./data.js" */

/**
 * @typedef {object} Shape What rows share that differ only in their moment and amounts.
 * @property {string} type
 * @property {string[]} text The pieces between the amounts.
 * @property {number[]} things Its subject and object.
 * @property {string} [why]
 * @property {string} [mark] The kind of milestone.
 * @property {boolean} [merged] It stands for several events of a run of income.
 * @property {boolean} [nested] It is part of a group, or restores the target of a rewind.
 * @property {"abandoned" | "kept"} [fate] A rewind undid it, or only the play around it.
 * @property {number} [target] The event that it goes back to, or that earned it.
 *
 * @typedef {Instant & {index: number, shape: Shape, amounts: Amount[]}} Row
 */

/** How many blocks hold about 100,000 rows, which unpack in a blink. */
export const FEW_BLOCKS = Math.max(2, Math.ceil((100_000 * replay.blocks.length) / replay.rows));
const REMEMBERED_BLOCKS = 2 * FEW_BLOCKS + 8;

/**
 * The columns of a block's rows. `ends` is 1 where an action does.
 * @param {number} block
 * @returns {{shapes: Shape[], shape: number[], seq: number[], time: number[], ends: number[]}}
 */
export function unpackRows(block) {
  const rows = unpackPart(replay.blocks[block].rows);
  return { ...rows, seq: accumulate(rows.seq), time: accumulate(rows.time) };
}
export const rowsOf = remembered(unpackRows, REMEMBERED_BLOCKS);

/**
 * The amounts in each row's text, and by track its values with the rows that they hold from.
 * @param {number} block
 */
export function unpackChanges(block, { shapes, shape } = rowsOf(block)) {
  /**
   * A string is an amount. Among `values` a number is an amount too, as a difference from the track's last by the
   * row's first amount. Among `amounts` a number picks one of the row's changes.
   * @type {{opening: Value[], counts: number[], tracks: number[], values: (Value | string | number)[],
   *         amounts: (string | number)[]}}
   */
  const packed = unpackPart(replay.blocks[block].changes);
  const read = (/** @type {Value | string} */ value) => (typeof value === "string" ? Amount.parse(value) : value);
  const tracks = packed.opening.map((value) => ({ from: [-1], values: [read(value)] }));
  let [nextAmount, nextChange] = [0, 0];
  const amounts = shape.map((number, row) => {
    const own = packed.amounts.slice(nextAmount, (nextAmount += shapes[number].text.length - 1));
    const step = Amount.parse(typeof own[0] === "string" ? own[0] : "0");
    /** @type {Value[]} */
    const changes = [];
    for (const end = nextChange + packed.counts[row]; nextChange < end; nextChange++) {
      const { from, values } = (tracks[packed.tracks[nextChange]] ??= { from: [-1], values: [null] });
      const code = packed.values[nextChange];
      const value = typeof code === "number" ? /** @type {Amount} */ (values.at(-1)).after(step, code) : read(code);
      from.push(row);
      values.push(value);
      changes.push(value);
    }
    return own.map((amount, i) =>
      typeof amount === "number" ? /** @type {Amount} */ (changes[amount]) : i === 0 ? step : Amount.parse(amount));
  });
  return { amounts, tracks };
}
export const changesOf = remembered(unpackChanges, REMEMBERED_BLOCKS);

/** @param {number} index A row's place among all. */
export function blockOf(index) {
  return firstWhere(replay.blocks.length, (block) => replay.blocks[block].row > index) - 1;
}

/**
 * @param {number} index
 * @returns {Row}
 */
export function rowAt(index) {
  const block = blockOf(index);
  const at = index - replay.blocks[block].row;
  const { shapes, shape, seq, time } = rowsOf(block);
  return { index, seq: seq[at], time: time[at], shape: shapes[shape[at]], amounts: changesOf(block).amounts[at] };
}

/**
 * The row of an event, or the nearest row of the page.
 * @param {number} wanted
 */
export function indexOfSeq(wanted) {
  const { blocks } = replay;
  const block = firstWhere(blocks.length - 1, (i) => blocks[i].last >= wanted);
  const { seq } = rowsOf(block);
  return blocks[block].row + firstWhere(seq.length - 1, (i) => seq[i] >= wanted);
}

/**
 * The last row at or before a game time, or else the first.
 * @param {number} wanted
 */
export function indexOfTime(wanted) {
  const { blocks } = replay;
  const block = Math.max(0, firstWhere(blocks.length, (i) => blocks[i].time > wanted) - 1);
  const { time } = rowsOf(block);
  return Math.max(0, blocks[block].row + firstWhere(time.length, (i) => time[i] > wanted) - 1);
}

/** @param {number} seq */
export function isOnPage(seq) {
  return seq >= replay.first.seq && seq <= replay.last.seq;
}

/** @param {number} seq */
export function gapAt(seq) {
  return replay.gaps.find(({ first, last }) => first.seq <= seq && seq <= last.seq);
}

/** @type {Map<Thing, {spliced: Status, whole: Status}>} The last that was put together. */
const wholeTexts = new Map();

/**
 * @param {Thing} thing
 * @param {Status} spliced
 */
function withWholeText(thing, spliced) {
  const known = wholeTexts.get(thing);
  if (known?.spliced === spliced) return known.whole;
  const steps = [];
  for (let { splice, text } = spliced; ;) {
    steps.push({ front: 0, back: 0, ...splice, bytes: new TextEncoder().encode(text) });
    if (!splice) break;
    ({ splice, text } = /** @type {Status} */ (new Moment(indexOfSeq(splice.base), true).value(thing.index)));
  }
  const buffer = new Uint8Array(steps.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let size = 0;
  for (const { front, back, bytes } of steps.reverse()) {
    buffer.copyWithin(front + bytes.length, size - back, size).set(bytes, front);
    size = front + bytes.length + back;
  }
  const whole = { ...spliced, text: new TextDecoder().decode(buffer.subarray(0, size)) };
  wholeTexts.set(thing, { spliced, whole });
  return whole;
}

/** The state at a row. */
export class Moment {
  /**
   * @param {number} index
   * @param {boolean} inside Whether to stop right after this row. Otherwise its action is seen through, as in the commands.
   */
  constructor(index, inside = false) {
    const block = blockOf(index);
    const { ends, shapes, shape } = rowsOf(block);
    this.offset = replay.blocks[block].row;
    this.tracks = changesOf(block).tracks;
    this.row = rowAt(index);
    const at = index - this.offset;
    /** The first and last rows of its action. */
    this.first = this.offset + (at > 0 ? ends.lastIndexOf(1, at - 1) + 1 : 0);
    this.last = this.offset + ends.indexOf(1, at);
    this.merged = Boolean(shapes[shape[at]].merged);
    this.inside = inside && !this.merged;
    /** The row that the state follows. */
    this.end = rowAt(this.inside ? index : this.last);
  }

  /** @param {number} track */
  value(track, index = this.end.index) {
    if (!this.tracks[track]) return null;
    const { from, values } = this.tracks[track];
    return values[firstWhere(from.length, (i) => from[i] > index - this.offset) - 1];
  }

  /** @param {number} track */
  amount(track) {
    return /** @type {Amount | null} */ (this.value(track));
  }

  /** @param {Thing} thing */
  status(thing) {
    const status = /** @type {Status | null} */ (this.value(thing.index));
    return status?.splice ? withWholeText(thing, status) : status;
  }

  summary() {
    return /** @type {Summary} */ (this.value(things.length));
  }

  checkpoints() {
    return /** @type {Checkpoints | null} */ (this.value(things.length + 1)) ?? [];
  }

  /** @param {Thing} thing Whether this action changed it, or with `inside` this event. */
  changed(thing) {
    const before = (this.inside ? this.row.index : this.first) - 1;
    return before >= 0 && [thing.index, ...thing.amounts].some((track) => this.value(track) !== this.value(track, before));
  }
}
