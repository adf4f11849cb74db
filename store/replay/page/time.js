// Game times and moments, as the commands show and accept them.

/** @type {Record<string, number>} */
const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/**
 * "1:02:03.450"
 * @param {number} time
 */
export function clock(time) {
  const part = (/** @type {number} */ unit, limit = 60, digits = 2) =>
    String(Math.floor(time / unit) % limit).padStart(digits, "0");
  return `${Math.floor(time / UNITS.h)}:${part(UNITS.m)}:${part(UNITS.s)}.${part(1, 1000, 3)}`;
}

/**
 * "1,070" is an event. "1500ms", "1h 30m", "1:30" and "1:02:03.450" are game times.
 * @param {string} typed
 * @returns {{axis: "seq" | "time", position: number} | undefined}
 */
export function parseMoment(typed) {
  const text = typed.toLowerCase().replace(/\s/g, "");
  if (/^#?(\d+|\d{1,3}(,\d{3})+)$/.test(text)) return { axis: "seq", position: Number(text.replace(/\D/g, "")) };
  let time = 0;
  if (/^\d+(:[0-5]?\d){1,2}(\.\d+)?$/.test(text)) {
    for (const part of text.split(":")) time = time * 60 + Number(part) * UNITS.s;
  } else if (/^(\d+(\.\d+)?(ms|[smhd]))+$/.test(text)) {
    for (const [, count, unit] of text.matchAll(/([\d.]+)([a-z]+)/g)) time += Number(count) * UNITS[unit];
  } else {
    return undefined;
  }
  return { axis: "time", position: Math.round(time) };
}
