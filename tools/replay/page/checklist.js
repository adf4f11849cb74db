// Requirements, each with the verdict and the amounts that the command recorded for a moment.
import { Amount } from "./amount.js";
import { element, link, phrase } from "./view.js";

/** @import { Moment } from "./blocks.js" */
/** @import { Check } from "./data.js" */

/**
 * @param {Check} check
 * @param {Moment} moment
 * @param {number} line Past the last is the check as a whole.
 */
export function isMet(check, moment, line = check.lines.length) {
  return /** @type {number[] | null} */ (moment.value(check.track))?.[line] === 1;
}

/**
 * @param {Check} check
 * @param {Moment} moment
 * @param {number} line
 */
export function requirementView(check, moment, line) {
  const { depth, text, amounts, thing } = check.lines[line];
  const met = isMet(check, moment, line);
  const words = phrase(text, amounts.map((one) => (typeof one === "string" ? Amount.parse(one) : moment.amount(one))));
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
  return element("ul", "checklist", ...check.lines.map((_, line) => requirementView(check, moment, line)));
}
