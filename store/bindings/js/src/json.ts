import { Amount } from "./amount.js";
import { decimalText, isDecimal } from "./decimal.js";
import { invalid, messageOf, WaymarkError } from "./errors.js";
import type { Action } from "./generated/types.js";
import type { Source } from "./rules.js";
import { encodeValue } from "./values.js";

function checked(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  const given = this[key];
  if (!(given instanceof Amount) && isDecimal(given) && "layer" in given) return decimalText(given);
  const isLost = typeof value === "number" ? !Number.isFinite(value) : value instanceof Map || value instanceof Set;
  if (!isLost) return value;
  const what = typeof value === "number" ? String(value) : "a Map or a Set";
  return invalid(`${key === "" ? "the value" : JSON.stringify(key)} is ${what}, which JSON cannot hold`);
}

/** As `JSON.stringify`, but takes a bigint, and refuses what would silently become `null` or `{}`. */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, checked) ?? invalid(`JSON cannot hold ${typeof value}`);
  } catch (error) {
    if (error instanceof WaymarkError) throw error;
    return invalid(`this cannot be written as JSON: ${messageOf(error)}`);
  }
}

/** The value of a `set` is written as `Save.set` writes it. */
export function lineOf(action: Action): string {
  const given = action as Action | null | undefined;
  if (given?.do === "group" && Array.isArray(given.actions)) {
    return withMember({ ...given, actions: undefined }, "actions", `[${given.actions.map(lineOf).join()}]`);
  }
  if (given?.do !== "set") return toJson(action);
  const [rest, json] = [{ ...given, value: undefined }, encodeValue(given.value)];
  if (given.path !== undefined || !json.startsWith('{"$')) return withMember(rest, "value", json);
  // Conditions read a tagged number only in a value that is stored as bytes.
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return toJson({ ...rest, do: "store", encoding: "json", bytes });
}

const withMember = (table: object, key: string, json: string): string =>
  `${toJson(table).slice(0, -1)},"${key}":${json}}`;

/** A file that a game gives as text, as its bytes, or as the object that it would parse to. */
export function documentBytes(source: Source, what: string): Uint8Array {
  // Always a new array, since `Module.rules` takes the same array for the same rules.
  if (source instanceof Uint8Array) return new Uint8Array(source);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Promise || source instanceof URL || source instanceof Response || source instanceof Blob) {
    invalid(`${what} must be text, bytes or a plain object, and this is a ${source.constructor.name}: read it first`);
  }
  return new TextEncoder().encode(typeof source === "string" ? source : toJson(source));
}
