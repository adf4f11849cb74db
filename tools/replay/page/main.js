// Ties the chart, the scrubber, the state and the list to one current frame.
import { Chart } from "./chart.js";
import { firstWhere, unpack } from "./data.js";
import { EventPane } from "./events.js";
import { showState } from "./state.js";
import { byId, clock, grouped } from "./view.js";

/** @import { Entry } from "./data.js" */

const replay = unpack(JSON.parse(byId("data", HTMLElement).textContent ?? ""));
const { about, frames, milestones } = replay;
const scrubber = byId("scrubber", HTMLInputElement);
const eventPane = new EventPane(replay, goToEvent);
const chart = new Chart(replay, { goToPosition, goToEvent, moved: () => chart.show(frames[current], scrubber) });
let current = frames.length - 1;

/**
 * @param {number} index
 * @param {Entry} [chosen] The event that was asked for, if the page has no frame for its action.
 */
function goTo(index, chosen) {
  current = Math.max(0, Math.min(frames.length - 1, index));
  const frame = frames[current];
  const position = `After event ${grouped(frame.seq)}, at ${clock(frame.time)}`;
  const skipped = current > 0 ? frame.first - frames[current - 1].seq - 1 : 0;
  byId("position", HTMLElement).textContent = position;
  byId("skipped", HTMLElement).textContent = chosen
    ? `The first stop after event ${grouped(chosen.seq)}. For that very moment: waymark state SAVE --at ${chosen.seq}`
    : skipped > 0 ? `${grouped(skipped)} events lie between this stop and the one before` : "";
  scrubber.setAttribute("aria-valuetext", position);
  chart.show(frame, scrubber);
  showState(replay, current);
  eventPane.show(chosen ? { first: chosen.seq, seq: chosen.seq } : frame);
}

/** @param {Entry} event */
function goToEvent(event) {
  const index = firstWhere(frames, (frame) => frame.seq >= event.seq);
  goTo(index, frames[index].first > event.seq ? event : undefined);
}

/** @param {number} x A game time or an event's number, whichever the chart shows. */
function goToPosition(x) {
  const { axis } = chart;
  const after = firstWhere(frames, (frame) => frame[axis] > x);
  const nearerAfter = after > 0 && after < frames.length && frames[after][axis] - x < x - frames[after - 1][axis];
  goTo(nearerAfter ? after : after - 1);
}

/** @param {1 | -1} direction */
function goToMilestone(direction) {
  const { first, seq } = eventPane.current;
  const index = firstWhere(milestones, (event) => (direction > 0 ? event.seq > seq : event.seq >= first));
  const milestone = milestones[direction > 0 ? index : index - 1];
  if (milestone) goToEvent(milestone);
}

/** @param {KeyboardEvent} press */
function steer(press) {
  const { target } = press;
  const typing = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "search");
  if (typing || press.altKey || press.ctrlKey || press.metaKey) return;
  const stride = press.shiftKey ? 10 : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    ArrowLeft: () => goTo(current - stride),
    ArrowRight: () => goTo(current + stride),
    Home: () => goTo(0),
    End: () => goTo(frames.length - 1),
    PageUp: () => goToMilestone(-1),
    PageDown: () => goToMilestone(1),
    "/": () => eventPane.search.focus(),
  };
  if (target === scrubber) Object.assign(moves, { ArrowDown: moves.ArrowLeft, ArrowUp: moves.ArrowRight });
  const move = moves[press.key];
  if (!move) return;
  press.preventDefault();
  move();
}

function introduce() {
  document.title = `${about.game}: Waymark replay`;
  byId("game", HTMLElement).textContent = about.game;
  byId("extent", HTMLElement).textContent =
    `events ${grouped(about.first)} to ${grouped(about.last)}, ${clock(frames[0].time)} to ${clock(frames[current].time)}`;
  const notice = byId("thinning", HTMLElement);
  notice.hidden = about.thinning.length === 0;
  const notes = about.thinning.join(" ").replace(/\d+/g, (digits) => grouped(Number(digits)));
  notice.textContent = `Thinned to stay small. ${notes} For a stretch in full, run waymark replay with --from and --to.`;
}

scrubber.oninput = () => {
  const { min, max } = chart.range();
  goToPosition(min + ((max - min) * scrubber.valueAsNumber) / Number(scrubber.max));
};
byId("previous", HTMLElement).onclick = () => goTo(current - 1);
byId("next", HTMLElement).onclick = () => goTo(current + 1);
byId("previous-mark", HTMLElement).onclick = () => goToMilestone(-1);
byId("next-mark", HTMLElement).onclick = () => goToMilestone(1);
byId("state-search", HTMLElement).oninput = () => showState(replay, current);
document.addEventListener("keydown", steer);
introduce();
chart.draw();
goTo(current);
