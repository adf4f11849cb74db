// Small helpers for the page. A save's text only ever enters it through `prose`, as text.

/** @import { Amount } from "./amount.js" */
/** @typedef {Node | string} Content */

const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\u200b\ufeff]/gu;
const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]+`;
/** Words that are written from right to left, and numbers that could break at their exponent or sign. */
const SET_APART = new RegExp(String.raw`(${RIGHT_TO_LEFT}(?: ${RIGHT_TO_LEFT})*|-?\b\d(?:\.\d{1,17})?e-?\d{1,16}\b)`);

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * With control characters and direction overrides spelled out, as the commands print them.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * Text that cannot reorder what stands beside it.
 * @param {string} text
 * @returns {Content[]}
 */
function prose(text) {
  return printable(text).split(SET_APART).map((piece, i) => i % 2 === 0 ? piece
    : Object.assign(document.createElement("bdi"), { className: /\d$/.test(piece) ? "number" : "", textContent: piece }));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Content[]} content
 */
export function element(tag, className = "", ...content) {
  const made = document.createElement(tag);
  made.className = className;
  fill(made, content);
  return made;
}

/**
 * Replaces what is in `parent`, which keeps the keyboard's focus if that was inside.
 * @param {HTMLElement} parent
 * @param {Content[]} content
 */
export function fill(parent, content) {
  const focused = parent.contains(document.activeElement);
  parent.replaceChildren();
  for (const item of content.flatMap((one) => (typeof one === "string" ? prose(one) : one))) if (item) parent.append(item);
  if (focused) /** @type {HTMLElement | null} */ (parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/**
 * A button that main.js acts on: it goes to the event `seq`, explains `thing`, or searches for `query`.
 * @param {{seq?: number, thing?: number, query?: string}} target
 * @param {Content[]} content
 */
export function link(target, ...content) {
  const made = element("button", "link", ...content);
  Object.assign(made.dataset, target);
  return made;
}

/**
 * @param {Amount | null} amount
 * @param {(Amount | null)[]} [beside] Those that it must not be mistaken for.
 */
export function amountView(amount, beside) {
  if (!amount) return element("span", "amount", "unset");
  const exact = byId("digits", HTMLInputElement).checked;
  return Object.assign(element("span", "amount"), { textContent: exact ? amount : amount.brief(beside), title: amount });
}

/**
 * @param {string[]} pieces
 * @param {(Amount | null)[]} amounts What goes between them.
 * @returns {Content[]}
 */
export function phrase(pieces, amounts) {
  return pieces.flatMap((piece, i) => {
    if (i === amounts.length) return [piece];
    const [sign] = /(?<= )[-+x]$|$/.exec(piece) ?? [""];
    return [piece.slice(0, piece.length - sign.length), element("span", "number", sign, amountView(amounts[i], amounts))];
  });
}

/** @param {string} name One of the colours in style.css. */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}
