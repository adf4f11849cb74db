// The chart's axes: events or game time across, and powers of ten upward.
import { heightOf } from "./amount.js";
import { clock } from "./time.js";
import { colour, grouped } from "./view.js";

/** @import { Axis } from "./curves.js" */

/** At the least. */
export const AXIS_WIDTH = 72;
export const CHART_FONT = "11px system-ui, sans-serif";
const SECONDS = [0.001, 0.01, 0.1, 0.5, 1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21_600, 43_200];
const ROUND_NUMBERS = Array.from({ length: 17 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();
const TIME_STEPS = [...SECONDS.map((s) => s * 1000), ...ROUND_NUMBERS.map((days) => days * 86_400_000)];

/** @type {uPlot.Axis.Splits} */
const powersOfTen = (_plot, _axis, low, high) => {
  const step = ROUND_NUMBERS.find((n) => (high - low) / n <= 6) ?? high;
  const powers = Array.from({ length: 8 }, (_, i) => (Math.ceil(low / step) + i) * step);
  return powers.map((power) => heightOf(Math.sign(power), Math.abs(power))).filter((height) => height <= high);
};

/** @param {number} height */
function powerLabel(height) {
  const power = Math.round(Math.abs(height));
  if (power === 0) return "0";
  return (height < 0 ? "-" : "") + (power < 5 ? grouped(10 ** power) : `1e${power}`);
}

/**
 * @param {uPlot} plot
 * @param {string[] | null} labels
 */
function roomForLabels({ ctx }, labels) {
  ctx.save();
  ctx.font = CHART_FONT;
  const widths = (labels ?? []).map((label) => Math.ceil(ctx.measureText(label).width) + 12);
  ctx.restore();
  return Math.max(AXIS_WIDTH, ...widths);
}

/**
 * From a power of ten, to a little past the next at least. uPlot's own range would miss most of the last column.
 * @param {uPlot.AlignedData} data
 * @returns {[number, number]}
 */
export function heightRange([, ...curves]) {
  let [low, high] = [Infinity, -Infinity];
  for (const curve of curves) {
    for (const height of curve) if (typeof height === "number") [low, high] = [Math.min(low, height), Math.max(high, height)];
  }
  const bottom = low > high ? 0 : Math.floor(low);
  return [bottom, bottom + Math.max(1.1, (high - bottom) * 1.04)];
}

/**
 * @param {Axis} axis
 * @param {boolean} withHeights
 * @returns {uPlot.Axis[]}
 */
export function axesFor(axis, withHeights) {
  const look = { stroke: colour("quiet"), font: CHART_FONT, ticks: { show: false } };
  const label = axis === "time" ? (/** @type {number} */ time) => clock(time).replace(".000", "") : grouped;
  const incrs = axis === "time" ? TIME_STEPS : ROUND_NUMBERS;
  return [
    { ...look, grid: { show: false }, size: 24, space: 80, incrs, values: (_, xs) => xs.map(label) },
    { ...look, show: withHeights, grid: { stroke: colour("line"), width: 1 }, size: roomForLabels,
      splits: powersOfTen, values: (_, ys) => ys.map(powerLabel) },
  ];
}
