import { WaymarkError } from "./errors.js";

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
  /** Whether it keeps other tabs out too. */
  readonly isShared: boolean;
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
export async function lockSlot(name: string, { wait = false, signal }: Waiting): Promise<Lock> {
  if (heldHere.has(name)) throw inUse(name);
  heldHere.add(name);
  let unlock = (): void => undefined;
  let request: Promise<unknown> | undefined;
  const isShared = await new Promise<boolean>((resolve, reject) => {
    const locks = webLocks();
    const hold = (lock: unknown): Promise<void> | undefined => {
      if (lock === null) return undefined;
      resolve(true);
      return new Promise((release) => (unlock = release));
    };
    const take = async (manager: LockManager): Promise<void> => {
      // Asking without waiting first keeps a busy page from running out of patience for a lock that is free.
      const wasFree = await manager.request(
        `waymark:${name}`,
        { ifAvailable: true },
        async (lock) => (await hold(lock), lock !== null),
      );
      const until = wait ? signal : AbortSignal.timeout(patience);
      if (!wasFree) await manager.request(`waymark:${name}`, until ? { signal: until } : {}, hold);
    };
    if (locks === undefined) resolve(false);
    else {
      request = take(locks).catch((error: unknown) => {
        // A sandboxed frame may have no locks.
        if (error instanceof Error && error.name === "SecurityError") return resolve(false);
        heldHere.delete(name);
        reject(inUse(name));
      });
    }
  });
  return {
    isShared,
    release: async () => {
      unlock();
      await request;
      heldHere.delete(name);
    },
  };
}
