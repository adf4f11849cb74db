import { core } from "./amount.js";
import { ready } from "./core.js";
import { WaymarkError } from "./errors.js";
import { slotsFolder } from "./files.js";
import { gameFor, knownGame, slotToChange, slotToRead } from "./games.js";
import type {
  ImportReport,
  Keep,
  RepairReport,
  SaveComparison,
  SaveSummary,
  TrimReport,
  VerifyReport,
} from "./generated/types.js";
import { documentBytes } from "./json.js";
import { readWhole } from "./long-reads.js";
import { memoryFiles } from "./memory-files.js";
import { checkName, isFile, type Where } from "./places.js";
import { Records } from "./records.js";
import type { Source } from "./rules.js";
import type { Extent } from "./slot-store.js";
import { Store, using } from "./store.js";
import { summarizeStore, summaryOf } from "./stored.js";
import {
  asBlob,
  asBytes,
  bytesOfCode,
  checkedLimit,
  contentOf,
  type Exported,
  type ExportOptions,
  type SaveFile,
  type Upload,
  uploadOf,
} from "./uploads.js";

export interface ImportOptions {
  /** Which side wins when the file and the save have each gone their own way. With "restore", the file wins even if it is behind. */
  keep?: Keep | undefined;
}

/** The rules that this page last opened each save with, and each game. */
const openedWith = { save: new Map<string, Uint8Array>(), game: new Map<string, Uint8Array>() };

/** @internal */
export function noteRules(name: string, game: string, rules: Uint8Array): void {
  openedWith.save.set(JSON.stringify([game, name]), rules);
  openedWith.game.set(game, rules);
}

/** @internal */
export async function isFileAt(name: string, options: Where): Promise<boolean> {
  checkName(name);
  await ready();
  return isFile(name, options);
}

/** @internal */
export async function reading<T>(
  name: string,
  options: Where,
  extent: Extent,
  work: (store: Store) => Promise<T> | T,
): Promise<T> {
  if (await isFileAt(name, options)) return work(new Store(name));
  return using(slotToRead(await gameFor(options, (one) => one === name), name, extent), work);
}

/** All that `work` writes is one transaction. The lock of a file is taken by the core. */
async function changing<T>(name: string, options: Where, work: (store: Store) => T): Promise<T> {
  if (await isFileAt(name, options)) return work(new Store(name));
  return using(slotToChange(await gameFor(options, (one) => one === name), name, "all", {}), async (store) => {
    const result = work(store);
    await store.write();
    return result;
  });
}

/** The place for a save of the game `id`. A slot of another game could never open it. */
async function placeFor(name: string, id: string, options: Where): Promise<Where> {
  const game = knownGame(options) ?? id;
  if (game === id || (await isFileAt(name, options))) return { ...options, game };
  throw new WaymarkError("other_game", `that is a save of ${JSON.stringify(id)}, not of ${JSON.stringify(game)}`);
}

/** A name is one that `exportSave` takes. @internal */
export async function fetchUpload(from: SaveFile | string, options: Where): Promise<Upload> {
  await ready();
  return uploadOf(typeof from === "string" ? await exportSave(from, options) : from);
}

/**
 * Checks an export completely, and brings a closed save up to it, or creates it. If each has play that the other lacks,
 * it fails as `diverged` until `keep` decides; the side that loses is set aside. In place of a file it takes a name that
 * `exportSave` takes. A file that `rules` could not open is refused. They default to those that the page has opened with.
 */
export async function importSave(
  name: string,
  from: SaveFile | string,
  options: Where & ImportOptions & { rules?: Source } = {},
): Promise<ImportReport> {
  const upload = await fetchUpload(from, { game: options.game });
  const { id } = upload(core.calls.summarize).game;
  const rules =
    options.rules === undefined
      ? (openedWith.save.get(JSON.stringify([id, name])) ?? openedWith.game.get(id))
      : documentBytes(options.rules, "the rules");
  const into = (file: string) => (path: string) =>
    core.calls.import(file, path, rules ? core.rules(rules) : 0, options.keep ?? "undecided", "standard");
  return changing(name, await placeFor(name, id, options), (store) => upload((file) => store.mount(into(file))));
}

/** The same for a save code, as a player has pasted it. A code leaves the rules out, and so needs them. */
export async function importCode(
  name: string,
  code: string,
  options: Where & ImportOptions & { rules?: Source } = {},
): Promise<ImportReport> {
  return importSave(name, new File([bytesOfCode(code)], "the text"), options);
}

/**
 * What importing an export or a save code would find, for a screen that lets the player choose. For an open save, use
 * its `compare`.
 */
export async function compareSave(name: string, file: SaveFile | string, options: Where = {}): Promise<SaveComparison> {
  await ready();
  const content = await contentOf(file);
  const game = knownGame(options) ?? memoryFiles.lend(...content, core.calls.summarize).game.id;
  return reading(name, { ...options, game }, "image", (store) => readWhole(store, "compare", content));
}

function exported(name: string, { limit, ...options }: Where & ExportOptions): Promise<Exported> {
  if (limit !== undefined)
    return reading(name, options, "image", (store) => readWhole(store, "exportLimited", [checkedLimit(limit)]));
  const [slot, aside] =
    typeof name === "string" && name.startsWith(slotsFolder) ? name.slice(slotsFolder.length).split("/") : [];
  if (slot === undefined || aside === undefined)
    return reading(name, options, "image", (store) => readWhole(store, "export", []));
  return reading(decodeURIComponent(slot), { ...options, file: false }, "head", async (store) => {
    await store.fetch([Records.asideKey(aside)]);
    const bytes = new Uint8Array(store.records?.read(Records.asideKey(aside)) ?? []);
    if (bytes.length === 0) throw new WaymarkError("not_found", `nothing is set aside as ${JSON.stringify(name)}`);
    return bytes;
  });
}

/** A stored save as bytes that the `waymark` command reads, or what a report says was set aside. */
export function exportSave(name: string, options: Where & ExportOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  return exported(name, options).then(asBytes);
}

/** The same as a Blob, which a browser keeps out of the page's memory. */
export function exportSaveBlob(name: string, options: Where & ExportOptions = {}): Promise<Blob> {
  return exported(name, options).then(asBlob);
}

/** The present of a stored save as one line of text, for a player to copy. */
export function exportCode(name: string, options: Where = {}): Promise<string> {
  return reading(name, options, "image", (store) => readWhole(store, "exportCode", []));
}

/** Removes the oldest history of a closed save for good, until an export fits in `limit` bytes. */
export async function trim(name: string, limit: number, options: Where = {}): Promise<TrimReport> {
  checkedLimit(limit);
  return changing(name, options, (store) => store.mount((path) => core.calls.trim(path, limit)));
}

/** How far a stored save, or an export, has come. It replays nothing. */
export async function summarize(save: string | SaveFile, options: Where = {}): Promise<SaveSummary> {
  if (typeof save === "string") return reading(save, options, "head", summarizeStore);
  return (await fetchUpload(save, {}))(core.calls.summarize);
}

/** Reads and replays every record. Damage is in the report. */
export function verify(name: string, options: Where = {}): Promise<VerifyReport> {
  return reading(name, options, "image", (store) => readWhole(store, "verify", []));
}

/** Rebuilds a damaged save from its intact records. `shorten` ends the history before a gap instead of keeping the present. */
export function repair(name: string, options: Where & { shorten?: boolean } = {}): Promise<RepairReport> {
  return changing(name, options, (store) => store.mount((path) => core.calls.repair(path, options.shorten)));
}

/** Fails as `already_exists` rather than replace a save. It gives the options that find the new one. @internal */
export async function createSlot(name: string, bytes: Uint8Array, options: Where): Promise<Where> {
  const upload = await uploadOf(bytes);
  const place = await placeFor(name, upload(core.calls.summarize).game.id, options);
  await changing(name, place, (store) => {
    const found = summaryOf(store);
    if (!(found instanceof WaymarkError) || found.code !== "not_found")
      throw new WaymarkError("already_exists", `${JSON.stringify(name)} already exists`);
    upload((file) => store.mount((path) => core.calls.import(file, path, 0, "undecided", "standard")));
  });
  return place;
}
