// Finds the rows that show every term of a query, a block at a time.
import { Amount, DIGITS } from "./amount.js";
import { unpackChanges, unpackRows } from "./blocks.js";
import { keyOf, replay, thingCalled, things } from "./data.js";
import { clock } from "./time.js";
import { printable } from "./view.js";

/** @import { Shape } from "./blocks.js" */
/** @import { Thing } from "./data.js" */
/** @typedef {{text: string, milestones: boolean, surviving: boolean}} Query */

/**
 * A test for the amounts that begin with the digits typed: "8,100" finds 8100.5, but neither 81,005 nor 18,100.
 * @param {string} term
 * @returns {((amount: Amount, before: string) => boolean) | undefined} `before` is the text in front of the amount.
 */
function amountTest(term) {
  const found = /^([-+x]?)(\d[\d,]*(?:\.\d*)?)(e-?\d+)?$/.exec(term.replace("e+", "e"));
  if (!found) return undefined;
  const [, sign, number, exponent = ""] = found;
  const { size, power } = Amount.parse(number.replaceAll(",", "") + exponent);
  const typed = number.replace(/\D/g, "").replace(/^0+/, "").length;
  const ceiling = size + 10n ** BigInt(size > 0n ? Math.max(0, DIGITS - typed) : 0);
  const isMantissa = /^[1-9]\.\d+$/.test(number + exponent);
  return (amount, before) =>
    (amount.power === power || (isMantissa && amount.power >= 9)) && amount.size >= size && amount.size < ceiling &&
    (before.endsWith(sign) || (sign === "-" && amount.coefficient < 0n));
}

/** @param {Thing} thing The search for its events. */
export function queryFor(thing) {
  const key = printable(keyOf(thing));
  return /[\s"]/.test(key) ? `"${key.replaceAll('"', '""')}"` : key;
}

/** @param {string} typed A word, or what stood in quotes. */
function parseTerm(typed) {
  const text = typed.toLowerCase();
  return {
    text,
    thing: (thingCalled(typed) ?? things.find((thing) => printable(keyOf(thing)) === typed))?.index,
    seq: /^#?\d[\d,]*$/.test(text) ? Number(text.replace(/\D/g, "")) : undefined,
    isTime: /^\d*:[\d:.]*$/.test(text),
    isAmount: amountTest(text),
  };
}

/** @param {Shape} shape All that it shows, and the other ids and names of its things. */
function wordsOf(shape) {
  const names = shape.things.flatMap((index) => [...things[index].ids, things[index].name]);
  const text = [shape.mark, shape.type, shape.text.join(" "), shape.why, ...names].join(" ");
  return `${text} ${printable(text)}`.toLowerCase();
}

/**
 * Adds a block's matches.
 * @param {number} block
 * @param {Query} query
 * @param {ReturnType<typeof parseTerm>[]} terms
 * @param {number[]} matches
 */
function searchBlock(block, query, terms, matches) {
  const rows = unpackRows(block);
  // By shape, the terms that only a row's numbers can still meet.
  const unmet = rows.shapes.map((shape) => {
    const words = wordsOf(shape);
    const rest = terms.filter(({ text, thing }) => !(thing === undefined ? words.includes(text) : shape.things.includes(thing)));
    const hopeless = rest.some((term) => term.seq === undefined && !term.isTime && !term.isAmount && term.text !== "abandoned");
    return hopeless || (query.milestones && !shape.mark) ? undefined : rest;
  });
  /** @type {Amount[][] | undefined} */
  let amounts;
  rows.shape.forEach((number, row) => {
    const abandoned = rows.shapes[number].fate === "abandoned";
    const matched = unmet[number]?.every(({ text, seq, isTime, isAmount }) => {
      if (isTime) return `:${clock(rows.time[row])}`.includes(text.startsWith(":") ? text : `:${text}`);
      if (seq === rows.seq[row]) return true;
      if (!isAmount) return text === "abandoned" && abandoned;
      amounts ??= unpackChanges(block, rows).amounts;
      return amounts[row].some((amount, i) => isAmount(amount, rows.shapes[number].text[i]));
    });
    if (matched && !(query.surviving && abandoned)) matches.push(replay.blocks[block].row + row);
  });
}

/**
 * Fills `matches` with rows' indices, and after each block yields the share that is done.
 * @param {Query} query
 * @param {number[]} matches
 */
export function* search(query, matches) {
  const terms = [...query.text.matchAll(/"((?:[^"]|"")+)"(?!\S)|\S+/g)]
    .map(([word, quoted]) => parseTerm(quoted?.replaceAll('""', '"') ?? word));
  for (let block = 0; block < replay.blocks.length; block++) {
    searchBlock(block, query, terms, matches);
    yield (block + 1) / replay.blocks.length;
  }
}
