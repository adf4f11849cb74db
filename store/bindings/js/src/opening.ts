import type { Pointer } from "./common-api.js";
import { core, ready } from "./core.js";
import { invalid, WaymarkError } from "./errors.js";
import { documentBytes } from "./json.js";
import { type Waiting, whenFree } from "./locks.js";
import { type Migrator, Migrators } from "./migrators.js";
import { inWorker } from "./planner.js";
import type { MigrationReport, Summary } from "./reports.js";
import { importInto, removeSlot } from "./safekeeping.js";
import { Save } from "./save.js";
import { checkName, memoryStore, type Store, storeOf, storeToPlayIn, usesFiles } from "./store.js";

/** A rules file or a map: TOML or JSON, as text or bytes, or an object of the same shape. */
export type Source = string | Uint8Array | ArrayBuffer | object;

export interface OpenOptions extends Waiting {
  /** False fails as `not_found` where there is no save, rather than start a new game. */
  create?: boolean;
  /** Accept rules of a lower version than the save has. */
  allowDowngrade?: boolean;
  /** If the opening meets damage, repair the save and open that. */
  repair?: boolean;
  /** Listeners are also told of each currency, and of all that is already unlocked. */
  hearEverything?: boolean;
  /** How many milliseconds the calls of every frame alone may wait for a sync. The default is 10,000. */
  incomeSyncMs?: number;
  /** Run in this order, after the rules are adopted. */
  migrators?: readonly Migrator[];
  /** Where there is no save yet, it starts from `data`: an object, or JSON text. With null, it is a new game. */
  oldSave?: { data: string | object | null | undefined; map: Source };
  /** False does not ask the browser for persistent storage, which Firefox shows as a prompt. */
  persist?: boolean;
  /** Keeps the save in memory only, as for a test. It reads and writes nothing. */
  memory?: boolean;
}

const optionNames = [
  "wait",
  "signal",
  "create",
  "allowDowngrade",
  "repair",
  "hearEverything",
  "incomeSyncMs",
  "migrators",
  "oldSave",
  "persist",
  "memory",
];

function checkOptions(options: OpenOptions): void {
  const unknown = Object.keys(options).find((name) => !optionNames.includes(name));
  if (unknown !== undefined) invalid(`${JSON.stringify(unknown)} is no option; they are ${optionNames.join(", ")}`);
  const { incomeSyncMs = 0 } = options;
  if (!Number.isInteger(incomeSyncMs) || incomeSyncMs < 0 || incomeSyncMs >= 2 ** 31)
    invalid("incomeSyncMs must be a whole number of milliseconds, from 0 to below 2^31");
}

/** Runs `work` with a `waymark_rules` and a `waymark_open_options`. */
function withArguments<T>(
  rules: Source | undefined,
  options: OpenOptions,
  migrators: Migrators,
  work: (rules: Pointer, options: Pointer) => T,
): T {
  const flags =
    (options.create === false ? 1 : 0) |
    (options.allowDowngrade ? 2 : 0) |
    (options.hearEverything ? 8 : 0) |
    (options.repair ? 16 : 0);
  const incomeSync = options.incomeSyncMs === 0 ? 1 : (options.incomeSyncMs ?? 0);
  const call = (parsed: Pointer): T =>
    core.scope(() => work(parsed, core.passWords([40, flags, 0, 0, ...migrators.pass(), 0, 0, incomeSync, 0])));
  return rules === undefined ? call(0) : core.withRules(documentBytes(rules, "the rules"), call);
}

/** One try. It gives 0, and leaves nothing open, if it met a record that has not been fetched. */
function tryOpening(store: Store, rules: Source | undefined, options: OpenOptions, migrators: Migrators): Pointer {
  let handle = 0;
  try {
    handle = withArguments(rules, options, migrators, (parsed, given) =>
      store.mount((path) => core.result((out) => core.api.waymark_open(core.pass(path), parsed, given, out))),
    );
  } catch (error) {
    if (!store.records?.missed) throw error;
  }
  if (!store.records?.missed) return handle;
  core.api.waymark_save_free(handle);
  return 0;
}

async function openHandle(
  store: Store,
  rules: Source | undefined,
  options: OpenOptions,
  migrators: Migrators,
): Promise<Pointer> {
  // A repair needs every record, and most openings need no repair.
  let repair = options.repair === true && !store.records?.unfetched.length;
  for (let tries = 0; ; ++tries) {
    try {
      const handle = tryOpening(store, rules, { ...options, repair }, migrators);
      if (handle !== 0) return handle;
    } catch (error) {
      if (repair || !options.repair || !(error instanceof WaymarkError) || error.code !== "damaged") throw error;
      repair = true;
    }
    // The first record to be missed is the one with the rules. After that, the history is being replayed.
    const missed = store.records?.takeMissed();
    await store.revert();
    await store.fetch(tries === 0 && !repair ? missed : undefined);
  }
}

/** The last event of the save, or else why there is none. */
function storedSeq(store: Store): number | WaymarkError {
  try {
    return (store.mount((path) => core.report((out) => core.api.waymark_summarize(core.pass(path), out))) as Summary)
      .seq;
  } catch (error) {
    if (error instanceof WaymarkError) return error;
    throw error;
  }
}

/** The importer is in the worker's module, since each player needs it at most once. */
async function importOldSave(
  store: Store,
  rules: Source | undefined,
  { oldSave, create }: OpenOptions,
): Promise<MigrationReport | undefined> {
  const { data, map = "" } = oldSave ?? {};
  if (data === null || data === undefined || rules === undefined || create === false) return undefined;
  const old = typeof data === "string" ? data : documentBytes(data, "the old save");
  const { report, exported } = await inWorker("importOld", [
    store.name,
    documentBytes(rules, "the rules"),
    old,
    documentBytes(map, "the map"),
  ]);
  return importInto(store, exported).outcome === "created" ? report : undefined;
}

/** Takes the store, and releases it if it fails. @internal */
export async function openIn(store: Store, rules: Source | undefined, options: OpenOptions): Promise<Save> {
  let migrators: Migrators | undefined;
  try {
    const stored = storedSeq(store);
    const imported =
      typeof stored !== "number" && stored.code === "not_found"
        ? await importOldSave(store, rules, options)
        : undefined;
    migrators = new Migrators(options.migrators ?? [], store);
    migrators.isImported = imported !== undefined;
    const handle = await openHandle(store, rules, imported ? { ...options, hearEverything: true } : options, migrators);
    migrators.isImported = false;
    const save = await Save.start(handle, store, migrators, typeof stored === "number" ? stored : 0, options);
    if (imported) Object.assign(save.migration, imported, { migrators_run: save.migration.migrators_run });
    return save;
  } catch (error) {
    migrators?.release();
    await store.release();
    // An opening that fails leaves no save. Only a file has been written by now.
    if (migrators?.isImported && !store.records) await removeSlot(store.name);
    throw error;
  }
}

/**
 * Opens or creates a save, and migrates it if the rules have changed. `name` is a slot in IndexedDB, and in Node the
 * path of a one-file save. Without `rules` it opens a save that exists, on its own copy of them.
 */
export async function open(name: string, rules?: Source, options: OpenOptions = {}): Promise<Save> {
  checkName(name);
  checkOptions(options);
  await ready();
  const save = await whenFree(
    async () => openIn(options.memory ? memoryStore(name) : await storeToPlayIn(name, options), rules, options),
    options,
  );
  if (!options.memory) save.secure(usesFiles(), options.persist !== false);
  return save;
}

/** What `open` would do to a save. It runs the migrators, and writes nothing. */
export async function previewMigration(
  name: string,
  rules: Source,
  options: OpenOptions = {},
): Promise<MigrationReport> {
  checkOptions(options);
  await ready();
  const store = await storeOf(name, "all");
  const migrators = new Migrators(options.migrators ?? [], store);
  try {
    return withArguments(rules, options, migrators, (parsed, given) =>
      store.mount((path) =>
        core.report((out) => core.api.waymark_preview_migration(core.pass(path), parsed, given, out)),
      ),
    ) as MigrationReport;
  } finally {
    migrators.release();
    await store.release();
  }
}
