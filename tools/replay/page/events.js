// The searchable list. Only the rows in view exist as elements.
import { firstWhere } from "./data.js";
import { brief, byId, clock, element, grouped } from "./view.js";

/** @import { Entry, Frame, Replay } from "./data.js" */

const ROW_HEIGHT = 24;
const TRANSFERS = ["earned", "accrued", "spent"];
const AMOUNTS = /(?<= [+-]| = )\d[\d.]*(e-?\d+)?(?= |$)/g;

export class EventPane {
  /**
   * @param {Replay} replay
   * @param {(event: Entry) => void} choose
   */
  constructor(replay, choose) {
    this.replay = replay;
    this.choose = choose;
    this.pane = byId("events", HTMLElement);
    this.rows = byId("rows", HTMLElement);
    this.search = byId("search", HTMLInputElement);
    this.onlyMarks = byId("only-marks", HTMLInputElement);
    this.matches = replay.events;
    /** The events to pick out. */
    this.current = { first: 0, seq: 0 };

    const last = replay.frames[replay.frames.length - 1];
    this.rows.style.setProperty("--seq-width", `${String(last.seq).length + 0.5}ch`);
    this.rows.style.setProperty("--time-width", `${clock(last.time).length - 1}ch`);
    this.search.oninput = this.onlyMarks.onchange = () => this.filter();
    this.search.onkeydown = ({ key }) => {
      if (key === "Enter") this.chooseNext();
    };
    this.pane.onscroll = () => this.render();
    window.addEventListener("resize", () => this.render());
    this.filter();
  }

  filter() {
    const { events, milestones } = this.replay;
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    this.matches = (this.onlyMarks.checked ? milestones : events).filter((event) => {
      const text = words.length > 0 ? `${event.seq} ${event.mark} ${event.type} ${event.details} ${event.why}` : "";
      return words.every((word) => text.toLowerCase().includes(word));
    });
    const all = `${grouped(events.length)} listed`;
    const filtered = this.matches.length < events.length;
    byId("matches", HTMLElement).textContent = filtered ? `${grouped(this.matches.length)} of ${all}` : all;
    this.rows.style.height = `${this.matches.length * ROW_HEIGHT}px`;
    this.show(this.current);
  }

  /** Goes to the next match, or around to the first. */
  chooseNext() {
    const next = this.matches[firstWhere(this.matches, (event) => event.seq > this.current.seq)] ?? this.matches[0];
    if (next) this.choose(next);
  }

  /** @param {Pick<Frame, "first" | "seq">} current */
  show(current) {
    this.current = current;
    const top = (firstWhere(this.matches, (event) => event.seq > current.seq) - 1) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.pane;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) this.pane.scrollTop = top - clientHeight / 2;
    this.render();
  }

  render() {
    const first = Math.floor(this.pane.scrollTop / ROW_HEIGHT);
    const visible = this.matches.slice(first, first + Math.ceil(this.pane.clientHeight / ROW_HEIGHT) + 1);
    this.rows.replaceChildren(...visible.map((event, i) => this.row(event, first + i)));
  }

  /**
   * @param {Entry} event
   * @param {number} index
   */
  row(event, index) {
    const row = element("div", "event");
    const type = element("span", "type", event.type);
    if (event.mark) Object.assign(type.style, { color: `var(--${event.mark})`, fontWeight: 600 });
    const details = TRANSFERS.includes(event.type) ? event.details.replace(AMOUNTS, brief) : event.details;
    row.append(element("span", "seq", String(event.seq)), element("span", "time", clock(event.time)), type,
      element("span", "details", details), element("span", "why", event.why));
    if (event.gap > 0 && this.matches.length === this.replay.events.length) {
      row.classList.add("after-gap");
      row.append(element("span", "gap", `↑ ${grouped(event.gap)} left out`));
    }
    row.classList.toggle("current", event.seq >= this.current.first && event.seq <= this.current.seq);
    const next = this.matches[index + 1];
    row.classList.toggle("latest", event.seq <= this.current.seq && (!next || next.seq > this.current.seq));
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.title = `${event.details}\n${event.why}`.trim();
    row.onclick = () => this.choose(event);
    return row;
  }
}
