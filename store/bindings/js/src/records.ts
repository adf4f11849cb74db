import { WaymarkError } from "./errors.js";
import { slotsFolder } from "./files.js";
import type { MemoryFiles } from "./memory-files.js";
import type { HostFunction, Module } from "./module.js";

/** `RecordKey` of store/backends/indexeddb/web_slot.cpp, then the files that are set aside, and what `leaveNote` stores. */
export const kinds = { head: 0, run: 1, loose: 2, closing: 3, snapshot: 4, chunk: 5, aside: 6, note: 7 } as const;

/** A record's number, or the name of a file that is set aside. */
export type Key = readonly [kind: number, number: number | string];

export const headKey: Key = [kinds.head, 1];

export interface Change {
  readonly key: Key;
  /** Empty to remove it. */
  readonly bytes: Uint8Array;
}

const nothing = new Uint8Array();
const idOf = ([kind, number]: Key): string => `${kind}:${number}`;

/** How many of these sorted numbers are at most `limit`. */
function countUntil(numbers: readonly number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What is known of one slot: every key, the records that were fetched, and the changes that are not yet stored. */
export class Records {
  static #byHandle = new Map<number, Records>();
  static #lastHandle = 0;
  static #mounted: Records | undefined;

  readonly path: string;
  readonly changes = new Map<string, Change>();
  /** The files that are set aside, by name, with the bytes of those that have been fetched. */
  readonly aside = new Map<string, Uint8Array | undefined>();
  /** What was wanted without having been fetched. */
  missed: Key[] | undefined;
  readonly #handle = ++Records.#lastHandle;
  readonly #numbers = new Map<number, number[]>();
  readonly #fetched = new Map<string, Uint8Array>();
  readonly #unfetched = new Map<string, Key>();

  constructor(
    readonly name: string,
    keys: readonly Key[] = [],
  ) {
    this.path = slotsFolder + encodeURIComponent(name).replaceAll(".", "%2E");
    for (const key of keys) {
      this.#list(key, true);
      this.#unfetched.set(idOf(key), key);
    }
    Records.#byHandle.set(this.#handle, this);
  }

  release(): void {
    Records.#byHandle.delete(this.#handle);
  }

  get unfetched(): Key[] {
    return [...this.#unfetched.values()];
  }

  /** Takes a stored record. One that is not bytes counts as empty, which the core then finds to be damage. */
  receive(key: Key, value: unknown): void {
    if (!this.#unfetched.delete(idOf(key))) return;
    const bytes = value instanceof Uint8Array ? value : nothing;
    if (typeof key[1] === "string") this.aside.set(key[1], bytes);
    else this.#fetched.set(idOf(key), bytes);
  }

  read(key: Key): Uint8Array {
    if (this.#unfetched.has(idOf(key))) this.miss([key]);
    return (typeof key[1] === "string" ? this.aside.get(key[1]) : this.#fetched.get(idOf(key))) ?? nothing;
  }

  miss(keys: Key[]): never {
    this.missed ??= keys;
    throw new WaymarkError(
      "io",
      "that part of the history is still in IndexedDB, and `await save.rewind(...)` fetches it",
    );
  }

  takeMissed(): Key[] | undefined {
    const { missed } = this;
    this.missed = undefined;
    return missed;
  }

  /** The records that are still to be fetched before the state after event `seq` can be made. */
  neededFor(seq: number): Key[] {
    const from = this.#until(kinds.snapshot, seq);
    const to = this.#after(kinds.chunk, seq) || Infinity;
    return this.unfetched.filter(([kind, number]) =>
      kind === kinds.chunk
        ? Number(number) >= from && Number(number) <= to
        : kind === kinds.snapshot
          ? number === from
          : kind !== kinds.aside,
    );
  }

  /** Runs calls of the C interface that name this slot by its path. */
  mount<T>(files: MemoryFiles, work: (path: string) => T): T {
    const outer = Records.#mounted;
    if (outer === this) return work(this.path);
    Records.#mounted = this;
    const pathOf = (name: string): string => `${this.path}/${name}`;
    for (const [name, bytes] of this.aside) files.put(pathOf(name), bytes ?? (() => this.miss([[kinds.aside, name]])));
    try {
      return work(this.path);
    } finally {
      Records.#mounted = outer;
      const left = new Set(files.list(this.path).map(([name]) => name));
      for (const name of new Set([...this.aside.keys(), ...left])) {
        if (files.isUntouched(pathOf(name))) files.remove(pathOf(name));
        else this.write([kinds.aside, name], left.has(name) ? files.take(pathOf(name)) : nothing);
      }
    }
  }

  /** `name`, or one like it, that no file has which is set aside. */
  freeName(name: string): string {
    return this.aside.has(name) ? this.freeName(`${name}-again`) : name;
  }

  /** These changes have been stored. */
  forget(stored: readonly Change[]): void {
    for (const change of stored)
      if (this.changes.get(idOf(change.key)) === change) this.changes.delete(idOf(change.key));
  }

  write(key: Key, bytes: Uint8Array): void {
    const id = idOf(key);
    this.#list(key, bytes.length > 0);
    this.#unfetched.delete(id);
    if (bytes.length === 0) this.#fetched.delete(id);
    else if (typeof key[1] === "string") this.aside.set(key[1], bytes);
    else this.#fetched.set(id, bytes);
    this.changes.set(id, { key, bytes });
  }

  #list([kind, number]: Key, present: boolean): void {
    if (typeof number === "string")
      return void (present ? this.aside.set(number, undefined) : this.aside.delete(number));
    const numbers = this.#numbers.get(kind) ?? [];
    this.#numbers.set(kind, numbers);
    const count = countUntil(numbers, number);
    if (present === (numbers[count - 1] === number)) return;
    if (present) numbers.splice(count, 0, number);
    else numbers.splice(count - 1, 1);
  }

  #until(kind: number, limit: number): number {
    const numbers = this.#numbers.get(kind) ?? [];
    return numbers[countUntil(numbers, limit) - 1] ?? 0;
  }

  #after(kind: number, limit: number): number {
    const numbers = this.#numbers.get(kind) ?? [];
    return numbers[countUntil(numbers, limit)] ?? 0;
  }

  /** The host functions of store/backends/indexeddb/web_slot.cpp. */
  static functions(module: Module): Record<string, HostFunction> {
    const of = (handle: number): Records => {
      const records = Records.#byHandle.get(handle);
      if (records === undefined) throw new WaymarkError("closed", "the save is closed");
      return records;
    };
    return {
      slot_at: (path) => (Records.#mounted?.path === module.text(path) ? Records.#mounted.#handle : 0),
      slot_name: (slot) => of(slot).name,
      record_after: (slot, kind, number) => of(slot).#after(kind, number),
      record_until: (slot, kind, number) => of(slot).#until(kind, number),
      record_read: (slot, kind, number) => of(slot).read([kind, number]),
      record_write: (slot, kind, number, at, size) =>
        void of(slot).write([kind, number], module.bytes.slice(at, at + size)),
    };
  }
}
