// What the chart shows besides its curves: a lane for each kind of milestone, shading over abandoned play, and a
// cover over gaps.
import { CHART_FONT } from "./axes.js";
import { firstWhere, lanes, replay } from "./data.js";
import { colour } from "./view.js";

/** @import { Axis } from "./curves.js" */

export const LANE_HEIGHT = 14;

/**
 * The seq of the milestone under the pointer, if there is one.
 * @param {uPlot} plot
 * @param {Axis} axis
 * @param {MouseEvent} mouse
 */
export function milestoneUnder(plot, axis, mouse) {
  const lane = lanes[Math.floor((mouse.clientY - plot.root.getBoundingClientRect().top) / LANE_HEIGHT)];
  if (!lane) return undefined;
  const left = mouse.clientX - plot.over.getBoundingClientRect().left;
  const distance = (/** @type {number} */ i) => plot.valToPos(lane[axis][i], "x") - left;
  const next = firstWhere(lane.seq.length, (i) => distance(i) >= 0);
  const near = [next - 1, next].filter((i) => Math.abs(distance(i)) < 6);
  return near.sort((a, b) => Math.abs(distance(a)) - Math.abs(distance(b))).map((i) => lane.seq[i]).at(0);
}

/**
 * The seq of the nearest milestone after or before an event.
 * @param {number} from
 * @param {1 | -1} direction
 */
export function milestoneBeyond(from, direction) {
  const nearest = lanes.flatMap(({ seq }) => {
    const next = firstWhere(seq.length, (i) => seq[i] >= from + Math.max(direction, 0));
    return seq[direction > 0 ? next : next - 1] ?? [];
  });
  return nearest.sort((a, b) => (a - b) * direction).at(0);
}

/**
 * @param {uPlot} plot
 * @param {Axis} axis
 */
export function drawLanes(plot, axis) {
  const { ctx, bbox } = plot;
  const unit = uPlot.pxRatio;
  const pixelOf = (/** @type {number} */ position) => Math.round(plot.valToPos(position, "x", true));
  ctx.save();
  Object.assign(ctx, { font: CHART_FONT.replace("11", String(11 * unit)), textAlign: "right", textBaseline: "middle" });
  lanes.forEach((lane, row) => {
    const top = row * LANE_HEIGHT * unit;
    ctx.fillStyle = colour(lane.mark);
    ctx.fillText(`${lane.mark}s`, bbox.left - 6 * unit, top + 7 * unit);
    const visible = [...new Set(lane[axis].map(pixelOf))].filter((x) => x >= bbox.left - 1 && x <= bbox.left + bbox.width + 1);
    const withLines = visible.length <= 40 && lane.mark !== "unlock" && lane.mark !== "goal";
    for (const x of visible) {
      ctx.fillRect(x - 1.5 * unit, top + 2 * unit, 3 * unit, 10 * unit);
      ctx.globalAlpha = 0.25;
      if (withLines) ctx.fillRect(x - unit / 2, bbox.top, unit, bbox.height);
      ctx.globalAlpha = 1;
    }
  });
  for (const shade of /** @type {const} */ (["abandoned", "gaps"])) {
    ctx.beginPath();
    for (const { first, last } of replay[shade]) {
      const left = Math.max(bbox.left, pixelOf(first[axis]));
      const right = Math.min(bbox.left + bbox.width, pixelOf(last[axis]) + (shade === "gaps" ? -unit : unit));
      if (left < right) ctx.rect(left, bbox.top, right - left, bbox.height);
    }
    ctx.fillStyle = colour(shade === "gaps" ? "notice" : shade);
    ctx.fill();
  }
  ctx.restore();
}
