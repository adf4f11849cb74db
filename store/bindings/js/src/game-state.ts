import { type Amount, amount, core } from "./amount.js";
import { WaymarkError } from "./errors.js";
import type { AmountLike, Generator, Json, State } from "./forms.js";
import type { Pointer } from "./generated/calls.js";
import type { Chapter, Fact, GoalProgress, Kind } from "./generated/types.js";
import { interned } from "./handles.js";
import type { AnyRules, Id } from "./rules.js";
import { Snapshot } from "./snapshots.js";
import { type Currency, currencyAt, generatorAt, ifValid } from "./structs.js";
import { decodeValue } from "./values.js";

/** The numbers that a save reads by handle, and the kind of thing that has each. @internal */
export const kindOfLevel = {
  balance: "currency",
  stat: "stat",
  flag: "flag",
  knows: "knowledge",
  goal: "goal",
  visited: "place",
  installed: "item",
} as const;
/** @internal */
export type Level = keyof typeof kindOfLevel;

const facts = {
  flag: "flag_set",
  knows: "known",
  goal: "completed",
  visited: "visited",
  installed: "installed",
} as const;

const ifEver = (time: number): number | undefined => (time < 0 ? undefined : time);

function ifFound<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof WaymarkError && error.code === "not_found") return undefined;
    throw error;
  }
}

/**
 * The present state. An id that the save has never had gives zero. Each read but `get` gives the same object until its
 * content changes, so do not change that object.
 */
export class GameState<R = AnyRules> {
  /** Rises whenever a read may give something else. @internal */
  protected version = 0;
  /** By the name of the read, and by id. */
  private readonly snapshots: Record<string, Map<string, Snapshot<unknown>>> = {};

  /** @internal */
  constructor(private address: Pointer) {}

  /** With this, Vue leaves it as it is. */
  get [Symbol.toStringTag](): string {
    return "GameState";
  }

  /** @internal */
  get pointer(): Pointer {
    if (this.address === 0) throw new WaymarkError("closed", "the save is closed");
    return this.address;
  }

  /** @internal */
  detach(): void {
    this.address = 0;
    ++this.version;
  }

  /** The number of the last event. */
  get seq(): number {
    return Number(core.exports.waymark_state_seq(this.pointer));
  }

  balance(currency: Id<R, "currency">): Amount {
    return this.stable("balance", currency, () => this.level("balance", currency));
  }

  currency(id: Id<R, "currency">): Currency {
    return this.stable("currency", id, () => {
      core.exports.waymark_state_currency(core.scratch, this.pointer, interned(this.known("currency", id)));
      return currencyAt(core.scratch);
    });
  }

  generator(id: Id<R, "generator">): Generator {
    return this.stable("generator", id, () => {
      core.exports.waymark_state_generator(core.scratch, this.pointer, interned(this.known("generator", id)));
      return generatorAt(core.scratch);
    });
  }

  /** Undefined before the first note, except that a sum starts at 0. A family's id gives the sum of its members. */
  stat(id: Id<R, "stat"> | `${string}*`): Amount | undefined {
    return this.stable("stat", id, () => ifValid(this.level("stat", id)));
  }

  /** What a currency, or a stat, changes by in a second. */
  rate(id: Id<R, "currency"> | Id<R, "stat">, kind: "currency" | "stat" = "currency"): Amount {
    const name = kind === "currency" ? "rate" : `${kind} rate`;
    return this.stable(name, id, () => core.calls.state_rate(this.pointer, kind, this.known(kind, id)));
  }

  /** What its `max` comes to, if it has one. */
  cap(currency: Id<R, "currency">): Amount | undefined {
    return this.stable("cap", currency, () =>
      ifValid(core.calls.state_cap(this.pointer, this.known("currency", currency))),
    );
  }

  /** In how many milliseconds the balance is at least `target` at the present rates. Undefined if it never will be. */
  timeUntil(currency: Id<R, "currency">, target: AmountLike): number | undefined {
    return ifEver(core.calls.state_time_until(this.pointer, this.known("currency", currency), target));
  }

  /** The same for the first goal that moving the clock will complete. */
  timeUntilNextGoal(): number | undefined {
    return ifEver(core.calls.state_time_until_next_goal(this.pointer));
  }

  flag(id: Id<R, "flag">): boolean {
    return !this.level("flag", id).isZero;
  }

  knows(knowledge: Id<R, "knowledge">): boolean {
    return !this.level("knows", knowledge).isZero;
  }

  completed(goal: Id<R, "goal">): boolean {
    return !this.level("goal", goal).isZero;
  }

  visited(place: Id<R, "place">): boolean {
    return !this.level("visited", place).isZero;
  }

  installed(item: Id<R, "item">): boolean {
    return !this.level("installed", item).isZero;
  }

  /** How many, without an installed copy. */
  carried(item: Id<R, "item">): number {
    return this.fact("carried", this.known("item", item));
  }

  used(recipe: Id<R, "recipe">): boolean {
    return this.fact("used", this.known("recipe", recipe)) !== 0;
  }

  working(recipe: Id<R, "recipe">): boolean {
    return this.fact("working", this.known("recipe", recipe)) !== 0;
  }

  /** The game's own value, exactly, if it is a number. */
  number(key: string): Amount | undefined {
    return this.stable("number", key, () => ifValid(core.calls.state_number(this.pointer, key)));
  }

  /** A copy of the game's own value, as it was stored. */
  get<T = Json>(key: string): T | undefined {
    const json = this.json(key);
    return json === undefined ? undefined : (decodeValue(json) as T);
  }

  /** The same for a UI: one object, for as long as the value stays as it is. */
  value<T = Json>(key: string): T | undefined {
    const json = this.stable("json", key, () => this.json(key));
    return this.snapshot("value", key, () => this.get<T>(key), false).at(json);
  }

  /** What `store` stored, or another binding did as bytes. */
  bytes(key: string): Uint8Array | undefined {
    if (core.calls.state_encoding(this.pointer, key) === "none") return undefined;
    const size = core.calls.state_bytes(this.pointer, key, 0, 0);
    return core.scope(() => {
      const buffer = core.reserve(size + 1);
      core.calls.state_bytes(this.pointer, key, buffer, size + 1);
      return core.bytes.slice(buffer, buffer + size);
    });
  }

  /** "" in a game without a world. */
  place(): string {
    return this.stable("place", "", () => core.calls.state_place(this.pointer));
  }

  lying(place: Id<R, "place">): Record<string, number> {
    return this.stable("lying", place, () => core.calls.state_lying(this.pointer, this.known("place", place)));
  }

  /** Toward a goal. With `kind`, toward what a reset or a recipe requires, a place to be entered, or an item to be installed. */
  progress(id: Id<R, "goal">): GoalProgress;
  progress<K extends "goal" | "reset" | "recipe" | "place" | "item">(id: Id<R, K>, kind: K): GoalProgress;
  progress(id: string, kind: Kind = "goal"): GoalProgress {
    const read = (): GoalProgress => core.calls.state_progress_of(this.pointer, kind, id);
    if (kind !== "goal") return this.stable(`${kind} progress`, id, read);
    core.check(core.exports.waymark_state_progress_stamp(this.pointer, interned(id), core.scratch));
    return this.snapshot("progress", id, read).at(core.integer(core.scratch));
  }

  /** The `data` of an entry in the rules. */
  data<Section extends Exclude<Kind, "value"> | "route" | "condition">(
    section: Section,
    id: Id<R, Section>,
  ): Json | undefined {
    return this.stable(`${section} data`, id, () => ifFound(() => core.calls.state_data(this.pointer, section, id)));
  }

  /** Whether an action with this receipt has been done. */
  redeemed(receipt: string): boolean {
    return core.calls.state_redeemed(this.pointer, receipt) !== 0;
  }

  /** The event that each one names. */
  checkpoints(): Record<string, number> {
    return this.stable("checkpoints", "", () => core.calls.state_checkpoints(this.pointer));
  }

  /** The progress of each goal that unlocks this. */
  unlockedBy<K extends "generator" | "flag" | "knowledge">(kind: K, id: Id<R, K>): GoalProgress[] {
    return this.stable(`${kind} unlocked`, id, () =>
      core.calls.state_unlocked_by(this.pointer, kind, this.known(kind, id)),
    );
  }

  chapters(): Chapter[] {
    return this.stable("chapters", "", () => core.calls.state_chapters(this.pointer));
  }

  /** The name to show for each id of a kind. */
  names(kind: Kind): Record<string, string> {
    return this.stable("names", kind, () => core.calls.state_names(this.pointer, kind));
  }

  /** All that `waymark state --json` prints. The parts that have not changed are the same objects as before. */
  state(): State {
    return this.stable("state", "", () => JSON.parse(core.calls.state_describe_json(this.pointer)) as State);
  }

  /** Gives `id` back. A save also warns of one that its rules lack. @internal */
  protected known(_kind: Kind, id: string): string {
    return id;
  }

  /** @internal */
  protected level(measure: Level, id: string): Amount {
    if (measure === "balance") return core.calls.state_currency(this.pointer, id).balance;
    return measure === "stat" ? core.calls.state_stat(this.pointer, id) : amount(this.fact(facts[measure], id));
  }

  private stable<T>(name: string, id: string, read: () => T): T {
    return this.snapshot(name, id, read).at(this.version);
  }

  private snapshot<T>(name: string, id: string, read: () => T, isTree = true): Snapshot<T> {
    const byId = (this.snapshots[name] ??= new Map<string, Snapshot<unknown>>());
    let snapshot = byId.get(id);
    if (!snapshot) byId.set(id, (snapshot = new Snapshot(read, isTree)));
    return snapshot as Snapshot<T>;
  }

  private fact(fact: Fact, id: string): number {
    return core.calls.state_fact(this.pointer, fact, id);
  }

  private json(key: string): string | undefined {
    return core.scope(() => core.lent(core.exports.waymark_js_value(this.pointer, core.pass(key))));
  }
}
