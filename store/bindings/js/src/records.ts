import { WaymarkError } from "./errors.js";
import { slotsFolder } from "./files.js";
import type { MemoryFiles } from "./memory-files.js";
import type { HostFunction, Module } from "./module.js";

/** `RecordKey` of store/backends/indexeddb/web_slot.cpp, the files that are set aside, and what is no part of the save. */
export const kinds = {
  head: 0,
  run: 1,
  loose: 2,
  closing: 3,
  snapshot: 4,
  chunk: 5,
  aside: 6,
  note: 7,
  picture: 8,
} as const;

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
const isPacked = (kind: number): boolean => kind === kinds.chunk || kind === kinds.snapshot;

/** What is stored and is not bytes counts as empty, which the core then finds to be damage. */
export const bytesIn = (value: unknown): Uint8Array => (value instanceof Uint8Array ? value : nothing);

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

/** What is known of one slot: every key, the records that are at hand, and the changes that are not yet stored. */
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
  /** How often a record has been written. */
  writes = 0;
  /** Whether `keepOnly` may find more to drop than the last time. */
  hasGrown = true;
  readonly #handle = ++Records.#lastHandle;
  readonly #numbers = new Map<number, number[]>();
  readonly #atHand = new Map<string, readonly [Key, Uint8Array]>();

  static asideKey = (name: string): Key => [kinds.aside, name];

  /** `source` gives records that are not at hand, without their being kept. */
  constructor(
    readonly name: string,
    keys: readonly Key[] = [],
    private readonly source?: (key: Key) => Uint8Array | undefined,
  ) {
    this.path = slotsFolder + encodeURIComponent(name).replaceAll(".", "%2E");
    for (const key of keys) this.#list(key, true);
    Records.#byHandle.set(this.#handle, this);
  }

  release(): void {
    Records.#byHandle.delete(this.#handle);
  }

  /** These two leave out the files that are set aside. */
  get atHand(): (readonly [Key, Uint8Array])[] {
    return [...this.#atHand.values()];
  }

  get unfetched(): Key[] {
    return this.leadingTo(0, Infinity).filter((key) => this.lacks(key));
  }

  get keys(): Key[] {
    return [...this.leadingTo(0, Infinity), ...[...this.aside.keys()].map(Records.asideKey)];
  }

  count(kind: number): number {
    return this.#numbers.get(kind)?.length ?? 0;
  }

  /** The highest number of a kind, or 0. */
  last(kind: number): number {
    return this.#until(kind, Infinity);
  }

  peek(key: Key): Uint8Array | undefined {
    return typeof key[1] === "string" ? this.aside.get(key[1]) : this.#atHand.get(idOf(key))?.[1];
  }

  /** Whether there is such a record, and it is not at hand. */
  lacks(key: Key): boolean {
    const [kind, number] = key;
    const numbers = this.#numbers.get(kind) ?? [];
    const isListed =
      typeof number === "string" ? this.aside.has(number) : numbers[countUntil(numbers, number) - 1] === number;
    return isListed && this.peek(key) === undefined;
  }

  /** Takes a stored record, unless it has been written since. */
  receive(key: Key, value: unknown): void {
    if (this.lacks(key)) this.#hold(key, bytesIn(value));
  }

  read(key: Key): Uint8Array {
    return this.lacks(key) ? (this.source?.(key) ?? this.miss([key])) : (this.peek(key) ?? nothing);
  }

  /** Lets go of all that is stored and not `wanted`. */
  keepOnly(wanted: readonly Key[]): void {
    const kept = new Set([...wanted.map(idOf), ...this.changes.keys()]);
    for (const id of this.#atHand.keys()) if (!kept.has(id)) this.#atHand.delete(id);
    for (const name of this.aside.keys()) if (!kept.has(idOf(Records.asideKey(name)))) this.aside.set(name, undefined);
    this.hasGrown = this.changes.size > 0;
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

  /** The records that the states after events `first` to `last` are made of, apart from the chunk with their rules. */
  leadingTo(first: number, last = first): Key[] {
    const from = this.#until(kinds.snapshot, first);
    const to = (kind: number): number => (kind === kinds.snapshot ? last : this.#after(kind, last) || Infinity);
    // In a trimmed save, the snapshots before the first chunk have the rules.
    const start = (this.#after(kinds.chunk, 0) || Infinity) - 1;
    const needed = (kind: number, numbers: number[]): number[] => {
      if (!isPacked(kind)) return numbers;
      const early = countUntil(numbers, start);
      const later = numbers.slice(Math.max(early, countUntil(numbers, from - 1)), countUntil(numbers, to(kind)));
      return [...numbers.slice(0, early), ...later];
    };
    return [...this.#numbers].flatMap(([kind, numbers]) => needed(kind, numbers).map((number): Key => [kind, number]));
  }

  /** The packed chunk that holds an event, if one does. */
  chunkWith(seq: number): Key[] {
    const end = this.#after(kinds.chunk, seq - 1);
    return end > 0 ? [[kinds.chunk, end]] : [];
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
    if (bytes.length === 0) this.#atHand.delete(id);
    else this.#hold(key, bytes);
    this.changes.set(id, { key, bytes });
    ++this.writes;
  }

  #hold(key: Key, bytes: Uint8Array): void {
    if (typeof key[1] === "string") this.aside.set(key[1], bytes);
    else this.#atHand.set(idOf(key), [key, bytes]);
    this.hasGrown ||= isPacked(key[0]) || key[0] === kinds.aside;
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
