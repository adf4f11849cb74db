import { messageOf, WaymarkError } from "../src/errors.js";
import { connect, NoStorage, type Place } from "../src/indexeddb.js";
import { type Lock, lockSlot } from "../src/locks.js";
import { headKey, kinds } from "../src/records.js";
import { SlotStore } from "../src/slot-store.js";
import { memoryStore, Store } from "../src/store.js";
import type { Block } from "./blocks.js";

const pauseAfterFailure = 1000;

/**
 * All the files of one Godot game, as one slot whose head changes with every write.
 *
 * GDScript cannot wait for a lock. So each tab keeps a copy of the files, and one that starts to write tells the others,
 * which then refuse to write until they have seen it finish and have fetched the files again. If two start at the same
 * moment, the check of the head displaces the second.
 */
export class GameStore extends Store {
  /** Why the files have not been fetched. */
  whyUnread = "";
  readonly #place: Place;
  #tabs: BroadcastChannel | undefined;
  #slot = memoryStore("");
  #turn: "free" | "ours" | "theirs" = "theirs";
  /** Whether another tab has begun to write since the last fetch did. */
  #isStale = false;
  /** Whether the game may write more without a new claim. */
  #isBusy = false;
  #lock: Promise<Lock | undefined> = Promise.resolve(undefined);

  /** `onFetched` is called whenever `blocks` has been replaced. */
  constructor(
    game: string,
    private readonly onFetched: () => void,
  ) {
    super(game);
    this.#place = [`godot:${game}`, "user://"];
  }

  get blocks(): Block[] {
    return [...(this.#slot.records?.aside ?? [])].flatMap(([name, bytes]) => (bytes?.length ? [[name, bytes]] : []));
  }

  /** Resolves once the game can start: with the files, even if another tab is writing them, or with `whyUnread`. */
  async start(): Promise<void> {
    try {
      await connect();
    } catch (error) {
      if (error instanceof NoStorage) return this.#playInMemory(error);
      this.whyUnread = messageOf(error);
    }
    // Firefox refuses a channel to a page that may have no storage.
    this.#tabs = new BroadcastChannel(`waymark${JSON.stringify(this.#place)}`);
    this.#tabs.onmessage = () => {
      this.#isStale = true;
      if (this.#turn === "free") void this.#catchUp();
    };
    if (this.whyUnread) return void this.#catchUp();
    const lock = await lockSlot(this.#place, {}).catch(() => undefined);
    await lock?.release();
    if ((await this.#fetch()) && lock && !this.#isStale) this.#turn = "free";
    else void this.#catchUp();
  }

  /** Whether this tab may write. It keeps its turn until all is stored and the game has said that it is not busy. */
  claim(): boolean {
    if (this.#turn === "free" && !this.unavailable) {
      this.#lock = this.#lock.then(() => lockSlot(this.#place, { wait: true }));
      void this.#lock.then(() => this.#tabs?.postMessage("writing"));
    }
    if (this.#turn === "theirs") return false;
    this.#turn = "ours";
    return (this.#isBusy = true);
  }

  receive(blocks: readonly Block[], isBusy: boolean): void {
    this.#isBusy = isBusy;
    for (const [name, bytes] of blocks) this.#slot.records?.write([kinds.aside, name], bytes);
    if (blocks.length > 0) this.#slot.records?.write(headKey, crypto.getRandomValues(new Uint8Array(16)));
  }

  override async write(leaving?: boolean, sync?: boolean): Promise<void> {
    if (this.unavailable) return this.#slot.write();
    if (this.#turn !== "ours") return;
    try {
      await this.#slot.write(leaving, sync);
      if (this.#slot.records?.changes.size === 0) this.#finish();
    } catch (error) {
      // Play that was displaced stays in memory for as long as its save is open.
      if (error instanceof WaymarkError && error.code === "displaced") {
        this.#isStale = true;
        this.#finish();
      }
      throw error;
    }
  }

  #finish(): void {
    if (this.#turn !== "ours" || this.#isBusy) return;
    this.#turn = "free";
    this.#lock = this.#lock.then(async (lock) => void (await lock?.release()));
    if (this.#isStale) void this.#catchUp();
  }

  #playInMemory(cause: NoStorage): void {
    this.#slot.unavailable = this.unavailable = new WaymarkError(
      "io",
      `nothing is being saved, since ${cause.message}`,
    );
    this.#turn = "free";
  }

  async #catchUp(): Promise<void> {
    this.#turn = "theirs";
    await this.#lock;
    do {
      await (await lockSlot(this.#place, { wait: true })).release();
      this.#isStale = false;
      while (!(await this.#fetch())) await new Promise((resolve) => setTimeout(resolve, pauseAfterFailure));
    } while (this.#isStale);
    this.#turn = "free";
  }

  async #fetch(): Promise<boolean> {
    try {
      const fetched = await SlotStore.load(this.#place, "all");
      await this.#slot.release();
      this.#slot = fetched;
    } catch (error) {
      this.whyUnread = messageOf(error);
      return false;
    }
    this.whyUnread = "";
    this.onFetched();
    return true;
  }
}
