import { invalid, messageOf, WaymarkError } from "./errors.js";

function checked(key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  const isLost = typeof value === "number" ? !Number.isFinite(value) : value instanceof Map || value instanceof Set;
  if (!isLost) return value;
  const what = typeof value === "number" ? String(value) : "a Map or a Set";
  return invalid(`${key === "" ? "the value" : JSON.stringify(key)} is ${what}, which JSON cannot hold`);
}

/** As `JSON.stringify`, but takes a bigint, and refuses what would silently become `null` or `{}`. */
export function toJson(value: unknown): string {
  try {
    // A replacer makes it several times slower, and most values have no need of one.
    const plain = JSON.stringify(value) as string | undefined;
    if (plain === undefined) invalid(`${typeof value} is not a value that JSON can hold`);
    if (!plain.includes("null") && !plain.includes("{}")) return plain;
  } catch (error) {
    if (error instanceof WaymarkError) throw error;
  }
  try {
    return JSON.stringify(value, checked);
  } catch (error) {
    if (error instanceof WaymarkError) throw error;
    return invalid(`this cannot be written as JSON: ${messageOf(error)}`);
  }
}

/** A file that a game gives as text, as its bytes, or as the object that it would parse to. */
export function documentBytes(source: string | Uint8Array | ArrayBuffer | object, what: string): Uint8Array {
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source instanceof Promise || source instanceof URL || source instanceof Response || source instanceof Blob) {
    invalid(`${what} must be text, bytes or a plain object, and this is a ${source.constructor.name}: read it first`);
  }
  return new TextEncoder().encode(typeof source === "string" ? source : toJson(source));
}
