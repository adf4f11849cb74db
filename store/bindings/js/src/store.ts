import type { WaymarkError } from "./errors.js";
import { memoryFiles } from "./memory-files.js";
import { type Key, kinds, Records } from "./records.js";
import { imageOf, type SlotImage } from "./slot-image.js";

/** The page reads so many chunks in a few milliseconds, which is less than a worker takes to start. */
const shortChunks = 16;

/** Where one save is. The core writes a file by itself, so for one of those there is nothing more to do. */
export class Store {
  /** Why nothing will ever be stored, if that is so. */
  unavailable: WaymarkError | undefined;
  /** Of a save that is not a file. */
  records: Records | undefined;
  /** Called if it is known between writes that the next will fail. */
  onDisplaced: (() => void) | undefined;
  /** Whether all of the history stays in memory, since the core may read any of it while it commits. */
  keepsAll = false;

  constructor(readonly name: string) {}

  /** Runs calls of the C interface that take the save's path. */
  mount<T>(work: (path: string) => T): T {
    return this.records ? this.records.mount(memoryFiles, work) : work(this.name);
  }

  /** Fetches these records, or all that are left. */
  fetch(_keys?: readonly Key[]): Promise<void> {
    return Promise.resolve();
  }

  /** Runs `work` with every record at hand. */
  async withAll<T>(work: () => T): Promise<T> {
    await this.fetch();
    return work();
  }

  /** From now on, it drops the other records from memory once they are stored. */
  keepOnly(_wanted: (records: Records) => Key[]): void {
    // Here there is no other place for them.
  }

  /** Whether reading all of it is a job for a worker. */
  get isLong(): boolean {
    return "Worker" in globalThis && (this.records?.count(kinds.chunk) ?? 0) > shortChunks;
  }

  /** Of a save that is not a file. */
  image(): Promise<SlotImage> {
    return imageOf(this.records as Records, () => Promise.resolve());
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

/** Releases the store after `work`. */
export async function using<S extends Store, T>(pending: Promise<S>, work: (store: S) => Promise<T> | T): Promise<T> {
  const store = await pending;
  try {
    return await work(store);
  } finally {
    await store.release();
  }
}
