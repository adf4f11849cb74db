// Which curves are drawn, and how each looks.
import { replay, things } from "./data.js";
import { byId, element, fill, grouped } from "./view.js";

const PALETTE = ["#d9930d", "#1a9fb8", "#d6499a", "#5c9e31", "#7b6cf0", "#e0663a"];
const DASHES = [[], [7, 3], [2, 3]];
const CURVES_A_DASH = 12;
const MOST_SHOWN_AT_FIRST = 36;

/** @param {number} curve Past the palette, hues go round by the golden angle, so that no two are the same. */
export function lookOf(curve) {
  const stroke = PALETTE[curve] ?? `hsl(${(curve * 137.508) % 360} 65% ${[42, 58, 50][curve % 3]}%)`;
  return { stroke, dash: DASHES[Math.floor(curve / CURVES_A_DASH) % DASHES.length] };
}

/** Keeps a button that says how many entries do not fit, and shows them. */
function offerHiddenEntries() {
  const [legend, more] = [byId("legend", HTMLElement), byId("more-curves", HTMLElement)];
  const count = () => {
    const { top } = legend.getBoundingClientRect();
    const hidden = [...legend.children].filter((entry) => entry.getBoundingClientRect().bottom - top + legend.scrollTop > legend.clientHeight + 1);
    const open = legend.classList.contains("open");
    more.hidden = !open && hidden.length === 0;
    more.ariaExpanded = String(open);
    fill(more, [open ? "Show fewer" : `Show ${grouped(hidden.length)} more`]);
  };
  more.onclick = () => {
    legend.classList.toggle("open");
    count();
  };
  // Later, as the button takes its room from the legend.
  new ResizeObserver(() => requestAnimationFrame(count)).observe(legend);
}

export class Legend {
  /** @param {{changed: () => void, pointedAt: (curve?: number) => void}} listener */
  constructor(listener) {
    const currencies = replay.curves.some(({ thing }) => things[thing].kind === "currency");
    this.boxes = replay.curves.map(({ thing }, curve) => {
      const { kind, ids: [id, ...earlier] } = things[thing];
      const defaultChecked = curve < MOST_SHOWN_AT_FIRST && (kind === "currency" || !currencies);
      const box = Object.assign(element("input"), { type: "checkbox", defaultChecked, onchange: listener.changed });
      const { stroke, dash } = lookOf(curve);
      const name = element("bdi", "", id);
      name.style.borderBottom = `2px ${["solid", "dashed", "dotted"][DASHES.indexOf(dash)]} ${stroke}`;
      box.style.accentColor = stroke;
      const note = [...(kind === "currency" ? [] : [kind]), ...earlier.map((old) => `was ${old}`)].join(", ");
      const label = element("label", "", box, name, element("span", "note", note));
      label.onmouseenter = () => listener.pointedAt(curve);
      label.onmouseleave = () => listener.pointedAt();
      byId("legend", HTMLElement).append(label);
      return box;
    });
    const toggle = byId("all-curves", HTMLElement);
    toggle.hidden = this.boxes.length < 4;
    toggle.onclick = () => {
      this.choose(this.chosen().length > 0 ? [] : this.boxes.map((_, curve) => curve));
      listener.changed();
    };
    const undrawn = things.filter(({ amounts }) => amounts.length > 0).length - replay.curves.length;
    if (undrawn > 0) byId("legend", HTMLElement).append(element("span", "note", `and ${grouped(undrawn)} more stats, which are not drawn`));
    offerHiddenEntries();
  }

  chosen() {
    return this.boxes.flatMap((box, curve) => (box.checked ? [curve] : []));
  }

  isAsAtFirst() {
    return this.boxes.every((box) => box.checked === box.defaultChecked);
  }

  /** @param {number[]} [curves] Left out: as at first. */
  choose(curves) {
    this.boxes.forEach((box, curve) => (box.checked = curves?.includes(curve) ?? box.defaultChecked));
  }
}
