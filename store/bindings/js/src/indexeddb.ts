import { messageOf, WaymarkError } from "./errors.js";
import { type Change, type Key, kinds } from "./records.js";

// One database and one object store. A record's key is [slot, kind, number], and its value is its bytes.
const databaseName = "waymark";
const storeName = "records";

let connection: Promise<IDBDatabase> | undefined;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the request failed"));
  });
}

export function failureOf(error: unknown): WaymarkError {
  if (error instanceof WaymarkError) return error;
  const name = error instanceof Error ? error.name : "";
  if (name === "VersionError") return new WaymarkError("newer_format", "the saves need a newer version of the game");
  const message =
    name === "QuotaExceededError" ? "the browser's storage quota is full" : `IndexedDB failed: ${messageOf(error)}`;
  return new WaymarkError("io", message, { cause: error });
}

async function openDatabase(): Promise<IDBDatabase> {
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

export function connect(): Promise<IDBDatabase> {
  return (connection ??= openDatabase().catch((error: unknown) => {
    connection = undefined;
    throw failureOf(error);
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
const allOf = (slot: string): IDBKeyRange => IDBKeyRange.bound([slot], [slot, []]);

/** Reads one slot in one transaction, so that what it reads is of one moment. */
export interface SlotReader {
  keys(): Promise<Key[]>;
  get(key: Key): Promise<unknown>;
}

export function readSlot<T>(slot: string, work: (reader: SlotReader) => Promise<T>): Promise<T> {
  return transact("readonly", (store) =>
    work({
      keys: async () =>
        (await resultOf(store.getAllKeys(allOf(slot)))).map((key) => (key as unknown[]).slice(1) as unknown as Key),
      get: (key) => resultOf<unknown>(store.get([slot, ...key])),
    }),
  );
}

function isSame(stored: unknown, expected: Uint8Array): boolean {
  const bytes = stored instanceof Uint8Array ? stored : new Uint8Array();
  return bytes.length === expected.length && bytes.every((byte, index) => byte === expected[index]);
}

/** Stores the changes, unless the stored head is none of `heads`. Without `heads` it needs no further turn of the page. */
export function writeSlot(
  slot: string,
  changes: readonly Change[],
  heads: readonly Uint8Array[] | undefined,
  sync = true,
): Promise<void> {
  const write = async (store: IDBObjectStore): Promise<void> => {
    const head = heads && store.get([slot, kinds.head, 1]);
    for (const { key, bytes } of changes) {
      if (bytes.length > 0) store.put(bytes, [slot, ...key]);
      else store.delete([slot, ...key]);
    }
    const stored = head && (await resultOf<unknown>(head));
    if (heads?.some((expected) => isSame(stored, expected)) === false) {
      throw new WaymarkError(
        "displaced",
        `the save ${JSON.stringify(slot)} was deleted or changed by something else, and is no longer this page's to write`,
      );
    }
    store.transaction.commit();
  };
  return transact("readwrite", write, sync);
}

export function deleteSlot(slot: string): Promise<void> {
  return transact("readwrite", (store) => void store.delete(allOf(slot)));
}

export function slotNames(): Promise<string[]> {
  return transact("readonly", async (store) => {
    const names: string[] = [];
    for (let range = IDBKeyRange.lowerBound([""]); ;) {
      const name = ((await resultOf(store.getKey(range))) as unknown[] | undefined)?.[0];
      if (typeof name !== "string") return names;
      names.push(name);
      range = IDBKeyRange.lowerBound([name, []]);
    }
  });
}
