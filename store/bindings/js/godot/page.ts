import { messageOf, WaymarkError } from "../src/errors.js";
import { inWorker } from "../src/planner.js";
import type { Request } from "../src/worker.js";
import { Writer } from "../src/writer.js";
import { fromBase64, pack, unpack } from "./blocks.js";
import { GameStore } from "./game-store.js";

/** What the export plugin says of the game. */
export interface Settings {
  /** The name of its user://. */
  game: string;
  /** Whether to ask the browser for persistent storage. */
  persist: boolean;
}

/** A callback from JavaScriptBridge, which returns nothing. It does nothing once Godot has ended. */
type Callback = (...values: (string | number | boolean)[]) => void;
export type CopyIn = (path: string, bytes: Uint8Array | ArrayBuffer) => void;

/** The core does not say when an action is queued, so it is asked this often, in milliseconds. */
const askingPause = 100;
/** No event says that the player has chosen to stay. */
const longestUnloading = 10_000;

/** What the addon calls through JavaScriptBridge: page_disk.cpp for the files, and internal/page.gd for the rest. */
export class Page {
  readonly #store: GameStore;
  readonly #writer: Writer;
  readonly #fetched: Promise<void>;
  #copyIn: CopyIn | undefined;
  /** Takes the name of a method of page.gd, and its arguments. */
  #tell: Callback | undefined;
  #commits = 0;
  #wantsSync = false;
  #flushes = Promise.resolve();
  #isFlushWaiting = false;
  #isHiding = false;
  #unloadingUntil = 0;
  #uploads = 0;

  constructor(private readonly settings: Settings) {
    const store = (this.#store = new GameStore(settings.game, () => this.#layOut()));
    const write = store.write.bind(store);
    store.write = async (leaving, sync) => {
      const commit = this.#commits;
      await write(leaving || performance.now() < this.#unloadingUntil, sync);
      this.#tell?.("_on_stored", commit);
    };
    // These come before the writer's own listeners, which then commit.
    const hide = (): void => {
      this.#isHiding = true;
      this.#tell?.("_on_hiding");
      this.#isHiding = false;
      this.#writer.touch();
    };
    document.addEventListener("visibilitychange", () => document.visibilityState === "hidden" && hide());
    addEventListener("pagehide", hide);
    // Frames go on while the next page is fetched, and an ordinary commit that is cut off would take the last one with
    // it. The game may have caused this event, and so is called only once it has returned.
    addEventListener("beforeunload", () => {
      this.#unloadingUntil = performance.now() + longestUnloading;
      queueMicrotask(() => (hide(), this.flush()));
    });
    this.#writer = new Writer({ commit: (mustSync) => this.#commit(mustSync) }, store, () => this.#tellHealth());
    this.#fetched = store.start();
  }

  /** Godot may start once this has resolved. */
  async serve(copyIn: CopyIn): Promise<void> {
    await this.#fetched;
    this.#copyIn = copyIn;
    if (!this.#store.whyUnread) this.#layOut();
  }

  attach(tell: Callback): void {
    if (!this.#tell) setInterval(() => this.#writer.touch(), askingPause);
    this.#tell = tell;
    this.#tellHealth();
  }

  whyUnread(): string {
    return this.#store.whyUnread;
  }

  claim(): boolean {
    // Firefox shows a prompt, which must not hold the game up.
    if (this.settings.persist)
      (navigator.storage as Partial<StorageManager> | undefined)?.persist?.().catch(() => false);
    this.settings.persist = false;
    return this.#store.claim();
  }

  receive(blocks: string, wantsSync: boolean, isBusy: boolean): void {
    this.#wantsSync ||= wantsSync;
    this.#store.receive([...unpack(fromBase64(blocks))], isBusy);
  }

  /** Commits as soon as Godot has returned to the browser. Returns the number of the next commit. */
  flush(): number {
    // A page that is being hidden commits in the writer's own way, which needs no reply from IndexedDB.
    if (!this.#isFlushWaiting && !this.#isHiding) {
      this.#isFlushWaiting = true;
      this.#flushes = this.#flushes.then(() => {
        this.#isFlushWaiting = false;
        return this.#writer.commit().catch(() => undefined);
      });
    }
    return this.nextCommit();
  }

  nextCommit(): number {
    return this.#commits + 1;
  }

  /** Runs a job of the planner's worker, in whose values `{ "base64": text }` stands for bytes. */
  search(request: string, answer: Callback): AbortController {
    const revive = (key: string, value: string & { base64?: string }): unknown =>
      key === "seed" ? BigInt(value) : value.base64 === undefined ? value : fromBase64(value.base64);
    const { job, values } = JSON.parse(request, revive) as Request;
    const stopping = new AbortController();
    inWorker(job, values as never, stopping.signal).then(
      (found) => answer("ok", typeof found === "string" ? found : JSON.stringify(found)),
      (error: unknown) => answer(error instanceof WaymarkError ? error.code : "internal", messageOf(error)),
    );
    return stopping;
  }

  /** Answers with the path that the player's file has been given, or with "". */
  upload(answer: Callback): void {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    const take = async (file: File | undefined): Promise<string> => {
      if (!file) return "";
      const path = `/tmp/waymark/upload-${++this.#uploads}/${file.name}`;
      this.#copyIn?.(path, await file.arrayBuffer());
      return path;
    };
    input.onchange = input.oncancel = () => void take(input.files?.[0]).then(answer, () => answer(""));
    input.click();
  }

  #layOut(): void {
    this.#copyIn?.("/tmp/waymark/blocks", pack(this.#store.blocks));
    this.#tell?.("_on_fetched");
  }

  #commit(mustSync: boolean): { isSynced: boolean; reached: number } {
    this.#tell?.("_on_commit", mustSync);
    const isSynced = mustSync || this.#wantsSync;
    this.#wantsSync = false;
    return { isSynced, reached: ++this.#commits };
  }

  #tellHealth(): void {
    const { code = "ok", message = "" } = this.#store.unavailable ?? (this.#writer.health() as Partial<WaymarkError>);
    this.#tell?.("_on_health", code, message, code === "io" && !this.#store.unavailable);
  }
}
