// Requirements, each with the verdict and the amounts that the command recorded for a moment.
import { Amount } from "./amount.js";
import { element, link, phrase } from "./view.js";

/** @import { Moment } from "./blocks.js" */
/** @import { Check, Line, PastLine } from "./data.js" */

/**
 * @param {Check} check
 * @param {Moment} moment
 */
export function verdictsOf(check, moment) {
  return /** @type {number[] | null} */ (moment.value(check.track)) ?? [];
}

/**
 * @param {Line} line
 * @param {boolean} met
 * @param {Moment} [moment] For a line whose amounts follow it.
 */
function lineView({ depth, text, amounts, thing }, met, moment) {
  const words = phrase(text, amounts.map((one) => (typeof one === "string" ? Amount.parse(one) : moment?.amount(one) ?? null)));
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
  const verdicts = verdictsOf(check, moment);
  const trigger = check.on ? [element("li", "trigger", `judged just before each "${check.on}"`)] : [];
  return element("ul", "checklist", ...check.lines.map((line, i) => lineView(line, verdicts[i] === 1, moment)), ...trigger);
}

/** @param {PastLine[]} lines */
export function pastChecklistView(lines) {
  return element("ul", "checklist", ...lines.map((line) => lineView(line, line.met)));
}
