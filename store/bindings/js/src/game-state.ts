import { Amount } from "./amount.js";
import type { Code, Pointer } from "./common-api.js";
import { core } from "./core.js";
import { invalid, WaymarkError } from "./errors.js";
import {
  type Chapter,
  type Generator,
  type GoalProgress,
  type Json,
  type Kind,
  kindNames,
  type State,
} from "./reports.js";

export interface Currency {
  balance: Amount;
  earned: Amount;
  spent: Amount;
}

/** @internal */
export function readCurrency(at: Pointer): Currency {
  return { balance: Amount.read(at), earned: Amount.read(at + 16), spent: Amount.read(at + 32) };
}

/** @internal */
export function readGenerator(at: Pointer): Generator {
  return {
    owned: core.integer(at),
    purchased_count: core.integer(at + 8),
    unlocked: core.word(at + 16) !== 0,
    available: core.word(at + 20) !== 0,
  };
}

/** @internal */
export function readOptional(at: Pointer): Amount | undefined {
  const found = Amount.read(at);
  return found.valid ? found : undefined;
}

function kindNumber(kind: Kind): number {
  const number = kindNames.indexOf(kind);
  return number >= 0 ? number : invalid(`${JSON.stringify(kind)} is none of ${kindNames.join(", ")}`);
}

function idOf(id: string): Pointer {
  core.trimInterned();
  return core.intern(id);
}

/** The present state. An id that the save has never had gives zero. All but the reports are quick enough for every frame. */
export class GameState {
  #pointer: Pointer;

  /** @internal */
  constructor(pointer: Pointer) {
    this.#pointer = pointer;
  }

  /** @internal */
  get pointer(): Pointer {
    if (this.#pointer === 0) throw new WaymarkError("closed", "the save is closed");
    return this.#pointer;
  }

  /** @internal */
  detach(): void {
    this.#pointer = 0;
  }

  /** The number of the last event. */
  get seq(): number {
    return Number(core.api.waymark_state_seq(this.pointer));
  }

  balance(currency: string): Amount {
    core.api.waymark_state_currency(core.scratch, this.pointer, idOf(currency));
    return Amount.read(core.scratch);
  }

  currency(id: string): Currency {
    core.api.waymark_state_currency(core.scratch, this.pointer, idOf(id));
    return readCurrency(core.scratch);
  }

  generator(id: string): Generator {
    core.api.waymark_state_generator(core.scratch, this.pointer, idOf(id));
    return readGenerator(core.scratch);
  }

  /** Undefined before the first note, except that a sum starts at 0. A family's id gives the sum of its members. */
  stat(id: string): Amount | undefined {
    core.api.waymark_state_stat(core.scratch, this.pointer, idOf(id));
    return readOptional(core.scratch);
  }

  flag(id: string): boolean {
    return this.#fact(0, id) !== 0;
  }

  knows(knowledge: string): boolean {
    return this.#fact(1, knowledge) !== 0;
  }

  completed(goal: string): boolean {
    return this.#fact(2, goal) !== 0;
  }

  visited(place: string): boolean {
    return this.#fact(3, place) !== 0;
  }

  /** How many, without an installed copy. */
  carried(item: string): number {
    return this.#fact(4, item);
  }

  installed(item: string): boolean {
    return this.#fact(5, item) !== 0;
  }

  used(recipe: string): boolean {
    return this.#fact(6, recipe) !== 0;
  }

  working(recipe: string): boolean {
    return this.#fact(7, recipe) !== 0;
  }

  /** The game's own value, exactly, if it is a number. */
  number(key: string): Amount | undefined {
    core.api.waymark_state_number(core.scratch, this.pointer, idOf(key));
    return readOptional(core.scratch);
  }

  /** A copy of the game's own value. */
  get(key: string): Json | undefined {
    return this.#optional((out) => core.api.waymark_state_value(this.pointer, core.pass(key), out));
  }

  /** "" in a game without a world. */
  place(): string {
    return core.report((out) => core.api.waymark_state_place(this.pointer, out)) as string;
  }

  lying(place: string): Record<string, number> {
    return core.report((out) => core.api.waymark_state_lying(this.pointer, core.pass(place), out)) as Record<
      string,
      number
    >;
  }

  /** Toward a goal. With `kind`, toward what a reset or a recipe requires, a place to be entered, or an item to be installed. */
  progress(id: string, kind: "goal" | "reset" | "recipe" | "place" | "item" = "goal"): GoalProgress {
    return core.report((out) =>
      core.api.waymark_state_progress_of(this.pointer, kindNumber(kind), core.pass(id), out),
    ) as GoalProgress;
  }

  /** The `data` of an entry in the rules. */
  data(section: Exclude<Kind, "value"> | "route" | "condition", id: string): Json | undefined {
    return this.#optional((out) => core.api.waymark_state_data(this.pointer, core.pass(section), core.pass(id), out));
  }

  /** The event that each one names. */
  checkpoints(): Record<string, number> {
    return core.report((out) => core.api.waymark_state_checkpoints(this.pointer, out)) as Record<string, number>;
  }

  /** The progress of each goal that unlocks this. */
  unlockedBy(kind: "generator" | "flag" | "knowledge", id: string): GoalProgress[] {
    return core.report((out) =>
      core.api.waymark_state_unlocked_by(this.pointer, kindNumber(kind), core.pass(id), out),
    ) as GoalProgress[];
  }

  chapters(): Chapter[] {
    return core.report((out) => core.api.waymark_state_chapters(this.pointer, out)) as Chapter[];
  }

  /** The name to show for each id of a kind. */
  names(kind: Kind): Record<string, string> {
    return core.report((out) => core.api.waymark_state_names(this.pointer, kindNumber(kind), out)) as Record<
      string,
      string
    >;
  }

  /** All that `waymark state --json` prints. */
  state(): State {
    return core.report((out) => core.api.waymark_state_describe(this.pointer, out)) as State;
  }

  #fact(fact: number, id: string): number {
    return Number(core.api.waymark_state_fact(this.pointer, fact, idOf(id)));
  }

  #optional(call: (out: Pointer) => Code): Json | undefined {
    try {
      return core.report(call) as Json;
    } catch (error) {
      if (error instanceof WaymarkError && error.code === "not_found") return undefined;
      throw error;
    }
  }
}
