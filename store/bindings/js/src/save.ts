import { Amount, argument, core } from "./amount.js";
import { done, invalid, logFailure, type Outcome, type Refusal, refusalOf, WaymarkError } from "./errors.js";
import { slotsFolder } from "./files.js";
import type { AmountLike, Count, EventFilter, GhostOptions, PastEvent, Prices, SearchOptions, State } from "./forms.js";
import { type FrameCall, prepareFrame } from "./frames.js";
import { kindOfLevel, type Level } from "./game-state.js";
import { constants, type Pointer } from "./generated/calls.js";
import type {
  Action,
  Explanation,
  Hint,
  ImportReport,
  Kind,
  MigrationReport,
  RepairReport,
  ReportedAction,
  ReplayPage,
  SaveComparison,
  TrimReport,
} from "./generated/types.js";
import { Verbs } from "./generated/verbs.js";
import { Handles, interned } from "./handles.js";
import { Ghost, packState } from "./journey.js";
import { lineOf, toJson } from "./json.js";
import { type Health, Listeners, type SaveEvents } from "./listeners.js";
import { readWhole } from "./long-reads.js";
import { memoryFiles } from "./memory-files.js";
import { releaseMigrators } from "./migrators.js";
import type { Where } from "./places.js";
import { inWorker } from "./planner.js";
import type { AnyRules, Id } from "./rules.js";
import { createSlot, fetchUpload, type ImportOptions } from "./safekeeping.js";
import { committerOf, openSession, type Session } from "./session.js";
import type { ResultOf, SlotJob, ValuesOf } from "./slot-jobs.js";
import { Snapshot } from "./snapshots.js";
import { memoryStore } from "./store.js";
import {
  asBlob,
  asBytes,
  bytesOfCode,
  checkedLimit,
  contentOf,
  type ExportOptions,
  type Exported,
  type SaveFile,
  type Upload,
  uploadOf,
} from "./uploads.js";
import { encodeValue } from "./values.js";
import { WorkingSet } from "./working-set.js";
import { Writer } from "./writer.js";

const closed = refusalOf(new WaymarkError("closed", "the save is closed"));

/** An open save. Actions are synchronous and only touch memory. Each is atomic, and one that is refused changes nothing. */
export class Save<R = AnyRules> extends Verbs<R> {
  /** What opening did to the game. After `import` or `startOver`, what that did. */
  migration: MigrationReport;
  /** What opening mended, gathered or set aside. Show its `text` if it is `repaired`. */
  readonly repairReport: RepairReport;
  /** @internal */
  closing: Promise<void> | undefined;
  /** @internal */
  onClosed: (() => void) | undefined;
  /** Of a slot in IndexedDB: its profile, and how to let go of that. @internal */
  profile: { save: Save; leave(): Promise<void> } | undefined;
  /** Of a profile in IndexedDB: what `close` does, since slots may still be using it. @internal */
  giveBack: ((force: boolean) => Promise<void>) | undefined;

  /** The profiles that are open, each with the last event that its listeners and its writer know of. */
  private static readonly profiles = new Map<Save, unknown>();

  /** 0 once it is freed. */
  private handle: Pointer;
  private readonly handles: Handles;
  private readonly writer: Writer;
  private readonly workingSet: WorkingSet;
  private readonly listeners: Listeners;
  private readonly warned = new Set<string>();
  private readonly lastHealth = new Snapshot(() => this.writer.health());
  private lastState: State | undefined;
  /** The part of a millisecond that `advance` has yet to count. */
  private fraction = 0;

  private constructor(private readonly session: Session) {
    const { handle, store, options } = session;
    super(core.calls.save_state(handle));
    this.handle = handle;
    this.handles = new Handles(handle);
    this.migration = core.calls.migration(handle);
    this.repairReport = core.calls.repair_report(handle);
    const hear = options.hearEverything ? "everything" : "since_opening";
    this.listeners = new Listeners(handle, hear, () => this.handle !== 0);
    const afterCommit = options.isProfile ? undefined : () => queueMicrotask(() => Save.noticeGifts());
    this.writer = new Writer(committerOf(session, afterCommit), store, (health) => this.tellHealth(health));
    this.writer.goesLast = options.isProfile === true;
    if (options.isProfile) Save.profiles.set(this, undefined);
    this.workingSet = new WorkingSet(store, () => (this.handle === 0 ? {} : this.checkpoints()));
  }

  /** @internal */
  static async start(session: Session): Promise<Save> {
    const save = new Save(session);
    await save.writer.start(session.stored);
    await save.workingSet.start();
    return save;
  }

  /** The core gives to a profile in the course of a slot's calls. */
  private static noticeGifts(): void {
    for (const [profile, seen] of Save.profiles)
      if (core.exports.waymark_state_seq(profile.pointer) !== seen) profile.succeeded();
  }

  /** @internal */
  get name(): string {
    return this.session.store.name;
  }

  /** By which the core knows it. @internal */
  get path(): string {
    return this.session.store.records?.path ?? this.name;
  }

  /** Finds out whether the save is safe from eviction, and may ask for that. A prompt must not hold the game up. @internal */
  secure(isFile: boolean, ask: boolean): void {
    this.writer.persistent = isFile;
    const storage = isFile
      ? undefined
      : (globalThis as { navigator?: { storage?: Partial<StorageManager> } }).navigator?.storage;
    (ask && storage?.persist ? storage.persist() : storage?.persisted?.())?.then(
      (granted) => (this.writer.persistent = granted),
      () => undefined,
    );
  }

  // Reading and listening

  /** After `close`, it is the last state. */
  override state(): State {
    return this.lastState ?? super.state();
  }

  /** Calls `listener` after each action, once per change, and at once with what the opening changed. The result disconnects it. */
  on<Topic extends keyof SaveEvents>(topic: Topic, listener: (event: SaveEvents<R>[Topic]) => void): () => void {
    const health = this.health();
    return this.listeners.connect(topic, listener, topic === "health" && !health.ok ? [health] : []);
  }

  /** Calls `listener` whenever a read may give something else. The result disconnects it. It needs no `this`. */
  readonly subscribe = (listener: () => void): (() => void) => this.listeners.connect("change", listener, []);

  /** @internal */
  protected override known(kind: Kind, id: string): string {
    this.handleToRead(kind, id);
    return id;
  }

  /** @internal */
  protected override level(measure: Level, id: string): Amount {
    const subject = this.handleToRead(kindOfLevel[measure], id);
    if (subject === undefined) return super.level(measure, id);
    core.exports.waymark_read(core.scratch, this.handle, constants.Measure[measure], subject);
    return Amount.read(core.scratch);
  }

  private handleToRead(kind: Kind, id: string): number | undefined {
    const found = this.pointer && this.handles.of(kind, id);
    if (typeof found === "number") return found;
    if (!id.endsWith("*")) this.warnOnce(id, found.message);
    return undefined;
  }

  private warnOnce(id: string, message: string): void {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    if (this.listeners.hears("warning")) this.listeners.announce("warning", { id, message });
    else console.warn(`Waymark: ${message}`);
  }

  private tellHealth(health: Health): void {
    this.listeners.announce("health", health);
    if (health.ok) return;
    const log = (): void => logFailure(this.session.store.name, health.message);
    if (this.session.store.unavailable) log();
    // A game can connect only once the opening has returned.
    else if (!this.listeners.hears("health")) setTimeout(() => this.listeners.hears("health") || log());
  }

  // The clock

  /** The game's clock in milliseconds, which stamps the actions that follow. It starts at the last event. */
  get time(): number {
    return this.lastState?.time ?? core.exports.waymark_js_time(this.handle);
  }

  /** It never runs backwards. From 2^53 ms on, this and `advance` throw `too_large` and leave the clock as it was. */
  setTime(now: number): void {
    if (!Number.isFinite(now)) invalid(`${String(now)} is not a time`);
    if (this.closing) return;
    // The core's integer must hold it.
    core.check(core.exports.waymark_js_set_time(this.handle, Math.max(0, Math.min(now, 2 ** 62))));
    this.succeeded();
  }

  /** Moves the clock on. Parts of a millisecond add up. */
  advance(milliseconds: number): void {
    const passed = this.fraction + Math.max(0, milliseconds);
    this.setTime(this.time + Math.floor(passed));
    this.fraction = passed - Math.floor(passed);
  }

  /** How far to `advance` for the time that the game was closed, from 0 to `longest`. Call it on opening. */
  timeAway(longest: number, wallClock = Date.now()): number {
    const away = core.calls.time_away(this.pointer && this.handle, Math.floor(wallClock), Math.floor(longest));
    this.succeeded();
    return away;
  }

  /**
   * Gives a function for every frame, which moves the clock on and makes these calls with an amount for each. They merge,
   * and goals are checked once, at the end. A drain stops at 0.
   */
  frame(
    calls: readonly FrameCall<R>[],
  ): (milliseconds: number, amounts: ArrayLike<AmountLike>, why?: string) => Outcome {
    const perform = prepareFrame(this.pointer && this.handle, this.handles, calls);
    return (milliseconds, amounts, why) =>
      this.attempt(() => {
        if (!Number.isFinite(milliseconds)) invalid(`${String(milliseconds)} is not a time`);
        const passed = Math.min(this.fraction + Math.max(0, milliseconds), 2 ** 62);
        const code = perform(Math.floor(passed), amounts, why);
        if (code === 0) this.fraction = passed - Math.floor(passed);
        return code;
      });
  }

  // The actions that take more than an id and a number

  /** `cost` is the price of all `count` together. */
  buy(generator: Id<R, "generator">, cost?: Prices<R>, count: Count = 1): Outcome {
    return this.trade(core.codes.buy, generator, count, cost);
  }

  sell(generator: Id<R, "generator">, refund?: Prices<R>, count: Count = 1): Outcome {
    return this.trade(core.codes.sell, generator, count, refund);
  }

  private trade(call: typeof core.codes.buy, generator: string, count: Count, prices: object = {}): Outcome {
    return this.attempt(() => {
      const amounts = prices as Record<string, unknown>;
      const list = Object.keys(amounts).map((currency) => ({ currency, amount: amounts[currency] }));
      return call(this.handle, generator, count, list, list.length);
    });
  }

  /** What is left out stays as it is. */
  setGenerator(
    generator: Id<R, "generator">,
    fields: { owned?: Count; unlocked?: boolean; available?: boolean },
  ): Outcome {
    return this.perform({ ...fields, do: "generator", generator });
  }

  setFlag(flag: Id<R, "flag">, on = true): Outcome {
    return this.attempt(() => core.codes.set_flag(this.handle, flag, Boolean(on)));
  }

  /** One hop, by a region or a route. `via` is a route's id. */
  go(place: Id<R, "place">, via?: string): Outcome {
    return via === undefined ? this.act(constants.Verb.go, "place", place, 1) : this.perform({ do: "go", place, via });
  }

  /** The game's own data, which `get` gives back as it was. Null removes it. `path` is a JSON Pointer to a part of it. */
  set(key: string, value: unknown, path?: string): Outcome {
    return this.attempt(() => {
      const json = encodeValue(value);
      if (path !== undefined) return core.codes.set_part(this.handle, key, path, json);
      if (!"{[".includes(json.charAt(0))) return core.codes.set_json(this.handle, key, json);
      return core.scope(() => {
        const [id, at] = [core.pass(key), core.reserve(3 * json.length + 1)];
        return core.exports.waymark_store_bytes(
          this.handle,
          id,
          at,
          core.encode(json, at),
          constants.ValueEncoding.json,
        );
      });
    });
  }

  /** A value that the game has turned into bytes itself, which `bytes` gives back. */
  store(key: string, bytes: Uint8Array): Outcome {
    return this.attempt(() => {
      if (!(bytes instanceof Uint8Array)) invalid("bytes are a Uint8Array");
      return core.codes.store_bytes(this.handle, key, bytes, bytes.length, "bytes");
    });
  }

  /** All of these, or none. */
  group(actions: readonly Action<R>[]): Outcome {
    return this.attempt(() => {
      if (!Array.isArray(actions)) invalid("a group is a list of actions");
      return core.codes.group(this.handle, (actions as Action[]).map(lineOf), actions.length, undefined);
    });
  }

  /** A group that is done once in this save, as for a purchase. A second time it is refused as `already_exists`. */
  redeem(receipt: string, actions: readonly Action<R>[]): Outcome {
    return this.attempt(() => {
      if (typeof receipt !== "string") invalid("a receipt is text");
      return core.codes.perform(this.handle, lineOf({ do: "group", actions, receipt } as Action));
    });
  }

  /** Takes the shared things of an export of this game, or of a save that `exportSave` finds, as from a profile. */
  async takeShared(from: SaveFile | string): Promise<Outcome> {
    const upload = await fetchUpload(from, { game: this.state().game.id });
    return this.attempt(() => (upload((file) => this.takeSharedAt(file)), 0));
  }

  /** @internal */
  takeSharedAt(path: string): void {
    core.calls.take_shared(this.handle, path);
    this.writer.touch();
  }

  /** Returns to a checkpoint or an event, and erases nothing. It waits only if that history is still to be fetched. */
  async rewind(to: string | number): Promise<Outcome> {
    const { store } = this.session;
    const go = (): Outcome => {
      store.records?.takeMissed();
      return this.perform(typeof to === "string" ? { do: "rewind", name: to } : { do: "rewind", seq: to });
    };
    const isSettled = (outcome: Outcome): boolean => outcome.ok || !store.records?.missed;
    let outcome = go();
    if (isSettled(outcome)) return outcome;
    try {
      await this.workingSet.visit((typeof to === "string" ? this.checkpoints()[to] : to) ?? 0);
      // Going back past an update reads all of the history.
      return isSettled((outcome = go())) ? outcome : await store.withAll(go);
    } catch (error) {
      return refusalOf(error);
    }
  }

  /** Any action line. */
  perform(action: Action<R> | ReportedAction): Outcome {
    return this.attempt(() => core.codes.perform(this.handle, lineOf(action as Action)));
  }

  /** @internal */
  protected act(verb: number, kind: Kind | undefined, id: string, number: AmountLike, why?: string): Outcome {
    if (this.closing) return closed;
    try {
      const subject = kind === undefined ? 0 : this.handles.of(kind, id);
      if (typeof subject !== "number") throw subject;
      const code = core.exports.waymark_act(this.handle, verb, subject, argument(0, number), interned(why));
      if (code !== 0) return this.refused(core.refusal(code));
    } catch (error) {
      return this.refused(refusalOf(error));
    }
    return this.succeeded();
  }

  /** `action` gives the core's code, since throwing a refusal would cost ten times as much as the action. */
  private attempt(action: () => number): Outcome {
    if (this.closing) return closed;
    try {
      const code = action();
      if (code !== 0) return this.refused(core.refusal(code));
    } catch (error) {
      return this.refused(refusalOf(error));
    }
    return this.succeeded();
  }

  private refused(refusal: Refusal): Refusal {
    if (refusal.code === "unknown_id") this.warnOnce("", refusal.message);
    return refusal;
  }

  private succeeded(): Outcome {
    this.writer.touch();
    if (this.writer.goesLast) Save.profiles.set(this, core.exports.waymark_state_seq(this.pointer));
    this.changed();
    if (Save.profiles.size > 0) Save.noticeGifts();
    return done;
  }

  private changed(): void {
    ++this.version;
    this.listeners.deliver(true);
  }

  // Storing

  health(): Health {
    return this.lastHealth.at(NaN);
  }

  /** Resolves when every action so far is durable, and rejects if it cannot be stored. */
  flush(): Promise<void> {
    const { closing, profile } = this;
    if (closing || !profile) return closing ?? this.writer.commit();
    // The slot has all that it gave, so trouble with the profile is none of its own.
    return Promise.all([this.writer.commit(), profile.save.flush().catch(() => undefined)]).then(() => undefined);
  }

  private checkOpen(): void {
    if (this.handle === 0) throw new WaymarkError("closed", "the save is closed");
  }

  /** Runs a call that may read all of the history. */
  private withHistory<T>(work: (path: string) => T): Promise<T> {
    const { store } = this.session;
    return store.withAll(() => (this.checkOpen(), store.mount(work)));
  }

  /** Runs one of the jobs that make a copy: in a worker, or else as `onPage` does. */
  private async copied<Job extends SlotJob>(
    job: Job,
    values: ValuesOf<Job>,
    onPage: () => ResultOf<Job>,
  ): Promise<ResultOf<Job>> {
    this.checkOpen();
    // A failure to store must not keep the game from making a copy.
    core.exports.waymark_js_mark(this.handle);
    return readWhole(this.session.store, job, values, () => (this.checkOpen(), onPage()));
  }

  private async exported({ limit }: ExportOptions = {}): Promise<Exported> {
    if (limit !== undefined)
      return this.copied("exportLimited", [checkedLimit(limit)], () =>
        core.calls.save_export_bytes(this.handle, limit),
      );
    return this.copied("export", [], () =>
      memoryFiles.capture((file) => core.calls.save_export(this.handle, file, true)),
    );
  }

  /** The save, also what could not be stored, as bytes that the `waymark` command reads. */
  export(options?: ExportOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.exported(options).then(asBytes);
  }

  /** The present as one line of text, for a player to copy. */
  exportCode(): Promise<string> {
    return this.copied("exportCode", [], () => core.calls.save_export_code(this.handle));
  }

  /** Removes the oldest history for good, until an export fits in `limit` bytes. */
  async trim(limit: number): Promise<TrimReport> {
    checkedLimit(limit);
    const report = await this.withHistory(() => core.calls.save_trim(this.handle, limit));
    this.writer.touch();
    await this.flush();
    return report;
  }

  /** The same as a Blob, for a download or an upload. A browser keeps it out of the page's memory. */
  exportBlob(options?: ExportOptions): Promise<Blob> {
    return this.exported(options).then(asBlob);
  }

  /** What importing an export or a save code would find, for a screen that lets the player choose. */
  async compare(file: SaveFile | string): Promise<SaveComparison> {
    const content = await contentOf(file);
    this.checkOpen();
    core.calls.flush(this.handle);
    return readWhole(this.session.store, "compare", content);
  }

  /**
   * As `importSave`, while the save stays open and no other tab can take it. Listeners hear of all that differs. In place
   * of a file it takes the `loser` of an earlier report, which undoes that.
   */
  async import(from: SaveFile | string, { keep = "undecided" }: ImportOptions = {}): Promise<ImportReport> {
    const { records } = this.session.store;
    const isOwn =
      typeof from === "string" && (records ? from.startsWith(`${records.path}/`) : !from.startsWith(slotsFolder));
    const upload: Upload = isOwn ? (work) => work(from) : await fetchUpload(from, { game: this.state().game.id });
    return this.replace(() => upload((file) => core.calls.save_import(this.handle, file, keep)));
  }

  /** The same for a save code, as a player has pasted it. */
  async importCode(code: string, { keep = "undecided" }: ImportOptions = {}): Promise<ImportReport> {
    const bytes = bytesOfCode(code);
    return this.replace(() => core.calls.save_import_bytes(this.handle, bytes, bytes.length, keep));
  }

  /** Makes it a new game, in the same way. The report's `loser` is the game that was played. */
  startOver(): Promise<ImportReport> {
    return this.replace(() => core.calls.start_over(this.handle));
  }

  private async replace(call: () => ImportReport): Promise<ImportReport> {
    const report = await this.withHistory(() => {
      if (this.closing) throw new WaymarkError("closed", "the save is closed");
      try {
        return call();
      } finally {
        this.writer.touch();
      }
    });
    this.migration = core.calls.migration(this.handle);
    const stored = this.writer.start(report.comparison.common_seq);
    this.changed();
    await stored;
    return report;
  }

  /** A copy in memory, to try things on or to let the ghost play. Close it when done. */
  async copy(): Promise<Save<R>> {
    const [upload, store] = [await uploadOf(await this.export()), memoryStore(this.session.store.name)];
    upload((file) => store.mount((path) => core.calls.import(file, path, 0, "undecided", "standard")));
    return (await Save.start(
      await openSession(store, undefined, { migrators: this.session.options.migrators ?? [] }),
    )) as Save<R>;
  }

  /**
   * Flushes, frees the save's memory and gives up its lock. If play cannot be stored, it rejects and the save stays
   * open, unless `force` says to give that play up.
   */
  close({ force = false }: { force?: boolean } = {}): Promise<void> {
    return this.giveBack && this.handle !== 0 ? this.giveBack(force) : this.closeForGood(force);
  }

  /** @internal */
  closeForGood(force: boolean): Promise<void> {
    return (this.closing ??= this.finish(force).catch((error: unknown) => {
      if (this.handle !== 0) this.closing = undefined;
      throw error;
    }));
  }

  private async finish(force: boolean): Promise<void> {
    const { store, migrators } = this.session;
    const failure = await this.writer.commit().then(
      () => undefined,
      (error: unknown) => error as WaymarkError,
    );
    const insists = !force && !store.unavailable;
    // A file that was displaced goes on in a rescue file, and closes with that failure.
    if (failure && insists && store.records) throw failure;
    const code = core.exports.waymark_close(this.handle);
    const refused = code === 0 ? undefined : core.error(code);
    if (refused && insists && core.exports.waymark_close(this.handle) !== 0) throw refused;
    Save.profiles.delete(this);
    this.lastState = this.state();
    this.detach();
    this.writer.stop();
    core.calls.save_free(this.handle);
    this.handle = 0;
    releaseMigrators(migrators);
    // All that is left to store is a snapshot, for a quick opening.
    if (!failure) await store.write().catch(() => undefined);
    await store.release();
    Save.noticeGifts();
    await this.profile?.leave();
    this.onClosed?.();
    if (refused && insists) throw refused;
  }

  // Searches and questions to the history, which run in a worker

  async hint({ signal, ...budget }: SearchOptions = {}): Promise<Hint> {
    const hint = await inWorker("hint", [packState(this), budget], signal);
    if (hint.status === "stuck")
      hint.last_winnable = (await inWorker("lastWinnable", [await this.exported(), budget], signal)) || null;
    return hint;
  }

  /** Returns to the last moment from which the game could be won. */
  async rewindToWinnable({ signal, ...budget }: SearchOptions = {}): Promise<Outcome> {
    const seq = await inWorker("lastWinnable", [await this.exported(), budget], signal);
    if (seq === this.seq) return done;
    return seq > 0
      ? this.rewind(seq)
      : refusalOf(new WaymarkError("not_found", "no moment was found from which the game could be won"));
  }

  /** Plans a winning walkthrough from here. */
  async ghost({ signal, ...options }: GhostOptions = {}): Promise<Ghost> {
    return new Ghost(await inWorker("ghost", [packState(this), options], signal));
  }

  /** How "vault" or "generator:vault" came to be as it is. */
  async why(id: string): Promise<Explanation> {
    return inWorker("why", [await this.exported(), id]);
  }

  async diff(from: number, to: number): Promise<Explanation> {
    return inWorker("diff", [await this.exported(), from, to]);
  }

  /** The end of the first action after event `after` that made a condition hold, or with `stopped` stop holding. */
  async bisect(
    condition: string | object,
    { stopped = false, after = 0 }: { stopped?: boolean; after?: number } = {},
  ): Promise<number | null> {
    const text = typeof condition === "string" ? condition : toJson(condition);
    return (await inWorker("bisect", [await this.exported(), text, stopped, after])) || null;
  }

  /** The last event at or before a game time, or 0. */
  async seqAt(time: number): Promise<number> {
    return inWorker("seqAt", [await this.exported(), time]);
  }

  async stateAt(seq: number): Promise<State> {
    return inWorker("stateAt", [await this.exported(), seq]);
  }

  /** Past events, with the ids that things had at the time. */
  async events(filter: EventFilter = {}): Promise<PastEvent[]> {
    return inWorker("events", [await this.exported(), filter]);
  }

  /** Makes a new save that ends at event `seq`. */
  async fork(seq: number, name: string, options: Where = {}): Promise<void> {
    const bytes = await inWorker("fork", [await this.exported(), seq]);
    await createSlot(name, bytes, { game: this.state().game.id, ...options });
  }

  /** The page that `waymark replay` writes. */
  async replayPage({ from, to }: { from?: number; to?: number } = {}): Promise<ReplayPage> {
    return inWorker("replayPage", [await this.exported(), from, to]);
  }
}
