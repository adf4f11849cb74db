// Whether a name is a file's or a slot's. A page of Electron or NW.js can have both.
import { invalid, WaymarkError } from "./errors.js";
import { inMemory } from "./files.js";
import type { OfGame } from "./games.js";
import { nameAt, NoStorage, storedPlaces } from "./indexeddb.js";
import { hasNodeModules, node } from "./node.js";

export interface Where extends OfGame {
  /** Whether the name is the path of a file, or else a slot in IndexedDB. Left out, it is a file if it looks like one. */
  file?: boolean | undefined;
}

const absoluteOrRelative = /^([a-z]:|~|[.]{0,2})[/\\]/i;
const warned = new Set<string>();

/** @internal */
export function checkName(name: string): void {
  if (typeof name !== "string" || name === "" || /[\0\p{Surrogate}]/u.test(name))
    invalid("a save's name is text, and not empty");
}

/** The first releases took any name in a page for a slot's. */
async function isOldSlot(name: string): Promise<boolean> {
  const places = await storedPlaces().catch((error: unknown) => {
    if (error instanceof NoStorage) return [];
    throw error;
  });
  return places.some((place) => `${nameAt(place)}/`.startsWith(name.endsWith("/") ? name : `${name}/`));
}

/** `name` may also be a folder. @internal */
export async function isFile(name: string, { file }: Where): Promise<boolean> {
  const hasOnlyFiles = node !== undefined && !("indexedDB" in globalThis);
  const looksLikePath =
    !name.startsWith(inMemory) &&
    (absoluteOrRelative.test(name) || (hasNodeModules() && (name.includes("\\") || name.endsWith(".waymark"))));
  if (!(file ?? (hasOnlyFiles || looksLikePath))) return false;
  const shown = JSON.stringify(name);
  if (file === undefined && !hasOnlyFiles && (await isOldSlot(name))) {
    if (!warned.has(name))
      console.warn(
        `Waymark: ${shown} looks like a path, but IndexedDB has a slot of that name, which is used. Give { file: true } or { file: false }.`,
      );
    warned.add(name);
    return false;
  }
  if (hasNodeModules()) return true;
  if (hasOnlyFiles) throw new WaymarkError("io", "Waymark needs Node 20.16, or 22.3 or later");
  return invalid(
    `${shown} is taken for a path, and this page has no access to files. If it is a slot's name, give { file: false }`,
  );
}
