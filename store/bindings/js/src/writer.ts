import { logFailure, messageOf, WaymarkError } from "./errors.js";
import type { Health } from "./listeners.js";
import { node } from "./node.js";
import type { Store } from "./store.js";

/** `reached` is the last event that the core has synced. */
interface Commit {
  isSynced: boolean;
  reached: number;
}

/** An open save in the core. These throw a `WaymarkError`. */
export interface Committer {
  /** Writes what is queued to the store. Unless it `mustSync`, the core says if a sync is due. */
  commit(mustSync: boolean): Commit;
  /** For when Node exits. */
  close?(): void;
}

const usualPause = 200;
const pauseAfterFailure = 1000;

const writers = new Set<Writer>();
/** A hidden page may be frozen or discarded without warning, and its timers are slowed. */
let isHidden = false;
/** From its being hidden until a timer shows that it still runs. */
let isLeaving = false;
let isWatching = false;

function watchForLeaving(): void {
  if (isWatching) return;
  isWatching = true;
  node?.on("exit", () => {
    for (const { committer, store } of writers) {
      try {
        committer.close?.();
      } catch (error) {
        logFailure(store.name, messageOf(error));
      }
    }
  });
  if (typeof document === "undefined") return;
  const hidden = (now: boolean): void => {
    isHidden = isLeaving = now;
    setTimeout(() => (isLeaving = false));
    for (const writer of writers) writer.commitQuietly();
  };
  isHidden = document.visibilityState === "hidden";
  document.addEventListener("visibilitychange", () => hidden(document.visibilityState === "hidden"));
  addEventListener("pagehide", () => hidden(true));
  addEventListener("pageshow", () => hidden(document.visibilityState === "hidden"));
}

/** Does for one save what the writer thread does in a native game: it decides when to commit, and knows the health. */
export class Writer {
  persistent = false;
  /** A profile is written after the slots. Otherwise a crash could leave it with a goal whose reward the slot has lost. */
  goesLast = false;
  #durable = 0;
  #failure: WaymarkError | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isDue = false;
  /** What the core has written, while its transaction waits for the next task. */
  #packed: Commit | undefined;
  #isUnderWay = 0;
  /** Counts the histories that the save has had while open. */
  #history = 0;

  constructor(
    readonly committer: Committer,
    readonly store: Store,
    private readonly tell: (health: Health) => void,
  ) {
    writers.add(this);
    watchForLeaving();
    store.onDisplaced = () => this.touch();
  }

  /** Stores what an opening or an import wrote. `stored` is the last event of that history which was there before. */
  async start(stored: number): Promise<void> {
    this.#durable = stored;
    ++this.#history;
    await this.commit().catch(() => undefined);
  }

  health(): Health {
    const known = { durable: this.#durable, persistent: this.persistent };
    return this.#failure
      ? { ok: false, code: this.#failure.code, message: this.#failure.message, ...known }
      : { ok: true, ...known };
  }

  /** Call after each action. */
  touch(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    if (isHidden && !this.#failure) queueMicrotask(() => this.commitQuietly());
    else this.#schedule(usualPause);
  }

  #schedule(pause: number): void {
    if (this.#timer !== undefined || !writers.has(this)) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      // A slow disk gets fewer and larger transactions.
      if (this.#isUnderWay > 0) this.#schedule(usualPause);
      else if (this.#isDue && this.store.records && !this.goesLast && !isHidden && !this.#failure)
        this.#commitInSteps();
      else this.commitQuietly();
    }, pause);
    // The handler of "exit" commits too, so this need not keep Node running.
    (this.#timer as Partial<NodeJS.Timeout>).unref?.();
  }

  /** Packing takes as long as starting the transaction, so each has a task of its own. Any other commit takes over. */
  #commitInSteps(): void {
    try {
      this.#packed = this.committer.commit(false);
    } catch {
      return this.commitQuietly();
    }
    const packed = this.#packed;
    this.#isDue = false;
    this.#timer = setTimeout(() => {
      this.#write(() => packed).catch(() => undefined);
      if (this.#isDue) this.#schedule(usualPause);
    });
  }

  /** Only if there is something to write. A failure shows in the health. */
  commitQuietly(): void {
    if (writers.has(this) && (this.#isDue || this.#packed || this.#failure || (isLeaving && this.#isUnderWay > 0)))
      this.commit(isHidden || this.#failure !== undefined).catch(() => undefined);
  }

  /** Resolves when every action so far is durable or, unless it `mustSync`, when the system has them. */
  commit(mustSync = true): Promise<void> {
    if (this.goesLast) for (const other of writers) if (!other.goesLast) other.commitQuietly();
    const sync = mustSync || this.#packed?.isSynced === true;
    this.#isDue = false;
    return this.#write(() => this.committer.commit(sync));
  }

  async #write(pack: () => Commit): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = this.#packed = undefined;
    ++this.#isUnderWay;
    try {
      const { isSynced, reached } = pack();
      if (!isSynced) this.touch();
      const history = this.#history;
      await this.store.write(isLeaving, isSynced);
      if (history === this.#history) this.#durable = Math.max(this.#durable, reached);
      this.#settle(undefined);
    } catch (error) {
      if (error instanceof WaymarkError) this.#settle(error);
      if (!this.store.unavailable) this.#schedule(pauseAfterFailure);
      throw error;
    } finally {
      --this.#isUnderWay;
    }
  }

  #settle(failure: WaymarkError | undefined): void {
    const hasChanged = failure?.code !== this.#failure?.code;
    this.#failure = failure;
    if (hasChanged) this.tell(this.health());
  }

  stop(): void {
    clearTimeout(this.#timer);
    writers.delete(this);
  }
}
