import { memoryFiles } from "./core.js";
import { invalid, WaymarkError } from "./errors.js";
import { connect, readSlot, type SlotReader, writeSlot } from "./indexeddb.js";
import { type Lock, lockSlot, type Waiting } from "./locks.js";
import { node } from "./node.js";
import { type Key, kinds, Records } from "./records.js";

/** Where one save is. The core writes a file by itself, so for one of those there is nothing more to do. */
export class Store {
  /** Why nothing will ever be stored, if that is so. */
  unavailable: WaymarkError | undefined;
  /** Of a save that is not a file. */
  records: Records | undefined;

  constructor(readonly name: string) {}

  /** Runs calls of the C interface that take the save's path. */
  mount<T>(work: (path: string) => T): T {
    return this.records ? this.records.mount(memoryFiles, work) : work(this.name);
  }

  /** Fetches these records, or all that are left. */
  fetch(_keys?: readonly Key[]): Promise<void> {
    return Promise.resolve();
  }

  /** Resolves when all that the core has written is durable. `leaving` says that the page may not run again. */
  write(_leaving?: boolean, _sync?: boolean): Promise<void> {
    this.records?.changes.clear();
    return this.unavailable ? Promise.reject(this.unavailable) : Promise.resolve();
  }

  /** Forgets what the core has written since the last `write`. */
  revert(): Promise<void> {
    return Promise.resolve();
  }

  release(): Promise<void> {
    this.records?.release();
    return Promise.resolve();
  }
}

export function memoryStore(name: string): Store {
  const store = new Store(name);
  store.records = new Records(name);
  return store;
}

const headKey: Key = [kinds.head, 1];

/** How much of a slot to fetch at first. */
export type Extent = "head" | "end" | "all";

class SlotStore extends Store {
  declare records: Records;
  /** The stored head, and those of the transactions under way. */
  #heads: Uint8Array[] = [];
  #last: Promise<void> = Promise.resolve();

  constructor(
    name: string,
    private readonly lock: Lock | undefined,
  ) {
    super(name);
  }

  async load(extent: Extent): Promise<void> {
    await readSlot(this.name, async (reader) => {
      const keys = await reader.keys();
      (this.records as Records | undefined)?.release();
      this.records = new Records(this.name, keys);
      await this.#receive(
        reader,
        extent === "head" ? [headKey] : extent === "end" ? this.records.neededFor(Infinity) : keys,
      );
    });
    this.#heads = [this.records.read(headKey)];
  }

  async #receive(reader: SlotReader, keys: readonly Key[]): Promise<void> {
    await Promise.all(keys.map(async (key) => this.records.receive(key, await reader.get(key))));
  }

  override async fetch(keys: readonly Key[] = this.records.unfetched): Promise<void> {
    if (keys.length > 0) await readSlot(this.name, (reader) => this.#receive(reader, keys));
  }

  // Each transaction has every change that is not known to be stored, so none relies on the one before it.
  override write(leaving = false, sync = true): Promise<void> {
    const changes = [...this.records.changes];
    if (changes.length === 0) return this.#last;
    const head = this.records.read(headKey);
    const heads = leaving && this.lock?.isShared && !this.#isDisplaced ? undefined : this.#heads;
    this.#heads = [...new Set([...this.#heads, head])];
    return (this.#last = writeSlot(
      this.name,
      changes.map(([, change]) => change),
      heads,
      sync,
    ).then(
      () => {
        this.#heads = this.#heads.slice(Math.max(0, this.#heads.indexOf(head)));
        for (const [id, change] of changes)
          if (this.records.changes.get(id) === change) this.records.changes.delete(id);
      },
      (error: unknown) => {
        this.#heads = this.#heads.filter((one, index) => index === 0 || one !== head);
        this.#isDisplaced ||= error instanceof WaymarkError && error.code === "displaced";
        throw error;
      },
    ));
  }

  #isDisplaced = false;

  override revert(): Promise<void> {
    return this.records.changes.size > 0 ? this.load("all") : Promise.resolve();
  }

  override async release(): Promise<void> {
    (this.records as Records | undefined)?.release();
    await this.lock?.release();
  }
}

/** In Node, unless something has given it an IndexedDB. */
export const usesFiles = (): boolean => node !== undefined && !("indexedDB" in globalThis);

export function checkName(name: string): void {
  if (typeof name !== "string" || name === "" || /[\0\p{Surrogate}]/u.test(name))
    invalid("a save's name is text, and not empty");
}

/** With `waiting` it takes the writer's lock. That of a file is taken later, by the core. */
export async function storeOf(name: string, extent: Extent, waiting?: Waiting): Promise<Store> {
  checkName(name);
  if (usesFiles()) return new Store(name);
  const store = new SlotStore(name, waiting && (await lockSlot(name, waiting)));
  try {
    await store.load(extent);
    return store;
  } catch (error) {
    await store.release();
    throw error;
  }
}

/** The same for play, which goes on in memory where there is no IndexedDB. That store never writes, since a save may be there after all. */
export async function storeToPlayIn(name: string, waiting: Waiting): Promise<Store> {
  checkName(name);
  try {
    if (!usesFiles()) await connect();
  } catch (error) {
    if (!(error instanceof WaymarkError) || error.code !== "io") throw error;
    const store = memoryStore(name);
    store.unavailable = new WaymarkError("io", `nothing is being saved, since ${error.message}`, {
      cause: error.cause,
    });
    return store;
  }
  return storeOf(name, "end", waiting);
}
