// Has the core open a save in a store, which may have to fetch records meanwhile.
import { core } from "./amount.js";
import { invalid, WaymarkError } from "./errors.js";
import { constants, type Given, type Pointer } from "./generated/calls.js";
import { documentBytes } from "./json.js";
import type { Waiting } from "./locks.js";
import { migrating } from "./long-reads.js";
import { enrolMigrators, type Migrator, releaseMigrators } from "./migrators.js";
import type { Where } from "./places.js";
import type { Source } from "./rules.js";
import type { Store } from "./store.js";
import { summaryOf } from "./stored.js";
import { checkedLimit } from "./uploads.js";
import type { Committer } from "./writer.js";

export interface OpenOptions extends Waiting, Where {
  /** False fails as `not_found` where there is no save, rather than start a new game. */
  create?: boolean;
  /** Accept rules of a lower version than the save has. */
  allowDowngrade?: boolean;
  /** Open a damaged save even if play is lost by it. Damage that costs nothing is always mended. */
  repair?: boolean;
  /** Listeners are also told of each currency, and of all that is already unlocked. */
  hearEverything?: boolean;
  /** How many milliseconds the calls of every frame alone may wait for a sync. The default is 10,000. */
  incomeSyncMs?: number;
  /** Whenever an export would have more bytes than this, the oldest history is trimmed for good. By default all is kept. */
  historyLimit?: number;
  /** Run in this order, after the rules are adopted. */
  migrators?: readonly Migrator[];
  /** Where there is no save yet, it starts from `data`: an object, or JSON text. With null, it is a new game. */
  oldSave?: { data: string | object | null | undefined; map: Source };
  /** False does not ask the browser for persistent storage, which Firefox shows as a prompt. */
  persist?: boolean;
  /** Keeps the save in memory only, as for a test. It reads and writes nothing. */
  memory?: boolean;
  /** False plays without the player's profile. For a file, it may be the path of another profile than the one beside it. */
  profile?: boolean | string;
  /** @internal */
  isProfile?: boolean;
}

const optionNames: readonly string[] = [
  ...["game", "file", "wait", "signal", "create", "allowDowngrade", "repair", "hearEverything", "incomeSyncMs"],
  ...["historyLimit", "migrators", "oldSave", "persist", "memory", "profile"],
];

/** @internal */
export function checkOptions(options: OpenOptions): void {
  const unknown = Object.keys(options).find((name) => !optionNames.includes(name));
  if (unknown !== undefined) invalid(`${JSON.stringify(unknown)} is no option; they are ${optionNames.join(", ")}`);
  checkedLimit(options.historyLimit ?? 0, "historyLimit");
  const { incomeSyncMs = 0 } = options;
  if (!Number.isInteger(incomeSyncMs) || incomeSyncMs < 0 || incomeSyncMs >= 2 ** 31)
    invalid("incomeSyncMs must be a whole number of milliseconds, from 0 to below 2^31");
}

/** @internal */
export function coreOptions(options: OpenOptions, migrators: Given["migrator"][]): Given["open_options"] {
  const flag = constants.OpenFlags;
  const { data, map = "" } = options.oldSave ?? {};
  return {
    flags:
      flag.listen_later |
      flag.every_change |
      (options.create === false ? flag.existing : 0) |
      (options.allowDowngrade ? flag.allow_downgrade : 0) |
      (options.repair ? flag.repair : 0) |
      (options.isProfile ? flag.as_profile : 0),
    ...(typeof options.profile === "string" && { profile: options.profile }),
    migrators,
    migrator_count: migrators.length,
    history_limit: options.historyLimit === 0 ? 1 : options.historyLimit,
    income_sync_ms: options.incomeSyncMs === 0 ? 1 : options.incomeSyncMs,
    ...(data !== null &&
      data !== undefined && {
        old_save: "the old save",
        old_save_text: typeof data === "string" ? data : documentBytes(data, "the old save"),
        old_save_map: "the map",
        old_save_map_text: documentBytes(map, "the map"),
      }),
  };
}

/** What a `Save` is made of. @internal */
export interface Session {
  readonly handle: Pointer;
  readonly store: Store;
  readonly options: OpenOptions;
  readonly migrators: Given["migrator"][];
  /** The last event that was stored before the opening. */
  readonly stored: number;
}

/** @internal */
export function committerOf({ handle }: Session, afterCommit?: () => void): Committer {
  return {
    commit(mustSync) {
      if (mustSync) core.calls.flush(handle);
      else core.check(core.exports.waymark_js_write_out(handle, core.scratch));
      afterCommit?.();
      return { isSynced: mustSync || core.word(core.scratch) !== 0, reached: core.calls.health(handle) };
    },
    close: () => core.calls.close(handle),
  };
}

async function openHandle(
  store: Store,
  rules: Uint8Array | undefined,
  options: Given["open_options"],
): Promise<Pointer> {
  const open = (path: string): Pointer => core.calls.open(path, rules ? core.rules(rules) : 0, options);
  for (let tries = 0; ; ++tries) {
    try {
      return await migrating(store, open, core.calls.save_free);
    } catch (error) {
      // A network drive that is waking up refuses only for a moment, and the core cannot sleep.
      if (store.records || tries === 2 || !(error instanceof WaymarkError) || error.code !== "io") throw error;
      await new Promise((resolve) => setTimeout(resolve, 20 * (tries + 1)));
    }
  }
}

/** Takes the store, and releases it if it fails. @internal */
export async function openSession(store: Store, rules: Uint8Array | undefined, options: OpenOptions): Promise<Session> {
  let migrators: Given["migrator"][] = [];
  // The core trims in the middle of a commit, which cannot wait for a record.
  store.keepsAll = options.historyLimit !== undefined;
  try {
    migrators = enrolMigrators(options.migrators, store);
    const found = summaryOf(store);
    const isThere = !(found instanceof WaymarkError);
    const given = coreOptions(isThere ? { ...options, oldSave: { data: null, map: "" } } : options, migrators);
    return {
      handle: await openHandle(store, rules, given),
      store,
      options,
      migrators,
      stored: isThere ? found.seq : 0,
    };
  } catch (error) {
    releaseMigrators(migrators);
    await store.release();
    throw error;
  }
}
