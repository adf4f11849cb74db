import { messageOf, WaymarkError } from "./errors.js";
import { batchesOf } from "./pacing.js";
import { type Change, headKey, type Key, kinds } from "./records.js";

// One database and one object store. A record's key is [place, kind, number], and its value is its bytes. The database
// keeps its version, since a later one would lock out every game on the origin that has an earlier Waymark.
const databaseName = "waymark";
const storeName = "records";
/** Before each further try at opening the database, in milliseconds. */
const pauses = [30, 120, 450];

/** A deleted slot's `number` tells it from others of its name. */
export type BinPlace = [game: string, name: string, number: number, deletedAt: number];
/** Where a slot's records are: under its game and name or, as the first release stored them, under its name alone. */
export type Place = [game: string, name: string] | string | BinPlace;

export const nameAt = (place: Place): string => (typeof place === "string" ? place : place[1]);

/** Changes that hold only for a slot whose stored head is one of `heads`. */
export interface Update {
  readonly heads: readonly Uint8Array[];
  readonly changes: readonly Change[];
}

/** The browser has no IndexedDB for this page, so no save can be there. */
export class NoStorage extends WaymarkError {}

let connection: Promise<IDBDatabase> | undefined;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the request failed"));
  });
}

function failureOf(error: unknown): WaymarkError {
  if (error instanceof WaymarkError) return error;
  const name = error instanceof Error ? error.name : "";
  if (name === "VersionError") return new WaymarkError("newer_format", "the saves need a newer version of the game");
  const message =
    name === "QuotaExceededError" ? "the browser's storage quota is full" : `IndexedDB failed: ${messageOf(error)}`;
  return new WaymarkError("io", message, { cause: error });
}

/** Chromium gives no name of its own to a player's choice to block the site's data. */
function isDenial(error: unknown): boolean {
  return error instanceof Error && (error.name === "SecurityError" || error.message.includes("denied permission"));
}

async function openDatabase(): Promise<IDBDatabase> {
  if (!(globalThis as { indexedDB?: IDBFactory }).indexedDB) throw new NoStorage("io", "the browser has no IndexedDB");
  const request = indexedDB.open(databaseName, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(storeName);
  const database = await resultOf(request);
  // Clearing the site's data or deleting the database ends the connection. The next use makes another.
  database.onclose = database.onversionchange = () => {
    connection = undefined;
    database.close();
  };
  return database;
}

async function openPatiently(): Promise<IDBDatabase> {
  for (let tries = 0; ; ++tries) {
    try {
      return await openDatabase();
    } catch (error) {
      if (isDenial(error)) throw new NoStorage("io", "the browser denies this page its storage", { cause: error });
      const [failure, pause] = [failureOf(error), pauses[tries]];
      if (failure instanceof NoStorage || failure.code !== "io" || pause === undefined) throw failure;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

export function connect(): Promise<IDBDatabase> {
  return (connection ??= openPatiently().catch((error: unknown) => {
    connection = undefined;
    throw error;
  }));
}

/** Runs `work` on the object store, in one transaction, and resolves when that has completed. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => Promise<T> | T,
  sync = true,
): Promise<T> {
  const database = await connect();
  let transaction: IDBTransaction;
  try {
    transaction = database.transaction(storeName, mode, { durability: sync ? "strict" : "relaxed" });
  } catch (error) {
    connection = undefined;
    throw failureOf(error);
  }
  const ended = new Promise<boolean>((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  try {
    const result = await work(transaction.objectStore(storeName));
    if (await ended) return result;
  } catch (error) {
    const cause = transaction.error ?? error;
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    throw failureOf(cause);
  }
  throw failureOf(transaction.error ?? new Error("the transaction was aborted"));
}

/** An array sorts after every number. */
const allOf = (place: Place): IDBKeyRange => IDBKeyRange.bound([place], [place, []]);
const noteOf = (place: Place): IDBValidKey => [place, kinds.note, 1];
const pictureOf = (place: Place): IDBValidKey => [place, kinds.picture, 1];
const extrasOf = (place: Place): IDBKeyRange => IDBKeyRange.bound(noteOf(place), [place, []]);
/** All but those two. */
const recordsOf = (place: Place): IDBKeyRange => IDBKeyRange.bound([place], [place, kinds.note]);

async function keysAt(store: IDBObjectStore, range: IDBKeyRange): Promise<Key[]> {
  return (await resultOf(store.getAllKeys(range))).map((key) => (key as unknown[]).slice(1) as unknown as Key);
}

async function hasHead(store: IDBObjectStore, place: Place, heads: readonly Uint8Array[]): Promise<boolean> {
  const stored = await resultOf<unknown>(store.get([place, ...headKey]));
  const bytes = stored instanceof Uint8Array ? stored : new Uint8Array();
  return heads.some((head) => head.length === bytes.length && head.every((byte, at) => byte === bytes[at]));
}

/** Reads one slot in one transaction, so that what it reads is of one moment. */
export interface SlotReader {
  keys(): Promise<Key[]>;
  get(key: Key): Promise<unknown>;
  /** The changes of `leaveNote`, if they follow from what is stored. */
  noted(): Promise<readonly Change[]>;
}

export function readSlot<T>(place: Place, work: (reader: SlotReader) => Promise<T>): Promise<T> {
  return transact("readonly", (store) =>
    work({
      keys: () => keysAt(store, recordsOf(place)),
      get: (key) => resultOf<unknown>(store.get([place, ...key])),
      noted: async () => {
        const note = (await resultOf<unknown>(store.get(noteOf(place)))) as Partial<Update> | undefined;
        return note?.heads && note.changes && (await hasHead(store, place, note.heads)) ? note.changes : [];
      },
    }),
  );
}

export function displaced(place: Place, how: string): WaymarkError {
  const name = JSON.stringify(nameAt(place));
  return new WaymarkError("displaced", `the save ${name} ${how}, and is no longer this page's to write`);
}

export function writeSlot(place: Place, { heads, changes }: Update, sync: boolean): Promise<void> {
  const write = async (store: IDBObjectStore): Promise<void> => {
    if (!(await hasHead(store, place, heads))) throw displaced(place, "was deleted or changed by something else");
    for (const { key, bytes } of changes) {
      if (bytes.length > 0) store.put(bytes, [place, ...key]);
      else store.delete([place, ...key]);
    }
    store.delete(noteOf(place));
    store.transaction.commit();
  };
  return transact("readwrite", write, sync);
}

/**
 * For a page that may not run again, and so cannot wait to see the stored head. The update is stored beside the slot's
 * records, and whoever reads the slot next checks the head.
 */
export function leaveNote(place: Place, update: Update): Promise<void> {
  return transact("readwrite", (store) => {
    store.put(update, noteOf(place));
    store.transaction.commit();
  });
}

const isThere = async (store: IDBObjectStore, place: Place): Promise<boolean> =>
  (await resultOf(store.getKey(recordsOf(place)))) !== undefined;

export function hasSlot(place: Place): Promise<boolean> {
  return transact("readonly", (store) => isThere(store, place));
}

/** What a list shows of a slot. There is no `head` if it is missing, or if a note may have a later one. */
export interface Glance<P extends Place> {
  readonly place: P;
  readonly head: Uint8Array | undefined;
  readonly picture: Uint8Array | undefined;
}

export function glanceAt<P extends Place>(places: readonly P[]): Promise<Glance<P>[]> {
  const isBytes = (value: unknown): value is Uint8Array => value instanceof Uint8Array;
  const glance = async (store: IDBObjectStore, place: P): Promise<Glance<P>> => {
    const [head, extras] = await Promise.all([
      resultOf<unknown>(store.get([place, ...headKey])),
      resultOf<unknown[]>(store.getAll(extrasOf(place))),
    ]);
    return { place, head: isBytes(head) && extras.every(isBytes) ? head : undefined, picture: extras.find(isBytes) };
  };
  return transact("readonly", (store) => Promise.all(places.map((place) => glance(store, place))));
}

/** No bytes remove it. Gives false if there is no such slot. */
export function putPicture(place: Place, bytes: Uint8Array): Promise<boolean> {
  return transact("readwrite", async (store) => {
    if (!(await isThere(store, place))) return false;
    if (bytes.length > 0) store.put(bytes, pictureOf(place));
    else store.delete(pictureOf(place));
    return true;
  });
}

/** All of it, or nothing. */
export function moveSlot(from: Place, to: Place): Promise<void> {
  return transact("readwrite", async (store) => {
    if (!(await isThere(store, from)))
      throw new WaymarkError("not_found", `${JSON.stringify(nameAt(from))} was moved or deleted by something else`);
    const keys = await keysAt(store, allOf(from));
    store.delete(extrasOf(to));
    for (const batch of batchesOf(keys)) {
      await Promise.all(batch.map(async (key) => store.add(await resultOf(store.get([from, ...key])), [to, ...key])));
    }
    store.delete(allOf(from));
  });
}

export function deleteSlot(place: Place): Promise<void> {
  return transact("readwrite", (store) => void store.delete(allOf(place)));
}

function everyPlace(): Promise<Place[]> {
  return transact("readonly", async (store) => {
    const places = new Map<string, Place>();
    for (let range = IDBKeyRange.lowerBound([""]); ;) {
      // One request covers many short slots, and the next skips the rest of a long one.
      const keys = (await resultOf(store.getAllKeys(range, 128))) as unknown as [Place, number][];
      for (const [place, kind] of keys) if (kind < kinds.note) places.set(JSON.stringify(place), place);
      const [last] = keys.at(-1) ?? [];
      if (last === undefined || keys.length < 128) return [...places.values()];
      range = IDBKeyRange.lowerBound([last, []]);
    }
  });
}

const isInBin = (place: Place): place is BinPlace => typeof place !== "string" && place.length > 2;

/** These two are of every game. */
export const storedPlaces = async (): Promise<Place[]> => (await everyPlace()).filter((place) => !isInBin(place));
export const binPlaces = async (): Promise<BinPlace[]> => (await everyPlace()).filter(isInBin);
