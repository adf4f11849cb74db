import { WaymarkError } from "./errors.js";
import { displaced, leaveNote, nameAt, type Place, readSlot, type SlotReader, writeSlot } from "./indexeddb.js";
import type { Lock } from "./locks.js";
import { batchesOf } from "./pacing.js";
import { headKey, type Key, Records } from "./records.js";
import { imageOf, type SlotImage } from "./slot-image.js";
import { Store } from "./store.js";

/** How much of a slot to fetch at first. With "image", a long one is fetched as its end and as an image, of one moment. */
export type Extent = "head" | "end" | "image" | "all";

/** A save in IndexedDB. */
export class SlotStore extends Store {
  declare records: Records;
  /** The stored head, and those of the transactions under way. */
  #heads: Uint8Array[] = [];
  #last: Promise<void> = Promise.resolve();
  #displacement: WaymarkError | undefined;
  #image: SlotImage | undefined;
  #wanted: ((records: Records) => Key[]) | undefined;
  /** How many calls wait for every record. */
  #readers = 0;

  private constructor(
    private readonly place: Place,
    private readonly locks: readonly Lock[],
  ) {
    super(nameAt(place));
    for (const lock of locks) {
      void lock.lost.then(() => {
        this.#displacement ??= displaced(place, "was taken over by another tab");
        this.onDisplaced?.();
      });
    }
  }

  /** Releasing the result releases the locks. */
  static async load(place: Place, extent: Extent, locks: readonly Lock[] = []): Promise<SlotStore> {
    const store = new SlotStore(place, locks);
    try {
      await store.#load(extent);
      return store;
    } catch (error) {
      (store.records as Records | undefined)?.release();
      throw error;
    }
  }

  #load(extent: Extent): Promise<void> {
    return readSlot(this.place, async (reader) => {
      const [keys, noted] = await Promise.all([reader.keys(), reader.noted()]);
      (this.records as Records | undefined)?.release();
      this.records = new Records(this.name, keys);
      await this.#receive(reader, [headKey]);
      this.#heads = [this.records.read(headKey)];
      for (const { key, bytes } of noted) this.records.write(key, bytes);
      if (extent === "head") return;
      const isImaged = extent === "image" && this.isLong;
      await this.#receive(reader, extent === "end" || isImaged ? this.records.leadingTo(Infinity) : this.records.keys);
      if (isImaged) this.#image = await imageOf(this.records, (work) => work((key) => reader.get(key)));
    });
  }

  async #receive(reader: SlotReader, keys: readonly Key[]): Promise<void> {
    const { records } = this;
    for (const batch of batchesOf(keys.filter((key) => records.lacks(key))))
      await Promise.all(batch.map(async (key) => records.receive(key, await reader.get(key))));
  }

  override async fetch(keys: readonly Key[] = this.records.keys): Promise<void> {
    if (keys.some((key) => this.records.lacks(key)))
      await readSlot(this.place, (reader) => this.#receive(reader, keys));
  }

  override async withAll<T>(work: () => T): Promise<T> {
    ++this.#readers;
    try {
      await this.fetch();
      return work();
    } finally {
      --this.#readers;
      this.#drop();
    }
  }

  override keepOnly(wanted: (records: Records) => Key[]): void {
    this.#wanted = wanted;
    this.#drop();
  }

  #drop(): void {
    if (this.#wanted && this.#readers === 0 && this.records.hasGrown && !this.keepsAll)
      this.records.keepOnly(this.#wanted(this.records));
  }

  override async image(): Promise<SlotImage> {
    return (
      this.#image ?? imageOf(this.records, (work) => readSlot(this.place, (reader) => work((key) => reader.get(key))))
    );
  }

  // Each transaction has every change that is not known to be stored, so none relies on the one before it.
  override write(leaving = false, sync = true): Promise<void> {
    if (this.#displacement) return Promise.reject(this.#displacement);
    const changes = [...this.records.changes.values()];
    if (changes.length === 0) return this.#last;
    const heads = this.#heads;
    if (leaving) {
      const stay = (): Promise<void> => this.write(false, sync);
      return leaveNote(this.place, { heads, changes }).then(stay, stay);
    }
    const head = this.records.read(headKey);
    this.#heads = [...new Set([...heads, head])];
    return (this.#last = writeSlot(this.place, { heads, changes }, sync).then(
      () => {
        this.#heads = this.#heads.slice(Math.max(0, this.#heads.indexOf(head)));
        this.records.forget(changes);
        this.#drop();
      },
      (error: unknown) => {
        this.#heads = this.#heads.filter((one, index) => index === 0 || one !== head);
        if (error instanceof WaymarkError && error.code === "displaced") this.#displacement ??= error;
        throw error;
      },
    ));
  }

  override async revert(): Promise<void> {
    if (this.records.changes.size === 0) return;
    const had = this.records.keys.filter((key) => !this.records.lacks(key));
    await this.#load("end");
    await this.fetch(had);
  }

  override async release(): Promise<void> {
    this.#wanted = undefined;
    this.records.release();
    await Promise.all(this.locks.map((lock) => lock.release()));
  }
}
