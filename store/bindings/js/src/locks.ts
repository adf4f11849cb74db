import { WaymarkError } from "./errors.js";
import { nameAt, type Place } from "./indexeddb.js";

/** The page before a reload may hold its lock for a moment longer. */
const patience = 500;
/** Outside a secure context there are no Web Locks, and this is all that keeps a page from opening a save twice. */
const heldHere = new Set<string>();

export interface Waiting {
  /** Wait until the save is no longer in use, instead of failing as `in_use`. */
  wait?: boolean;
  /** Ends the wait, which then fails as `cancelled`. */
  signal?: AbortSignal;
}

/** @internal */
export interface Lock {
  /** Resolves if something takes it away. */
  readonly lost: Promise<void>;
  /** Does nothing a second time. */
  release(): Promise<void>;
}

function webLocks(): LockManager | undefined {
  return (globalThis as { navigator?: Partial<Navigator> }).navigator?.locks;
}

function inUse(name: string): WaymarkError {
  return new WaymarkError(
    "in_use",
    `the save ${JSON.stringify(name)} is in use: another tab, or another part of this one, has it open`,
  );
}

/** Tries `attempt` again for as long as it fails as `in_use`, if asked to wait. @internal */
export async function whenFree<T>(attempt: () => Promise<T> | T, { wait = false, signal }: Waiting): Promise<T> {
  for (;;) {
    if (signal?.aborted) throw new WaymarkError("cancelled", "waiting for the save was cancelled");
    try {
      return await attempt();
    } catch (error) {
      if (!wait || !(error instanceof WaymarkError) || error.code !== "in_use") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** The browser gives it up when the tab closes or crashes. @internal */
export async function lockSlot(place: Place, { wait = false, signal }: Waiting): Promise<Lock> {
  const name = typeof place === "string" ? `waymark:${place}` : `waymark${JSON.stringify(place)}`;
  if (heldHere.has(name)) throw inUse(nameAt(place));
  heldHere.add(name);
  let unlock: (() => void) | undefined;
  let lose = (): void => undefined;
  const lost = new Promise<void>((resolve) => (lose = resolve));
  let request: Promise<unknown> | undefined;
  await new Promise<void>((resolve, reject) => {
    const locks = webLocks();
    let until: AbortSignal | undefined;
    const hold = (lock: unknown): Promise<void> | undefined => {
      if (lock === null) return undefined;
      resolve();
      return new Promise((release) => (unlock = release));
    };
    const take = async (manager: LockManager): Promise<void> => {
      // Asking without waiting first keeps a busy page from running out of patience for a lock that is free.
      if (await manager.request(name, { ifAvailable: true }, async (lock) => (await hold(lock), lock !== null))) return;
      const impatience = new AbortController();
      if (!wait) setTimeout(() => impatience.abort(), patience);
      until = wait ? signal : impatience.signal;
      await manager.request(name, until ? { signal: until } : {}, hold);
    };
    if (locks === undefined) resolve();
    else {
      request = take(locks).catch(() => {
        if (unlock) return lose();
        // A sandboxed frame may be refused every lock. Each write still checks the stored head.
        if (!until?.aborted) return resolve();
        heldHere.delete(name);
        reject(inUse(nameAt(place)));
      });
    }
  });
  let released: Promise<void> | undefined;
  const release = async (): Promise<void> => {
    unlock?.();
    await request;
    heldHere.delete(name);
  };
  return { lost, release: () => (released ??= release()) };
}
