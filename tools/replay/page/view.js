// Small helpers for the page. Text only ever enters it through `textContent`.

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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return made;
}

/** @param {string} name One of the colours in style.css. */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}

/**
 * "1:02:03.450", as the commands show and accept it.
 * @param {number} time
 */
export function clock(time) {
  return Math.floor(time / 3_600_000) + new Date(time % 3_600_000).toISOString().slice(13, 23);
}

/**
 * An amount cut, never rounded up, to what the eye can take in. Tooltips have all the digits.
 * @param {string} amount
 */
export function brief(amount) {
  const [, whole, fraction = "", exponent = ""] = /^(\d+)(?:\.(\d+))?(e.*)?$/.exec(amount) ?? ["", amount];
  const decimals = (/** @type {string} */ digits) => `.${digits}`.replace(/\.?0*$/, "");
  if (whole.length > 9) return `${whole[0]}${decimals(whole.slice(1, 5))}e${whole.length - 1}`;
  const room = Math.max(0, 5 - whole.length) + (whole === "0" ? fraction.search(/[^0]|$/) : 0);
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + decimals(fraction.slice(0, room)) + exponent;
}
