// A game's values as JSON. What JSON lacks becomes a table with one key, such as {"$set": [1, 2]}.
import { Amount, amount } from "./amount.js";
import { decimalClass, decimalText, isDecimal, useDecimal } from "./decimal.js";
import { invalid, messageOf, WaymarkError } from "./errors.js";

/** The core's limit. It also ends a value that contains itself. */
const deepest = 100;

const arrayTypes = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

/** What each tag's member turns back into. */
const revivers = new Map<string, (member: never) => unknown>([
  ["$undefined", () => undefined],
  ["$number", (text: string) => Number(text)],
  ["$bigint", (text: string) => BigInt(text)],
  ["$amount", (text: string) => amount(text)],
  ["$decimal", reviveDecimal],
  ["$parts", (text: string) => ({ mantissa: Number(text.split("e")[0]), exponent: Number(text.split("e")[1]) })],
  ["$date", (text: string | null) => new Date(text ?? NaN)],
  ["$map", (entries: [unknown, unknown][]) => new Map(entries)],
  ["$set", (members: unknown[]) => new Set(members)],
  // A table of the game's own that looks like one of these.
  ["$table", (entry: [string, unknown]) => Object.fromEntries([entry])],
  ...arrayTypes.map((type) => [`$${type.name}`, (members: never[]) => new type(members)] as const),
]);

function reviveDecimal(text: string): unknown {
  const Decimal = decimalClass();
  if (Decimal) return new Decimal(text);
  try {
    return amount(text);
  } catch {
    return text;
  }
}

function tagOf(table: object): string | undefined {
  for (const key in table) return revivers.has(key) && Object.keys(table).length === 1 ? key : undefined;
  return undefined;
}

/** Copies only what holds something to tag, so that `JSON.stringify` needs no replacer, which is several times slower. */
function tagged(value: unknown, depth: number): unknown {
  switch (typeof value) {
    case "number":
      if (Object.is(value, -0)) return { $number: "-0" };
      return Number.isFinite(value) ? value : { $number: String(value) };
    case "bigint":
      return { $bigint: String(value) };
    case "undefined":
      return { $undefined: null };
    case "object":
      if (depth > deepest) invalid(`the value contains itself, or is nested more than ${deepest} deep`);
      if (value === null) return null;
      if (Array.isArray(value)) return taggedList(value, depth + 1);
      return Object.getPrototypeOf(value) === Object.prototype
        ? taggedTable(value, depth + 1)
        : taggedInstance(value, depth + 1);
    default:
      return value;
  }
}

function taggedList(list: readonly unknown[], depth: number): readonly unknown[] {
  let copy: unknown[] | undefined;
  for (let index = 0; index < list.length; ++index) {
    const element = tagged(list[index], depth);
    if (element !== list[index]) (copy ??= [...list])[index] = element;
  }
  return copy ?? list;
}

function taggedTable(given: object, depth: number): unknown {
  const table = given as Record<string, unknown>;
  let copy: Record<string, unknown> | undefined;
  let hasDollar = false;
  for (const key in table) {
    const member = table[key];
    hasDollar ||= key.startsWith("$");
    if (typeof member === "string") continue;
    const replaced = tagged(member, depth);
    if (replaced !== member) (copy ??= { ...table })[key] = replaced;
  }
  const tag = hasDollar ? tagOf(table) : undefined;
  return tag === undefined ? (copy ?? table) : { $table: [tag, (copy ?? table)[tag]] };
}

function taggedInstance(value: object, depth: number): unknown {
  if (value instanceof Amount) return { $amount: value.toJSON() };
  if (isDecimal(value)) {
    if (!decimalClass() && "fromMantissaExponent" in value.constructor) useDecimal(value.constructor as never);
    return { $decimal: decimalText(value) };
  }
  if (value instanceof Map) return { $map: taggedList([...value], depth) };
  if (value instanceof Set) return { $set: taggedList([...value], depth) };
  if (value instanceof Date) return { $date: value.toJSON() };
  const type = arrayTypes.find((one) => value instanceof one);
  if (type) return { [`$${type.name}`]: taggedList([...(value as Iterable<unknown>)], depth) };
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === "function") return tagged(toJSON.call(value), depth);
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object" && Object.keys(value).length === 0) invalid(`a ${kind} cannot be stored in a value`);
  return taggedTable({ ...value }, depth);
}

/** A plain `{ mantissa, exponent }` is a number too, where a condition can read it: as the whole of a value. */
function taggedParts(value: unknown): object | undefined {
  if (!isDecimal(value) || value.constructor !== Object || Object.keys(value).length !== 2) return undefined;
  const text = `${value.mantissa}e${value.exponent}`;
  return /^-?[\d.]+e-?\d+$/.test(text) ? { $parts: text } : undefined;
}

/** @internal */
export function encodeValue(value: unknown): string {
  if (value === undefined || typeof value === "function" || typeof value === "symbol")
    invalid(`${typeof value} is no value to store; null removes one`);
  try {
    return JSON.stringify(taggedParts(value) ?? tagged(value, 0));
  } catch (error) {
    if (error instanceof WaymarkError) throw error;
    return invalid(`the value cannot be stored: ${messageOf(error)}`);
  }
}

/** Changes what was just parsed in place. */
function revived(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const table = value as Record<string, unknown>;
  for (const key of Object.keys(table)) if (typeof table[key] === "object") table[key] = revived(table[key]);
  const tag = Array.isArray(value) ? undefined : tagOf(table);
  if (tag === undefined) return value;
  try {
    return revivers.get(tag)?.(table[tag] as never);
  } catch {
    // Another program wrote it, and meant something else.
    return value;
  }
}

/** @internal */
export function decodeValue(json: string): unknown {
  const parsed: unknown = JSON.parse(json);
  return json.includes('{"$') ? revived(parsed) : parsed;
}
