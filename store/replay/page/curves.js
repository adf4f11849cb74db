// The points to draw for a stretch of the history: the command's overview from afar, and every event from near by.
import { heightOf } from "./amount.js";
import { FEW_BLOCKS, blockOf, changesOf, indexOfSeq, indexOfTime, rowsOf } from "./blocks.js";
import { accumulate, firstWhere, remembered, replay, things, unpackPart } from "./data.js";

/** @import { Amount } from "./amount.js" */
/** @typedef {"seq" | "time"} Axis */
/** @typedef {{min: number, max: number}} Range */
/** @typedef {{seq: number[], time: number[], height: (number | null)[]}} Points */

/** How many pixels beside a rise or a fall still point at it. */
const REACH = 6;

/** @type {(curve: number) => Points} */
const overviewOf = remembered((curve) => {
  /** @type {{seq: number[], time: number[], mantissa: (number | null)[], exponent: number[]}} */
  const { seq, time, mantissa, exponent } = unpackPart(replay.curves[curve].part);
  const height = mantissa.map((digits, i) => (digits === null ? null : heightOf(digits, exponent[i])));
  return { seq: accumulate(seq), time: accumulate(time), height };
});

/**
 * @param {number} curve
 * @param {number} firstBlock
 * @param {number} lastBlock
 */
function exactPoints(curve, firstBlock, lastBlock) {
  /** @type {Points} */
  const points = { seq: [], time: [], height: [] };
  for (let block = firstBlock; block <= lastBlock; block++) {
    const { seq, time } = rowsOf(block);
    const { from, values } = changesOf(block).tracks[things[replay.curves[curve].thing].amounts[0]];
    from.forEach((row, i) => {
      if (row < 0 && block > firstBlock) return;
      points.seq.push(seq[Math.max(row, 0)]);
      points.time.push(time[Math.max(row, 0)]);
      points.height.push(/** @type {Amount | null} */ (values[i])?.height ?? null);
    });
  }
  return points;
}

/**
 * Three heights for each column: its lowest, its highest and its last, so that no fall or peak is lost.
 * @param {number[]} positions
 * @param {(number | null)[]} heights
 * @param {number[]} edges Where each column ends.
 */
function inColumns(positions, heights, edges) {
  let next = 0;
  /** @type {number | null} */
  let last = null;
  while (next < positions.length && positions[next] < edges[0]) last = heights[next++];
  return edges.flatMap((edge) => {
    let [low, high] = [last ?? Infinity, last ?? -Infinity];
    for (; next < positions.length && positions[next] <= edge; next++) {
      last = heights[next];
      if (last !== null) [low, high] = [Math.min(low, last), Math.max(high, last)];
    }
    return low > high ? [null, null, null] : [low, high, last];
  });
}

/**
 * @param {Axis} axis
 * @param {number} position
 */
export function indexOfPosition(axis, position) {
  return axis === "seq" ? indexOfSeq(Math.round(position)) : indexOfTime(position);
}

/**
 * @param {number} curve
 * @param {Axis} axis
 * @param {Range} range
 */
export function pointsOf(curve, axis, { min, max }) {
  const [first, last] = [min - 1, max].map((position) => blockOf(indexOfPosition(axis, position)));
  return last - first < FEW_BLOCKS ? exactPoints(curve, first, last) : overviewOf(curve);
}

/**
 * @param {Points[]} curves
 * @param {Axis} axis
 * @param {Range} range
 * @param {number} columns
 * @returns {uPlot.AlignedData}
 */
export function sampleCurves(curves, axis, { min, max }, columns) {
  const edges = Array.from({ length: columns + 1 }, (_, i) => min + ((max - min) * i) / columns);
  return [edges.flatMap((edge) => [edge, edge, edge]), ...curves.map((points) => inColumns(points[axis], points.height, edges))];
}

/**
 * How many pixels a curve's nearest rise or fall is from a spot on the plot, and the event at the nearer end of it.
 * @param {Points} points
 * @param {Axis} axis
 * @param {uPlot} plot
 * @param {{left: number, top: number}} spot
 */
export function stepNear(points, axis, plot, { left, top }) {
  const { seq, height, [axis]: positions } = points;
  const across = (/** @type {number} */ i) => plot.valToPos(positions[i], "x") - left;
  const down = (/** @type {number} */ i) => plot.valToPos(height[i] ?? NaN, "y") - top;
  let nearest = { distance: Infinity, seq: 0 };
  for (let i = Math.max(1, firstWhere(seq.length, (at) => across(at) >= -REACH)); i < seq.length && across(i) <= REACH; i++) {
    const [from, to] = [down(i - 1), down(i)];
    const distance = Math.hypot(across(i), from * to < 0 ? 0 : Math.min(Math.abs(from), Math.abs(to)));
    if (distance < nearest.distance) nearest = { distance, seq: seq[Math.abs(from) < Math.abs(to) ? i - 1 : i] };
  }
  return nearest;
}
