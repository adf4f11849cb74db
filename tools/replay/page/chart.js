// The balances, and above them a lane for each kind of milestone.
import { MARKS, firstWhere, heightOf } from "./data.js";
import { byId, clock, colour, element, grouped } from "./view.js";

/** @import { Curve, Entry, Moment, Replay } from "./data.js" */

const PALETTE = ["#d9930d", "#1a9fb8", "#d6499a", "#5c9e31", "#7b6cf0", "#e0663a", "#3f7fe0", "#8d7b68"];
const LANE_HEIGHT = 14;
const AXIS_WIDTH = 76;
const RIGHT_MARGIN = 36;
const SECONDS = [0.001, 0.01, 0.1, 0.5, 1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21_600, 43_200];
const ROUND_NUMBERS = Array.from({ length: 17 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();
const TIME_STEPS = [...SECONDS.map((s) => s * 1000), ...ROUND_NUMBERS.map((days) => days * 86_400_000)];

/**
 * The curves on one list of moments, as uPlot wants them.
 * @param {Curve[]} curves
 * @param {Moment[]} ends
 * @param {keyof Moment} axis
 * @returns {uPlot.AlignedData}
 */
function align(curves, ends, axis) {
  const moments = ends.concat(...curves.map((curve) => curve.points)).sort((a, b) => a.seq - b.seq);
  const heights = curves.map(({ points }) => {
    let next = 0;
    return moments.map(({ seq }) => {
      while (next < points.length && points[next].seq <= seq) next++;
      return next > 0 ? points[next - 1].height : null;
    });
  });
  return [moments.map((moment) => moment[axis]), ...heights];
}

/** @type {uPlot.Axis.Splits} */
const powersOfTen = (_plot, _axis, low, high) => {
  const step = ROUND_NUMBERS.find((n) => (high - low) / n <= 6) ?? high;
  const powers = Array.from({ length: 8 }, (_, i) => (Math.ceil(low / step) + i) * step);
  return powers.map((power) => (power === 0 ? 0 : heightOf(`1e${power}`))).filter((height) => height <= high);
};

/** @param {number} height */
function powerLabel(height) {
  const power = Math.round(height);
  if (power === 0) return "0";
  return power < 5 ? grouped(10 ** power) : `1e${power}`;
}

export class Chart {
  /**
   * @param {Replay} replay
   * @param {{goToPosition: (x: number) => void, goToEvent: (event: Entry) => void, moved: () => void}} listener
   */
  constructor(replay, listener) {
    this.replay = replay;
    this.listener = listener;
    this.host = byId("chart", HTMLElement);
    this.playhead = Object.assign(element("div"), { id: "playhead" });
    this.shown = replay.curves.map((_, i) => i < PALETTE.length);
    this.lanes = MARKS.map((mark) => ({ mark, events: replay.milestones.filter((event) => event.mark === mark) }))
      .filter((lane) => lane.events.length > 0);
    this.ends = [replay.frames[0], replay.frames[replay.frames.length - 1]];
    /** @type {keyof Moment} */
    this.axis = this.ends[0].time < this.ends[1].time ? "time" : "seq";
    /** @type {uPlot | undefined} */
    this.plot = undefined;
    this.addControls();
  }

  addControls() {
    this.replay.curves.forEach((curve, i) => {
      const box = Object.assign(element("input"), { type: "checkbox", checked: this.shown[i] });
      box.style.accentColor = PALETTE[i % PALETTE.length];
      box.onchange = () => {
        this.shown[i] = box.checked;
        this.draw(this.range());
      };
      const label = element("label");
      label.append(box, element("bdi", "", curve.id));
      byId("legend", HTMLElement).append(label);
    });
    const select = byId("axis", HTMLSelectElement);
    select.value = this.axis;
    select.onchange = () => {
      this.axis = select.value === "time" ? "time" : "seq";
      this.draw();
    };
    byId("unzoom", HTMLElement).onclick = () => this.draw();
    window.addEventListener("resize", () => this.draw(this.range()));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw(this.range());

    this.host.onmousemove = (mouse) => {
      const event = this.milestoneUnder(mouse);
      this.host.title = event ? `${event.type} ${event.details}` : "";
      this.host.style.cursor = event ? "pointer" : "";
    };
    this.host.onclick = (mouse) => {
      const event = this.milestoneUnder(mouse);
      if (event) this.listener.goToEvent(event);
    };
  }

  wholeRange() {
    const [min, max] = this.ends.map((end) => end[this.axis]);
    return { min, max: Math.max(max, min + 1) };
  }

  /** The part of the horizontal axis that is in view. */
  range() {
    const { min, max } = this.plot?.scales.x ?? {};
    return typeof min === "number" && typeof max === "number" ? { min, max } : this.wholeRange();
  }

  /** @param {MouseEvent} mouse */
  milestoneUnder(mouse) {
    const { plot, axis } = this;
    const lane = this.lanes[Math.floor((mouse.clientY - this.host.getBoundingClientRect().top) / LANE_HEIGHT)];
    if (!plot || !lane) return undefined;
    const left = mouse.clientX - plot.over.getBoundingClientRect().left;
    const distance = (/** @type {Entry} */ event) => plot.valToPos(event[axis], "x") - left;
    const next = firstWhere(lane.events, (event) => distance(event) >= 0);
    return lane.events.slice(Math.max(0, next - 1), next + 1)
      .filter((event) => Math.abs(distance(event)) < 6)
      .sort((a, b) => Math.abs(distance(a)) - Math.abs(distance(b)))[0];
  }

  /** @param {uPlot} plot */
  drawLanes(plot) {
    const { ctx, bbox } = plot;
    const unit = uPlot.pxRatio;
    ctx.save();
    ctx.font = `${11 * unit}px system-ui, sans-serif`;
    ctx.textAlign = "right";
    ctx.textBaseline = "middle";
    this.lanes.forEach(({ mark, events }, row) => {
      const top = row * LANE_HEIGHT * unit;
      ctx.fillStyle = colour(mark);
      ctx.fillText(`${mark}s`, bbox.left - 10 * unit, top + 7 * unit);
      const pixels = new Set(events.map((event) => Math.round(plot.valToPos(event[this.axis], "x", true))));
      const visible = [...pixels].filter((x) => x >= bbox.left - 1 && x <= bbox.left + bbox.width + 1);
      const withLines = visible.length <= 40 && mark !== "unlock" && mark !== "goal";
      for (const x of visible) {
        ctx.fillRect(x - 1.5 * unit, top + 2 * unit, 3 * unit, 10 * unit);
        ctx.globalAlpha = 0.25;
        if (withLines) ctx.fillRect(x - unit / 2, bbox.top, unit, bbox.height);
        ctx.globalAlpha = 1;
      }
    });
    ctx.restore();
  }

  /** @returns {uPlot.Axis[]} */
  axes() {
    const look = { stroke: colour("quiet"), font: "11px system-ui, sans-serif", ticks: { show: false } };
    const grid = { stroke: colour("line"), width: 1 };
    const byTime = this.axis === "time";
    const label = byTime ? (/** @type {number} */ time) => clock(time).replace(".000", "") : grouped;
    const incrs = byTime ? TIME_STEPS : ROUND_NUMBERS;
    return [
      { ...look, grid: { show: false }, size: 24, space: 100, incrs, values: (_, xs) => xs.map(label) },
      { ...look, show: this.shown.includes(true), grid, size: AXIS_WIDTH,
        splits: powersOfTen, values: (_, ys) => ys.map(powerLabel) },
    ];
  }

  draw(range = this.wholeRange()) {
    const { curves } = this.replay;
    const chosen = curves.map((_, i) => i).filter((i) => this.shown[i]);
    const lanesHeight = this.lanes.length * LANE_HEIGHT + 8;
    const paths = uPlot.paths.stepped?.({ align: 1 });
    /** @type {uPlot.Options} */
    const options = {
      width: this.host.clientWidth,
      height: lanesHeight + (curves.length > 0 ? Math.max(170, innerHeight * 0.26) : 50),
      padding: [lanesHeight, RIGHT_MARGIN, 0, chosen.length > 0 ? 0 : AXIS_WIDTH],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { dist: 5 } },
      scales: { x: { time: false, ...range }, y: { range: (_, _low, high) => [0, Math.max(1.1, high * 1.04)] } },
      axes: this.axes(),
      series: [{}, ...chosen.map((i) => ({ stroke: PALETTE[i % PALETTE.length], width: 1.5, paths, points: { show: false } }))],
      hooks: { draw: [(plot) => this.drawLanes(plot), () => this.listener.moved()] },
    };
    this.plot?.destroy();
    const plot = new uPlot(options, align(chosen.map((i) => curves[i]), this.ends, this.axis), this.host);
    plot.over.append(this.playhead);
    plot.over.onclick = (mouse) => this.listener.goToPosition(plot.posToVal(mouse.offsetX, "x"));
    this.plot = plot;
  }

  /**
   * Puts the playhead and the scrubber's thumb, one above the other, at a moment.
   * @param {Moment} moment
   * @param {HTMLInputElement} scrubber
   */
  show(moment, scrubber) {
    const { min, max } = this.range();
    const whole = this.wholeRange();
    const share = (moment[this.axis] - min) / (max - min);
    this.playhead.hidden = share < 0 || share > 1;
    this.playhead.style.left = `${share * 100}%`;
    const halfThumb = 8;
    scrubber.style.margin = `0 0 0 ${AXIS_WIDTH - halfThumb}px`;
    scrubber.style.width = `calc(100% - ${AXIS_WIDTH + RIGHT_MARGIN - 2 * halfThumb}px)`;
    scrubber.valueAsNumber = share * Number(scrubber.max);
    byId("unzoom", HTMLElement).hidden = min <= whole.min && max >= whole.max;
  }
}
