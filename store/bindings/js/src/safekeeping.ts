import { core } from "./amount.js";
import { ready } from "./core.js";
import { WaymarkError } from "./errors.js";
import { slotsFolder } from "./files.js";
import { deleteSlotOf, gameFor, knownGame, slotNames, slotToChange, slotToRead } from "./games.js";
import type {
  ImportReport,
  Keep,
  RepairReport,
  SaveComparison,
  SaveSummary,
  SlotInfo,
  VerifyReport,
} from "./generated/types.js";
import { NoStorage } from "./indexeddb.js";
import { documentBytes } from "./json.js";
import { builtin } from "./node.js";
import { checkName, isFile, type Where } from "./places.js";
import { kinds } from "./records.js";
import type { Source } from "./rules.js";
import type { Extent } from "./slot-store.js";
import { Store, using } from "./store.js";
import { exportOf, summaryOf } from "./stored.js";
import { type SaveFile, type Upload, uploadOf } from "./uploads.js";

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

async function isFileAt(name: string, options: Where): Promise<boolean> {
  checkName(name);
  await ready();
  return isFile(name, options);
}

/** @internal */
export async function reading<T>(name: string, options: Where, extent: Extent, work: (store: Store) => T): Promise<T> {
  if (await isFileAt(name, options)) return work(new Store(name));
  return using(slotToRead(await gameFor(options, (one) => one === name), name, extent), async (store) => {
    try {
      return work(store);
    } catch (error) {
      // Damage makes the core look further.
      if (!store.records.missed) throw error;
    }
    await store.fetch();
    return work(store);
  });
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
    core.scope(() =>
      core.calls.import(file, path, rules ? core.rules(rules) : 0, options.keep ?? "undecided", "standard"),
    );
  return changing(name, await placeFor(name, id, options), (store) => upload((file) => store.mount(into(file))));
}

/** What `importSave` would find, for a screen that lets the player choose. For an open save, use its `compare`. */
export async function compareSave(name: string, file: SaveFile, options: Where = {}): Promise<SaveComparison> {
  const upload = await fetchUpload(file, {});
  const game = knownGame(options) ?? upload(core.calls.summarize).game.id;
  return reading(name, { ...options, game }, "all", (store) =>
    upload((lent) => store.mount((path) => core.calls.compare(lent, path))),
  );
}

/** A stored save as bytes that the `waymark` command reads, or what a report says was set aside. */
export function exportSave(name: string, options: Where = {}): Promise<Uint8Array<ArrayBuffer>> {
  const [slot, aside] =
    typeof name === "string" && name.startsWith(slotsFolder) ? name.slice(slotsFolder.length).split("/") : [];
  if (slot === undefined || aside === undefined) return reading(name, options, "all", exportOf);
  return reading(decodeURIComponent(slot), { ...options, file: false }, "all", (store) => {
    const bytes = new Uint8Array(store.records?.read([kinds.aside, aside]) ?? []);
    if (bytes.length === 0) throw new WaymarkError("not_found", `nothing is set aside as ${JSON.stringify(name)}`);
    return bytes;
  });
}

/** How far a stored save, or an export, has come. It replays nothing. */
export async function summarize(save: string | SaveFile, options: Where = {}): Promise<SaveSummary> {
  if (typeof save === "string") return reading(save, options, "head", (store) => store.mount(core.calls.summarize));
  return (await fetchUpload(save, {}))(core.calls.summarize);
}

/** Reads and replays every record. Damage is in the report. */
export function verify(name: string, options: Where = {}): Promise<VerifyReport> {
  return reading(name, options, "all", (store) => store.mount(core.calls.verify));
}

/** Rebuilds a damaged save from its intact records. `shorten` ends the history before a gap instead of keeping the present. */
export function repair(name: string, options: Where & { shorten?: boolean } = {}): Promise<RepairReport> {
  return changing(name, options, (store) => store.mount((path) => core.calls.repair(path, options.shorten)));
}

async function slotOf(game: string, name: string): Promise<SlotInfo> {
  try {
    return { name, summary: await summarize(name, { game, file: false }) };
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    return { name, problem: { code: error.code, message: error.message } };
  }
}

async function slotsInBrowser(prefix: string, options: Where): Promise<SlotInfo[]> {
  const isListed = (name: string): boolean => name.startsWith(prefix);
  const game = await gameFor(options, isListed);
  const slots = await Promise.all((await slotNames(game)).filter(isListed).map((name) => slotOf(game, name)));
  return slots
    .map((slot) => ({ ...slot, name: slot.name.slice(prefix.length) }))
    .sort((a, b) => (b.summary?.last_played ?? 0) - (a.summary?.last_played ?? 0));
}

/** The saves in a folder, the last played first. In a browser, the folder "a" has the game's slots named "a/...", and "" has all. */
export async function listSlots(folder: string | Where = "", options: Where = {}): Promise<SlotInfo[]> {
  if (typeof folder !== "string") return listSlots("", folder);
  await ready();
  if (await isFile(folder, options)) return core.calls.slots_list(folder || ".");
  return slotsInBrowser(folder.replace(/[^/]$/, "$&/"), options).catch((error: unknown) => {
    if (error instanceof NoStorage) return [];
    throw error;
  });
}

/** Fails as `already_exists` rather than replace a save. @internal */
export async function createSlot(name: string, bytes: Uint8Array, options: Where): Promise<void> {
  const upload = await uploadOf(bytes);
  await changing(name, await placeFor(name, upload(core.calls.summarize).game.id, options), (store) => {
    const found = summaryOf(store);
    if (!(found instanceof WaymarkError) || found.code !== "not_found")
      throw new WaymarkError("already_exists", `${JSON.stringify(name)} already exists`);
    upload((file) => store.mount((path) => core.calls.import(file, path, 0, "undecided", "standard")));
  });
}

/** Fails as `already_exists` rather than replace a save. */
export async function copySlot(from: string, to: string, options: Where = {}): Promise<void> {
  await createSlot(to, await exportSave(from, options), options);
}

/** With all that it had set aside. It must be closed. In a browser it needs `game`, unless the page has opened a save. */
export async function removeSlot(name: string, options: Where = {}): Promise<void> {
  if (!(await isFileAt(name, options))) return deleteSlotOf(options, name);
  const { dir, base } = builtin("node:path").parse(name);
  core.calls.slot_remove(dir || ".", base);
}
