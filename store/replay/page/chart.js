// The balances over a stretch of the history, with the playhead and the scrubber.
import { AXIS_WIDTH, axesFor, heightRange } from "./axes.js";
import { Moment, indexOfSeq, rowAt } from "./blocks.js";
import { indexOfPosition, pointsOf, sampleCurves, stepNear } from "./curves.js";
import { isAbandoned, lanes, replay, things } from "./data.js";
import { LANE_HEIGHT, drawLanes, milestoneUnder } from "./lanes.js";
import { Legend, lookOf } from "./legend.js";
import { clock } from "./time.js";
import { amountView, byId, element, fill, phrase } from "./view.js";

/** @import { Axis, Points, Range } from "./curves.js" */
/** @import { Instant } from "./data.js" */
/** @import { Content } from "./view.js" */

const RIGHT_MARGIN = 38;
const NARROWEST = 4;
/** @type {Axis} */
export const NATURAL_AXIS = replay.first.time < replay.last.time ? "time" : "seq";

export class Chart {
  /** @param {{goTo: (index: number) => void, changed: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
    this.host = byId("chart", HTMLElement);
    this.scrubber = byId("scrubber", HTMLInputElement);
    this.select = byId("axis", HTMLSelectElement);
    this.tip = byId("tip", HTMLElement);
    this.playhead = Object.assign(element("div"), { id: "playhead" });
    this.legend = new Legend({ changed: () => this.zoomTo(this.zoom), pointedAt: (curve) => this.pickOut(curve) });
    /** @type {Range | undefined} */
    this.zoom = undefined;
    /** @type {Instant} */
    this.now = replay.last;
    /** @type {uPlot | undefined} */
    this.plot = undefined;
    /** @type {Points[]} Of the curves that are drawn. */
    this.points = [];
    /** @type {number | undefined} */
    this.picked = undefined;
    this.addControls();
  }

  addControls() {
    this.select.onchange = () => this.zoomTo(undefined);
    byId("unzoom", HTMLElement).onclick = () => this.zoomTo(undefined);
    byId("zoom-in", HTMLElement).onclick = () => this.zoomBy(1 / 4);
    byId("zoom-out", HTMLElement).onclick = () => this.zoomBy(4);
    window.addEventListener("resize", () => this.draw());
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
    this.scrubber.oninput = () => {
      const { min, max } = this.range;
      this.goToPosition(min + ((max - min) * this.scrubber.valueAsNumber) / Number(this.scrubber.max));
    };
    this.host.onmousemove = (mouse) => this.hover(mouse);
    this.host.onmouseleave = () => {
      this.tip.hidden = true;
      this.pickOut(undefined);
    };
    this.host.onclick = (mouse) => {
      const seq = this.plot && milestoneUnder(this.plot, this.axis, mouse);
      if (seq) this.listener.goTo(indexOfSeq(seq));
    };
  }

  /** @returns {Axis} */
  get axis() {
    return this.select.value === "time" ? "time" : "seq";
  }

  get whole() {
    const min = replay.first[this.axis];
    return { min, max: Math.max(replay.last[this.axis], min + 1) };
  }

  get range() {
    return this.zoom ?? this.whole;
  }

  /** @param {number} position The event there, unless it lies before the stretch in view. */
  goToPosition(position) {
    const index = indexOfPosition(this.axis, position);
    const early = rowAt(index)[this.axis] < this.range.min && rowAt(Math.min(index + 1, replay.rows - 1))[this.axis] <= this.range.max;
    this.listener.goTo(early ? index + 1 : index);
  }

  /** @param {Range | undefined} range It is moved to lie within the history. */
  setZoom(range) {
    const { whole } = this;
    const width = range ? Math.max(NARROWEST, Math.round(range.max - range.min)) : Infinity;
    const min = Math.max(whole.min, Math.min(whole.max - width, Math.round(range?.min ?? 0)));
    this.zoom = width < whole.max - whole.min ? { min, max: min + width } : undefined;
    this.draw();
  }

  /** @param {Range | undefined} range */
  zoomTo(range) {
    this.setZoom(range);
    this.listener.changed();
  }

  /** @param {number} factor Of the width in view, which is then centred on the playhead. */
  zoomBy(factor) {
    const half = ((this.range.max - this.range.min) * factor) / 2;
    this.zoomTo({ min: this.now[this.axis] - half, max: this.now[this.axis] + half });
  }

  /** @param {number | undefined} curve The one to draw over faded others. */
  pickOut(curve) {
    if (curve === this.picked) return;
    this.picked = curve;
    const place = this.legend.chosen().indexOf(curve ?? -1);
    this.plot?.setSeries(place < 0 ? null : place + 1, { focus: true });
  }

  /**
   * The curve nearest to the pointer, with its exact amount there.
   * @param {uPlot} plot
   * @param {MouseEvent} mouse
   * @returns {Content[]}
   */
  curveUnder(plot, mouse) {
    const box = plot.over.getBoundingClientRect();
    const [left, top] = [mouse.clientX - box.left, mouse.clientY - box.top];
    const chosen = this.legend.chosen();
    const inside = left >= 0 && left <= box.width && top >= 0 && top <= box.height;
    const here = new Moment(indexOfPosition(this.axis, plot.posToVal(left, "x")));
    // A peak can be narrower than a pixel, so the steps of a curve count as well as its level under the pointer.
    const candidates = (inside ? chosen : []).flatMap((curve, i) => {
      const amount = here.amount(things[replay.curves[curve].thing].amounts[0]);
      const level = { curve, seq: 0, distance: amount ? Math.abs(plot.valToPos(amount.height, "y") - top) : Infinity };
      return [level, { curve, ...stepNear(this.points[i], this.axis, plot, { left, top }) }];
    });
    const nearest = candidates.filter(({ distance }) => distance < Infinity).sort((a, b) => a.distance - b.distance).at(0);
    this.pickOut(nearest && nearest.distance < 12 ? nearest.curve : undefined);
    if (!nearest) return [];
    const { curve, seq } = nearest;
    const moment = seq ? new Moment(indexOfSeq(seq), true) : here;
    const thing = things[replay.curves[curve].thing];
    const name = element("strong", "", moment.status(thing)?.id ?? thing.ids[0]);
    name.style.color = lookOf(curve).stroke;
    const undone = isAbandoned(moment.row.seq) && !thing.lasting;
    const when = ` at ${clock(moment.row.time)}${undone ? ", abandoned" : ""}`;
    return [name, " ", amountView(moment.amount(thing.amounts[0])), when];
  }

  /** @param {MouseEvent} mouse */
  hover(mouse) {
    const { plot, tip } = this;
    if (!plot) return;
    const seq = milestoneUnder(plot, this.axis, mouse);
    const row = seq ? rowAt(indexOfSeq(seq)) : undefined;
    const content = row ? [`${row.shape.type} `, ...phrase(row.shape.text, row.amounts)] : this.curveUnder(plot, mouse);
    this.host.style.cursor = row ? "pointer" : "";
    tip.hidden = content.length === 0;
    fill(tip, content);
    tip.style.left = `${Math.max(0, Math.min(mouse.clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${mouse.clientY + 16}px`;
  }

  draw() {
    const chosen = this.legend.chosen();
    const lanesHeight = lanes.length * LANE_HEIGHT + 8;
    const paths = uPlot.paths.stepped?.({ align: 1 });
    const width = this.host.clientWidth;
    const columns = Math.max(100, Math.round((width - AXIS_WIDTH - RIGHT_MARGIN) / (chosen.length > 8 ? 2 : 1)));
    this.points = chosen.map((curve) => pointsOf(curve, this.axis, this.range));
    const data = sampleCurves(this.points, this.axis, this.range, columns);
    /** @type {uPlot.Options} */
    const options = {
      width,
      height: lanesHeight + (replay.curves.length > 0 ? Math.max(140, innerHeight * 0.2) : 50),
      padding: [lanesHeight, RIGHT_MARGIN, 0, chosen.length > 0 ? 0 : AXIS_WIDTH],
      legend: { show: false },
      focus: { alpha: 0.2 },
      cursor: { y: false, points: { show: false }, drag: { dist: 5, setScale: false }, bind: { dblclick: () => null } },
      scales: { x: { time: false, ...this.range }, y: { range: heightRange(data) } },
      axes: axesFor(this.axis, chosen.length > 0),
      series: [{}, ...chosen.map((curve) => ({ ...lookOf(curve), width: 1.5, paths, points: { show: false } }))],
      hooks: {
        draw: [(plot) => drawLanes(plot, this.axis), (plot) => this.placeScrubber(plot)],
        setSelect: [(plot) => this.zoomToSelection(plot)],
      },
    };
    this.plot?.destroy();
    const plot = new uPlot(options, data, this.host);
    plot.over.append(this.playhead);
    plot.over.onclick = (mouse) => this.goToPosition(plot.posToVal(mouse.offsetX, "x"));
    this.plot = plot;
    this.picked = undefined;
    byId("unzoom", HTMLElement).hidden = !this.zoom;
    this.placePlayhead();
  }

  /** @param {uPlot} plot The middle of its thumb, which is 16 pixels wide, is to reach both ends of this. */
  placeScrubber({ bbox }) {
    this.scrubber.style.margin = `0 0 0 ${bbox.left / uPlot.pxRatio - 8}px`;
    this.scrubber.style.width = `${bbox.width / uPlot.pxRatio + 16}px`;
  }

  /** @param {uPlot} plot */
  zoomToSelection(plot) {
    const { left, width } = plot.select;
    const [min, max] = [left, left + width].map((x) => plot.posToVal(x, "x"));
    // Later, as the plot is still handling the drag.
    if (width > 0) setTimeout(() => this.zoomTo({ min, max }));
  }

  /**
   * @param {Instant} now
   * @param {boolean} follow Whether to move a zoomed view there.
   */
  show(now, follow) {
    this.now = now;
    const { min, max } = this.range;
    if (follow && (now[this.axis] < min || now[this.axis] > max)) this.zoomBy(1);
    this.placePlayhead();
  }

  placePlayhead() {
    const { min, max } = this.range;
    const share = (this.now[this.axis] - min) / (max - min);
    this.playhead.hidden = share < 0 || share > 1;
    this.playhead.style.left = `${share * 100}%`;
    this.scrubber.valueAsNumber = share * Number(this.scrubber.max);
  }
}
