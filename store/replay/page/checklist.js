// Requirements, each with the verdict and the amounts that the command recorded for a moment.
import { Amount } from "./amount.js";
import { element, link, phrase } from "./view.js";

/** @import { Moment } from "./blocks.js" */
/** @import { Check, Line, PastLine, Verdict } from "./data.js" */

/**
 * @param {Check} check
 * @param {Moment} moment
 */
export function verdictOf(check, moment) {
  return /** @type {Verdict | null} */ (moment.value(check.track)) ?? { met: [] };
}

/**
 * @param {Line} line
 * @param {Moment} [moment] For a line whose amounts follow it.
 */
function wordingOf({ text, amounts }, moment) {
  const pieces = [text[0]];
  /** @type {Amount[]} */
  const values = [];
  amounts.forEach((one, i) => {
    const isFixed = typeof one === "string";
    const value = isFixed ? Amount.parse(one) : moment?.amount(one.track);
    const rest = (isFixed ? "" : value ? one.unit : one.absent) + text[i + 1];
    if (value) values.push(value);
    pieces.push(value ? rest : pieces.pop() + rest);
  });
  return phrase(pieces, values);
}

/**
 * @param {Line} line
 * @param {boolean} met
 * @param {Moment} [moment]
 */
function lineView(line, met, moment) {
  const { depth, thing } = line;
  const words = wordingOf(line, moment);
  const mark = Object.assign(element("span", "mark", met ? "✓" : "✗"), { role: "img", ariaLabel: met ? "met" : "not met" });
  const view = element("li", met ? "met" : "unmet", mark, " ", ...(thing === undefined ? words : [link({ thing }, ...words)]));
  view.style.marginLeft = `${depth * 1.2}em`;
  return view;
}

/**
 * @param {Check} check
 * @param {Moment} moment
 */
export function checklistView(check, moment) {
  const { met, obstacle } = verdictOf(check, moment);
  return element("ul", "checklist", ...check.lines.map((line, i) => lineView(line, met[i] === 1, moment)),
    check.on ? element("li", "trigger", `judged just before each "${check.on}"`) : "",
    obstacle ? element("li", "obstacle", obstacle) : "");
}

/** @param {PastLine[]} lines */
export function pastChecklistView(lines) {
  return element("ul", "checklist", ...lines.map((line) => lineView(line, line.met)));
}
